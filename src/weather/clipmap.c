#include "weather/clipmap.h"

#include "core/scalar.h"
#include "field/layout.h"

#include <math.h>
#include <string.h>

// A cascade's corner moves in steps of this many cells, so its coarser atlases keep their lattices.
enum { CORNER_STEP = 2 * SLOT_ALIGNMENT, LEAST_ROWS = 16 };

// A cascade is used out to this share of its half width. The rest lets it lag behind the camera.
static const double USED_SHARE = 0.86;
// Each cascade has this share of the rows of the finer one before it.
static const double ROW_SHARE = 0.67;
// The march takes the planet for a paraboloid. Out to this share of its radius, that is within a
// two-thousandth of the radius.
static const double PARABOLIC_SHARE = 0.25;
// From above, the shell has more detail than coarse cascades. As the eye climbs through these
// heights over a layer, the cascades' reach comes down to the second.
static const double RETREATING_HEIGHTS_M[2] = {30e3, 110e3};

static int aligned(double cells) {
    return (int)lround(cells / SLOT_ALIGNMENT) * SLOT_ALIGNMENT;
}

double cml_cell_m(const cml_cloud_kind *kind, int level) {
    return ldexp(kind->form.cell_m, level);
}

double cml_half_width_m(const cml_clipmap *clipmap, const cml_cloud_kind *kind, int level) {
    return 0.5 * clipmap->cascades[0].volume.content.cells[0] * cml_cell_m(kind, level);
}

double cml_ring_radius_m(const cml_clipmap *clipmap, const cml_cloud_kind *kind, int level) {
    return USED_SHARE * cml_half_width_m(clipmap, kind, level);
}

cumulus_result cml_clipmap_start(cml_clipmap *clipmap, const cml_cloud_kind *kind, cml_field *field,
                                 cml_gl *gl, uint32_t resolution, bool has_insets) {
    const uint32_t side = (uint32_t)aligned((double)resolution * kind->resolution_share);
    cumulus_volume *volumes[CML_MAX_LEVELS];
    int count = 0;
    do {
        const double rows = kind->rows * pow(ROW_SHARE, has_insets ? 0 : count);
        volumes[count] = &clipmap->cascades[count].volume;
        volumes[count++]->content = (cml_content){
            .cells = {side, (uint32_t)aligned(fmax(rows, fmin(kind->rows, LEAST_ROWS))), side},
            .peak_density = 1.0F,
            .is_nubis = true,
            .is_linear = true,
            .extra_rise = kind->form.rises[0] - 1.0F};
    } while (has_insets ? count < CML_INSETS
                        : count < CML_MAX_LEVELS &&
                              cml_half_width_m(clipmap, kind, count - 1) < kind->reach_m);
    CML_TRY(cml_field_add_cascades(field, gl, volumes, count));
    clipmap->count = count;
    return CUMULUS_OK;
}

void cml_clipmap_stop(cml_clipmap *clipmap, cml_field *field) {
    for (int i = 0; i < clipmap->count; i++) {
        cml_field_remove(field, &clipmap->cascades[i].volume);
    }
    memset(clipmap, 0, sizeof *clipmap);
}

double cml_clipmap_reach_m(const cml_clipmap *clipmap, const cml_layer *layer,
                           const cml_site *site) {
    const double reach_m = fmin(cml_ring_radius_m(clipmap, layer->kind, clipmap->count - 1),
                                PARABOLIC_SHARE * site->radius_m);
    const double retreat = cml_smoothstep(RETREATING_HEIGHTS_M[0], RETREATING_HEIGHTS_M[1],
                                          site->altitude_m - layer->now.base);
    return reach_m - retreat * fmax(reach_m - RETREATING_HEIGHTS_M[1], 0.0);
}

bool cml_clipmap_needs(const cml_clipmap *clipmap, const cml_layer *layer, int level,
                       const cml_site *site) {
    const double above_base_m = site->altitude_m - layer->now.base;
    const double gap_m = fmax(-above_base_m, above_base_m - layer->now.thickness);
    const double reach_m = cml_clipmap_reach_m(clipmap, layer, site);
    return gap_m < fmin(cml_half_width_m(clipmap, layer->kind, level), reach_m) &&
           (level == 0 || cml_ring_radius_m(clipmap, layer->kind, level - 1) < reach_m);
}

cml_cascade_plan cml_cascade_plan_for(const cml_clipmap *clipmap, const cml_cascade *cascade,
                                      cml_cascade_aim aim, const cml_mapped_layer *mapped,
                                      const cml_site *site) {
    const cml_layer *layer = mapped->layer;
    const double cell_m = cml_cell_m(layer->kind, aim.level);
    const double half = 0.5 * cascade->volume.content.cells[0];
    cml_cascade_plan plan = {.level = aim.level,
                             .chart = clipmap->chart,
                             .slab = cml_layer_slab(layer),
                             .map = mapped->map,
                             .map_revision = mapped->map ? mapped->map->revision : 0,
                             .time = mapped->moment->time,
                             .evolved_time = mapped->moment->evolved_time,
                             .heading = layer->heading};
    for (size_t axis = 0; axis < 2; axis++) {
        plan.corner[axis] = round((aim.centre[axis] / cell_m - half) / CORNER_STEP) * CORNER_STEP;
        if (!site->is_on_globe) {
            // From the corner of a cell, every cell is a whole number of the lattice's units away.
            plan.chart.foot[axis] = (plan.corner[axis] + half) * cell_m;
            plan.chart.layer_from_chart.at[2 * axis][3] = plan.chart.foot[axis];
        }
    }
    plan.record = cml_describe_layer(mapped, site, plan.chart.layer_from_chart);
    return plan;
}

cml_cascade_aim cml_cascade_aim_of(const cml_cascade *cascade, const cml_cloud_kind *kind) {
    const cml_cascade_plan *plan = &cascade->plan;
    const double cell_m = cml_cell_m(kind, plan->level);
    const double half = 0.5 * cascade->volume.content.cells[0];
    return (cml_cascade_aim){
        plan->level, {(plan->corner[0] + half) * cell_m, (plan->corner[1] + half) * cell_m}};
}

double cml_cascade_offset(const cml_cascade *cascade, const cml_cloud_kind *kind,
                          const double point[2]) {
    const cml_cascade_aim aim = cml_cascade_aim_of(cascade, kind);
    return fmax(fabs(point[0] - aim.centre[0]), fabs(point[1] - aim.centre[1])) /
           (0.5 * cascade->volume.content.cells[0] * cml_cell_m(kind, aim.level));
}
