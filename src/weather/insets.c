#include "weather/insets.h"

#include "core/scalar.h"

#include <math.h>

static const double USUAL_SPREAD = 1.18;
// A new inset has its part of the view within the first share of its half width. It serves until
// the view leaves the second.
static const double FRESH_SHARE = 0.78;
static const double KEPT_SHARE = 0.96;
// One that would serve for less than this share of its half width is replaced.
static const double LEAST_USE = 0.2;
// The view is searched for the layer at distances this factor apart.
static const double SEARCH_FACTOR = 1.04;

cml_lens cml_lens_of(const cml_camera *camera, const cumulus_frame *frame, const cml_site *site) {
    if (!camera || camera->is_orthographic) {
        return (cml_lens){0};
    }
    const cml_camera level_camera = cml_camera_in(camera, site);
    const struct camera_record record = cml_camera_record(&level_camera, frame);
    cml_matrix rays = {{{0}}};
    for (int i = 0; i < 9; i++) {
        rays.at[i / 3][i % 3] = record.ray_direction[i / 3][i % 3];
    }
    cml_lens lens = {.axis = cml_vector_unit(cml_matrix_column(rays, 2)),
                     .pixel_angle = record.pixel_angle};
    lens.sines[0] = lens.sines[1] = lens.axis.at[1];
    // The corners, and the middles of the sides.
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            const cml_vector ray =
                cml_vector_unit(cml_affine_direction(rays, (cml_vector){{x, y, 1.0}}));
            const double along = cml_vector_dot(ray, lens.axis);
            const double across = cml_vector_length(cml_vector_cross(ray, lens.axis));
            lens.spread = fmax(lens.spread, along > 0.0 ? across / along : INFINITY);
            lens.sines[0] = fmin(lens.sines[0], ray.at[1]);
            lens.sines[1] = fmax(lens.sines[1], ray.at[1]);
        }
    }
    return lens;
}

double cml_lens_zoom(cml_lens lens) {
    return lens.spread > 0.0 ? USUAL_SPREAD / lens.spread : 1.0;
}

// A view over one layer's chart.
typedef struct sight {
    cml_clipmap *insets;
    const cml_cloud_kind *kind;
    double way[2]; // along the chart, for each metre of the view's axis
    double spread;
    double zoom;
    double from_m, to_m; // between which it can be in the layer
} sight;

static void find_range(sight *view, const cml_layer *layer, const cml_site *site, cml_lens lens,
                       double reach_m) {
    const cml_slab slab = cml_layer_slab(layer);
    const double over_base_m = site->altitude_m - layer->now.base;
    view->from_m = INFINITY;
    view->to_m = 0.0;
    double near_m = cml_ring_radius_m(view->insets, view->kind, 0);
    while (near_m < reach_m) {
        const double far_m = fmin(near_m * SEARCH_FACTOR, reach_m);
        const double low = lens.sines[0];
        const double high = lens.sines[1];
        const double lowest_m = over_base_m + fmin(low * near_m, low * far_m) +
                                0.5 * (1.0 - low * low) * near_m * near_m / site->radius_m;
        const double highest_m =
            over_base_m + fmax(high * near_m, high * far_m) + 0.5 * far_m * far_m / site->radius_m;
        if (lowest_m < slab.top_m && highest_m > slab.bottom_m) {
            view->from_m = fmin(view->from_m, near_m);
            view->to_m = far_m;
        }
        near_m = far_m;
    }
}

// The cascade level for an inset at that distance. Its cells look as large as nested cascades' do
// through a usual lens, unless it must be coarser to span the width of the view.
static int level_at(const sight *view, double distance_m, int coarsening) {
    const double finest_m = cml_ring_radius_m(view->insets, view->kind, 0);
    const double sharp = ceil(log2(distance_m / (view->zoom * finest_m)) + 0.5 * coarsening);
    const double fitting = ceil(log2(2.0 * view->spread * distance_m / finest_m));
    return (int)fmax(fmax(sharp, 0.0), fitting);
}

// How far a new inset serves from `from_m`.
static double fresh_end_m(const sight *view, double from_m, int level) {
    const double along = 0.5 * fmax(fabs(view->way[0]), fabs(view->way[1]));
    const double half_m = FRESH_SHARE * cml_half_width_m(view->insets, view->kind, level);
    return fmin((half_m + along * from_m) / (along + view->spread), view->to_m);
}

