#include "weather/placement.h"

#include <math.h>

// When a cascade lags behind the eye, its ring shrinks to stay within this share of its half width.
static const double INNER_SHARE = 0.99;
// Only this many nested cascades get solved light. In coarser ones a cloud is too few cells wide.
static const int SOLVED_LEVELS = 3;
// An eye that is beyond this cascade of its focus sees only the shell, which has the right clouds.
static const int SHARED_LEVEL = 2;
// The shell starts at this share of the cascades' reach.
static const double HANDOVER_SHARE = 0.65;

// The detail belongs to the layer, not to the cascade, and rises through it.
static void place_noise(cml_cascade *cascade, const cml_placing *placing) {
    const cml_cascade_plan *plan = &cascade->plan;
    const cml_site *site = placing->site;
    cumulus_volume *volume = &cascade->volume;
    const double cell_m = cml_cell_m(placing->mapped->layer->kind, plan->level);
    // A globe's chart is at the height of the base, and its level frames at sea level.
    const double radius_m = site->radius_m + plan->record.base_m;
    const double scale = site->is_on_globe ? site->radius_m / radius_m : 1.0;
    const cml_vector from_foot = {{-plan->chart.foot[0], 0.0, -plan->chart.foot[1]}};
    const cml_matrix level_from_cells = cml_matrix_product(
        cml_scaling(scale, 1.0, scale),
        cml_matrix_product(cml_translation(from_foot), volume->content.local_from_cells));
    volume->ring.noise_from_cells = cml_matrix_product(
        cml_noise_from_level(placing->mapped, site, plan->chart.layer_from_chart, cell_m),
        level_from_cells);
    for (int axis = 0; axis < 2; axis++) {
        volume->ring.noise_foot[axis] = plan->chart.foot[axis] / cell_m - plan->corner[axis];
    }
    volume->ring.noise_drop =
        site->is_on_globe ? 0.5 * scale * cell_m * cell_m / (radius_m * level_from_cells.at[1][1])
                          : 0.0;
}

static cml_vector wind_at(const cml_placing *placing, cml_matrix layer_from_level) {
    const cml_site *site = placing->site;
    const cml_layer *layer = placing->mapped->layer;
    if (!site->is_on_globe) {
        return (cml_vector){{layer->now.wind[0], 0.0, layer->now.wind[2]}};
    }
    const cml_vector second_later =
        cml_affine_point(cml_layer_carriage(layer, placing->mapped->moment->time + 1.0),
                         cml_matrix_column(layer_from_level, 3));
    return cml_affine_direction(
        site->world_from_level,
        cml_affine_point(cml_affine_inverse(site->planet_from_level), second_later));
}

// What all the cascades of a clipmap share.
typedef struct layout {
    cml_chart chart; // under the eye
    cml_matrix world_from_chart;
    cml_vector wind;
} layout;

static layout layout_of(const cml_clipmap *clipmap, const cml_placing *placing) {
    const cml_matrix layer_from_level = cml_layer_from_level(placing->mapped, placing->site);
    const cml_chart chart = cml_chart_moved(&clipmap->chart, placing->mapped, placing->site);
    const cml_matrix yaw = cml_affine_linear_part(
        cml_matrix_product(cml_affine_inverse(layer_from_level), chart.layer_from_chart));
    const cml_vector origin = {{-chart.foot[0], placing->mapped->layer->now.base, -chart.foot[1]}};
    // A flat world's chart is placed by the wind alone, so that it is still when that is.
    const cml_vector carried = cml_vector_moved(
        (cml_vector){{0.0, origin.at[1], 0.0}},
        cml_layer_offset_at(placing->mapped->layer, placing->mapped->moment->time), 1.0);
    return (layout){
        chart,
        placing->site->is_on_globe
            ? cml_matrix_product(cml_matrix_product(placing->site->world_from_level, yaw),
                                 cml_translation(origin))
            : cml_translation(carried),
        wind_at(placing, layer_from_level)};
}

// Fibres turn with the wind about the layer's origin, so far from it they would rush past. Until
// they have turned, they are taken for this many times smaller, and so are filtered away.
static double blur_of(const cml_layer *layer, const cml_cascade_plan *plan) {
    const double usual_m_per_s = 20.0;
    const double radius_m =
        layer->now.base + cml_vector_length(cml_matrix_column(plan->chart.layer_from_chart, 3));
    return layer->kind->form.form == FORM_CIRRUS
               ? fmin(1.0 + fabs(layer->turning * radius_m) / usual_m_per_s, 1e3)
               : 1.0;
}