// The same for a built one, which is `from_m` if the view is not in it there.
static double kept_end_m(const sight *view, const cml_cascade *cascade, double from_m) {
    const cml_cascade_aim aim = cml_cascade_aim_of(cascade, view->kind);
    const double half_m = KEPT_SHARE * cml_half_width_m(view->insets, view->kind, aim.level);
    double end_m = view->to_m;
    for (int side = 0; side < 4; side++) {
        const double sign = side & 1 ? -1.0 : 1.0;
        const double room_m =
            half_m - sign * (view->insets->chart.foot[side / 2] - aim.centre[side / 2]);
        const double rate = sign * view->way[side / 2] + view->spread;
        if (rate * from_m > room_m) {
            return from_m;
        }
        end_m = rate > 0.0 ? fmin(end_m, room_m / rate) : end_m;
    }
    return end_m;
}

static int fresh_count(const sight *view, int coarsening) {
    int count = 0;
    for (double at_m = view->from_m; at_m < view->to_m && count <= CML_INSETS; count++) {
        at_m = fresh_end_m(view, at_m, level_at(view, at_m, coarsening));
    }
    return count;
}

// The least coarsening at which the insets cover the view with one to spare, so that the row can
// slide. Going finer than before needs two to spare, so that it does not switch back and forth.
static int choose_coarsening(const sight *view, int before) {
    int coarsening = 0;
    while (fresh_count(view, coarsening) > CML_INSETS - (coarsening < before ? 2 : 1)) {
        coarsening++;
    }
    return coarsening;
}

// One inset's place in the row along the view.
typedef struct link {
    int cascade; // that serves, or -1 for a new one
    cml_cascade_aim aim;
    double from_m, to_m;
} link;

static link link_at(const sight *view, double from_m, const bool is_taken[CML_INSETS]) {
    const int level = level_at(view, from_m, view->insets->coarsening);
    link found = {.cascade = -1, .from_m = from_m, .to_m = from_m};
    for (int i = 0; i < CML_INSETS; i++) {
        const cml_cascade *cascade = &view->insets->cascades[i];
        const double end_m = cascade->is_built && !is_taken[i] && cascade->plan.level <= level
                                 ? kept_end_m(view, cascade, from_m)
                                 : from_m;
        if (end_m > found.to_m) {
            found.cascade = i;
            found.to_m = end_m;
        }
    }
    const double least_m = LEAST_USE * cml_half_width_m(view->insets, view->kind, level);
    if (found.cascade >= 0 && found.to_m >= fmin(from_m + least_m, view->to_m)) {
        return found;
    }
    found = (link){-1, {.level = level}, from_m, fresh_end_m(view, from_m, level)};
    for (int axis = 0; axis < 2; axis++) {
        found.aim.centre[axis] =
            view->insets->chart.foot[axis] + view->way[axis] * 0.5 * (from_m + found.to_m);
    }
    return found;
}

// Returns how many links the row has, or -1 if there are too few insets for it.
static int lay_row(const sight *view, link row[CML_INSETS], bool is_taken[CML_INSETS]) {
    int count = 0;
    for (double at_m = view->from_m; at_m < view->to_m; count++) {
        if (count == CML_INSETS) {
            return -1;
        }
        row[count] = link_at(view, at_m, is_taken);
        if (row[count].cascade >= 0) {
            is_taken[row[count].cascade] = true;
        }
        at_m = row[count].to_m;
    }
    return count;
}

double cml_insets_arrange(cml_clipmap *insets, const cml_mapped_layer *mapped, const cml_site *site,
                          cml_lens lens, double reach_m, bool is_wanted[CML_INSETS],
                          cml_cascade_aim aims[CML_INSETS]) {
    const cml_vector axis =
        cml_affine_direction(cml_matrix_product(cml_affine_inverse(insets->chart.layer_from_chart),
                                                cml_layer_from_level(mapped, site)),
                             lens.axis);
    sight view = {insets,      mapped->layer->kind, {axis.at[0], axis.at[2]},
                  lens.spread, cml_lens_zoom(lens), 0.0,
                  0.0};
    find_range(&view, mapped->layer, site, lens, reach_m);
    insets->coarsening = choose_coarsening(&view, insets->coarsening);

    link row[CML_INSETS];
    bool is_taken[CML_INSETS] = {false};
    int count = lay_row(&view, row, is_taken);
    for (int i = 0; i < CML_INSETS; i++) {
        is_taken[i] = is_taken[i] && count >= 0;
        insets->cascades[i].is_built = is_taken[i];
        is_wanted[i] = false;
    }
    count = count < 0 ? lay_row(&view, row, is_taken) : count;
    int spare = 0;
    for (int i = 0; i < count; i++) {
        if (row[i].cascade < 0) {
            while (is_taken[spare]) {
                spare++;
            }
            row[i].cascade = spare++;
            is_wanted[row[i].cascade] = true;
            aims[row[i].cascade] = row[i].aim;
        }
        cml_ring *ring = &insets->cascades[row[i].cascade].volume.ring;
        ring->inner_m = row[i].from_m;
        ring->outer_m = row[i].to_m;
    }
    return count > 0 ? view.from_m : INFINITY;
}