static void place(cml_cascade *cascade, const layout *shared, const cml_placing *placing) {
    const cml_layer *layer = placing->mapped->layer;
    const cml_cloud_kind *kind = layer->kind;
    const cml_cascade_plan *plan = &cascade->plan;
    cumulus_volume *volume = &cascade->volume;
    if (!cascade->is_built) {
        volume->desc.visible = false;
        return;
    }
    const double cell_m = cml_cell_m(kind, plan->level);
    const double row_m = (plan->slab.top_m - plan->slab.bottom_m) / volume->content.cells[1];
    volume->desc = (cumulus_volume_desc){
        .visible = plan->record.coverage > 0.0F,
        .extinction = cml_layer_extinction(layer),
        .albedo = 1.0F,
        .anisotropy = cml_cloud_anisotropy(kind),
        .detail = kind->form.detail,
        .detail_size = (float)(cml_detail_size_m(kind, cell_m) / blur_of(layer, plan)),
        .sharpness = 1.0F + kind->form.rises[1] - kind->form.rises[0],
    };
    const cml_vector corner = {{plan->corner[0], plan->slab.bottom_m / row_m, plan->corner[1]}};
    volume->content.local_from_cells =
        cml_matrix_product(cml_scaling(cell_m, row_m, cell_m), cml_translation(corner));
    const cml_matrix swelling = cml_scaling(1.0, layer->now.thickness / plan->slab.top_m, 1.0);
    cml_volume_derive(volume, cml_matrix_product(shared->world_from_chart, swelling),
                      (cml_vector){{0}});

    cml_ring *ring = &volume->ring;
    ring->layer = layer;
    ring->focus = placing->focus;
    ring->is_aside = placing->is_aside;
    ring->is_ice = kind->form.form == FORM_CIRRUS;
    ring->halo = kind->halo;
    ring->floor_cells = fmax((plan->slab.floor_m - plan->slab.bottom_m) / row_m, -0.5);
    ring->wind = shared->wind;
    ring->corner[0] = plan->corner[0];
    ring->corner[1] = plan->corner[1];
    place_noise(cascade, placing);
}

double cml_place_nested(cml_clipmap *clipmap, const cml_placing *placing) {
    const cml_layer *layer = placing->mapped->layer;
    const cml_cloud_kind *kind = layer->kind;
    const layout shared = layout_of(clipmap, placing);
    const double astray_m = hypot(shared.chart.foot[0] - clipmap->chart.foot[0],
                                  shared.chart.foot[1] - clipmap->chart.foot[1]);
    const double most_m = astray_m < cml_ring_radius_m(clipmap, kind, SHARED_LEVEL)
                              ? cml_clipmap_reach_m(clipmap, layer, placing->site)
                              : 0.0;
    double reach_m = 0.0;
    for (int level = 0; level < clipmap->count; level++) {
        cml_cascade *cascade = &clipmap->cascades[level];
        cml_ring *ring = &cascade->volume.ring;
        place(cascade, &shared, placing);
        ring->inner_m = reach_m;
        if (cascade->is_built) {
            const double share = INNER_SHARE - cml_cascade_offset(cascade, kind, shared.chart.foot);
            const double held_m = fmin(cml_ring_radius_m(clipmap, kind, level),
                                       share * cml_half_width_m(clipmap, kind, level));
            reach_m = fmax(reach_m, fmin(held_m, most_m));
        }
        ring->outer_m = reach_m;
        ring->queried_within_m = level == 0 ? reach_m : 0.0;
        ring->beyond = level + 1 < clipmap->count ? &cascade[1].volume : NULL;
        ring->solved_until_m = level < SOLVED_LEVELS && kind->form.form != FORM_CIRRUS
                                   ? cml_ring_radius_m(clipmap, kind, SOLVED_LEVELS - 1)
                                   : 0.0;
    }
    for (int level = 0; level < clipmap->count; level++) {
        cml_ring *ring = &clipmap->cascades[level].volume.ring;
        ring->handover_m[0] = HANDOVER_SHARE * reach_m;
        ring->handover_m[1] = reach_m;
    }
    return reach_m;
}

void cml_place_insets(cml_clipmap *insets, const cml_clipmap *nested, const cml_placing *placing) {
    const cml_cloud_kind *kind = placing->mapped->layer->kind;
    const layout shared = layout_of(insets, placing);
    const cml_ring *finest = &nested->cascades[0].volume.ring;
    for (int i = 0; i < insets->count; i++) {
        cml_cascade *cascade = &insets->cascades[i];
        cml_ring *ring = &cascade->volume.ring;
        place(cascade, &shared, placing);
        ring->is_inset = true;
        ring->family = finest->family;
        ring->handover_m[0] = finest->handover_m[0];
        ring->handover_m[1] = finest->handover_m[1];
        ring->solved_until_m = kind->form.form == FORM_CIRRUS ? 0.0 : 2.0 * finest->handover_m[1];
        // The finest of the nested cascades that holds all of it.
        const double far_m = (1.0 + cml_cascade_offset(cascade, kind, shared.chart.foot)) *
                             cml_half_width_m(insets, kind, cascade->plan.level);
        int level = 0;
        while (level + 1 < nested->count && cml_ring_radius_m(nested, kind, level) < far_m) {
            level++;
        }
        ring->beyond = &nested->cascades[level].volume;
    }
}
