#include "edit/plan.h"

#include "field/layout.h"

#include <cglm/util.h>
#include <math.h>
#include <string.h>

_Static_assert(MAX_RIPPLES - CUMULUS_MAX_RIPPLES == 0, "the kernel has room for every ripple");
_Static_assert(EDIT_TILE_SIDE == 2 * EDIT_SLAB_CELLS, "eight work groups make a tile");
_Static_assert(SWEPT_HULL_PLANES - RING_PLANES == HULL_PLANES, "GLSL wants a literal there");

// The noise that roughens a tunnel's wall repeats after this many cells, which gives billows of
// about 16 and 5 cells.
static const double NOISE_PERIOD_CELLS = 80.0;
// At full raggedness it tears the wall outward by this many radii and a cell, up to a limit.
static const float TEAR_RADII = 1.5F;
static const float MOST_TEAR_CELLS = 14.0F;
// A smooth wall is this thick, which is the thinnest that filtering can draw. A ragged one is
// thicker by a share of its tears, which leaves room for the detail noise.
static const float WALL_CELLS = 1.5F;
static const float WALL_TEAR_SHARE = 0.7F;
// An object's effect fades in between these two radii, and a ripple's between these wavelengths.
static const double FADE_RADIUS_CELLS[2] = {0.06, 0.18};
static const double FADE_WAVELENGTH_CELLS[2] = {2.0, 4.0};
// The distance field's range allows a bias for no greater shift by ripples.
static const float MOST_SHIFT_CELLS = 12.0F;

cml_vector cml_air_velocity(const cumulus_volume *volume) {
    return volume->ring.family ? volume->ring.wind : volume->wind;
}

static double share_of(double value, const double range[2]) {
    return glm_clamp_zo((float)((value - range[0]) / (range[1] - range[0])));
}

static cml_vector air_at(const cml_edit_plan *plan, double time) {
    return cml_track_position(plan->air, time, plan->wind);
}

// How far the air has moved since.
static cml_vector drift_since(const cml_edit_plan *plan, double time) {
    return cml_vector_difference(plan->air_now, air_at(plan, time));
}

static double furthest_drift(const cml_edit_plan *plan, double memory_s) {
    double most_m = cml_vector_length(drift_since(plan, plan->time - memory_s));
    for (int i = 0; i < plan->air->count; i++) {
        const double time = fmax(plan->air->knots[i].time, plan->time - memory_s);
        most_m = fmax(most_m, cml_vector_length(drift_since(plan, time)));
    }
    return most_m;
}

// A point that moves with the air. In a centred world a cascade rolls round the planet under the
// eye, so only its own layer has such a point.
static cml_vector air_in_cells(const cml_edit_plan *plan) {
    const cml_ring *ring = &plan->volume->ring;
    return ring->family && plan->site->is_centred
               ? (cml_vector){{-ring->corner[0], 0.0, -ring->corner[1]}}
               : cml_affine_point(plan->volume->cells_from_world, plan->air_now);
}

// Where the volume has a point of the world. A cascade is stored as if the planet were flat.
static cml_vector as_stored(const cml_edit_plan *plan, cml_vector point) {
    return plan->volume->ring.family ? cml_site_flattened(plan->site, point) : point;
}

static int last_slab(const struct edit_record *edit, int axis) {
    return (edit->cells[axis] + SLOT_MARGIN - 1) / EDIT_SLAB_CELLS;
}

void cml_plan_begin(cml_edit_plan *plan, const cumulus_volume *volume, const cml_site *site,
                    const cml_track *air, double time, double memory_s, cml_sphere skipped) {
    struct edit_record *edit = &plan->block.edit;
    *edit = (struct edit_record){.noise_per_cell = (float)(1.0 / NOISE_PERIOD_CELLS)};
    plan->volume = volume;
    plan->site = site;
    plan->time = time;
    plan->skipped = skipped;
    plan->air = air;
    plan->wind = cml_air_velocity(volume);
    plan->air_now = air_at(plan, time);
    plan->drift_m = furthest_drift(plan, memory_s);
    plan->corner = plan->centre = cml_matrix_column(volume->world_from_cells, 3);
    cml_matrix_store_rows(cml_affine_linear_part(volume->world_from_cells), 3,
                          edit->offset_from_cells);
    cml_matrix_store_rows(cml_affine_linear_part(volume->cells_from_world), 3,
                          edit->cells_from_offset);

    const cml_vector air_cells = air_in_cells(plan);
    cml_vector extent = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector cell = cml_matrix_column(volume->world_from_cells, axis);
        const double half = 0.5 * volume->content.cells[axis];
        const double periods = -air_cells.at[axis] / NOISE_PERIOD_CELLS;
        edit->cells[axis] = (int)volume->content.cells[axis];
        edit->first_slabs[axis] = edit->slab_count;
        edit->slab_count += last_slab(edit, axis) + 1;
        const double *row = volume->cells_from_world.at[axis];
        plan->cells_in_metre[axis] = cml_vector_length((cml_vector){{row[0], row[1], row[2]}});
        edit->noise_offset[axis] = (float)(periods - floor(periods));
        edit->cell_m = fmaxf(edit->cell_m, (float)cml_vector_length(cell));
        plan->centre = cml_vector_moved(plan->centre, cell, half);
        for (int i = 0; i < 3; i++) {
            extent.at[i] += half * fabs(cell.at[i]);
        }
    }
    plan->radius_m = cml_vector_length(extent);
}

// Clips `span`, a range of a line's parameter, to the volume's box widened by `reach_m`. The line's
// ends are in cells.
static bool clip(const cml_edit_plan *plan, cml_vector from, cml_vector to, double reach_m,
                 double span[2]) {
    for (int axis = 0; axis < 3; axis++) {
        const double reach = reach_m * plan->cells_in_metre[axis];
        const double way = to.at[axis] - from.at[axis];
        const double low = -reach - from.at[axis];
        const double high = plan->block.edit.cells[axis] + reach - from.at[axis];
        if (low <= 0.0 && low <= way && high >= 0.0 && high >= way) {
            continue;
        }
        if (way == 0.0) {
            return false;
        }
        span[0] = fmax(span[0], fmin(low / way, high / way));
        span[1] = fmin(span[1], fmax(low / way, high / way));
    }
    return span[0] <= span[1];
}

static bool touches_sphere(const cml_edit_plan *plan, cml_vector centre, double radius_m) {
    const cml_vector cells = cml_affine_point(plan->volume->cells_from_world, centre);
    return clip(plan, cells, cells, radius_m, (double[]){0.0, 1.0});
}

static void find_slabs(const cml_edit_plan *plan, cml_vector from, cml_vector to,
                       const double span[2], struct swept_hull_record *swept) {
    const struct edit_record *edit = &plan->block.edit;
    for (int axis = 0; axis < 3; axis++) {
        const double way = to.at[axis] - from.at[axis];
        const double middle = from.at[axis] + 0.5 * (span[0] + span[1]) * way;
        const double reach = (swept->reach_m - swept->closed_m) * plan->cells_in_metre[axis] +
                             0.5 * (span[1] - span[0]) * fabs(way);
        const int last = last_slab(edit, axis);
        swept->slabs[axis] = cml_slot_box_at(middle - reach, EDIT_SLAB_CELLS, last) |
                             cml_slot_box_at(middle + reach, EDIT_SLAB_CELLS, last) << 16;
    }
}

// A swept hull with only its sizes filled in, for a hull of radius `size_m`.
static struct swept_hull_record swept_hull_of(const cml_edit_plan *plan,
                                              const cumulus_disturber *disturber, float size_m) {
    const cumulus_disturber_desc *desc = &disturber->desc;
    const float cell_m = plan->block.edit.cell_m;
    const float least_m = (float)TUNNEL_LEAST_CELLS * cell_m;
    const float radius_m = size_m + desc->margin;
    struct swept_hull_record swept = {.size_m = glm_max(size_m, 1e-20F),
                                      .radius_m = glm_max(radius_m, least_m),
                                      .margin_m = desc->margin,
                                      .rim = desc->rim,
                                      .hull = radius_m > least_m ? disturber->id : -1};
    swept.tear_m =
        desc->raggedness * glm_min(TEAR_RADII * radius_m + cell_m, MOST_TEAR_CELLS * cell_m);
    swept.wall_m = WALL_CELLS * cell_m + WALL_TEAR_SHARE * swept.tear_m;
    swept.reach_m = swept.radius_m + swept.tear_m + (float)TUNNEL_RIM_END * swept.wall_m;
    return swept;
}

// A part of a segment over which the air, too, moved evenly. `ends` have drifted since `times`.
static void add_piece(cml_edit_plan *plan, const cumulus_disturber *disturber, const cml_knot *knot,
                      const double times[2], const cml_vector ends[2]) {
    struct edit_record *edit = &plan->block.edit;
    struct swept_hull_record *swept = &plan->swept_hulls[edit->swept_hull_count];
    *swept = swept_hull_of(plan, disturber, knot->radius_m);
    const double presence =
        share_of((swept->size_m + swept->margin_m) / edit->cell_m, FADE_RADIUS_CELLS);
    const cml_vector from = cml_affine_point(plan->volume->cells_from_world, ends[0]);
    const cml_vector to = cml_affine_point(plan->volume->cells_from_world, ends[1]);
    double span[2] = {0.0, 1.0};
    if (presence == 0.0 || !clip(plan, from, to, swept->reach_m, span)) {
        return;
    }
    span[0] = cml_vector_equals(ends[0], ends[1]) ? 1.0 : span[0];
    const cml_vector travel = cml_vector_difference(ends[1], ends[0]);
    const cml_vector start = cml_vector_moved(ends[0], travel, span[0]);
    cml_vector_store(cml_vector_difference(start, plan->corner), swept->start);
    cml_vector_store(cml_vector_scaled(travel, span[1] - span[0]), swept->travel);
    for (int i = 0; i < 2; i++) {
        const double age = plan->time - times[1] + (1.0 - span[i]) * (times[1] - times[0]);
        const double healed = age > 0.0 ? age / disturber->desc.heal_time : 0.0;
        swept->healed[i] = healed < 1.0 ? (float)(1.0 - presence * (1.0 - healed)) : 1.0F;
    }
    swept->closed_m = glm_pow2(swept->healed[1]) *
                      ((float)TUNNEL_LEAST_CELLS * edit->cell_m + swept->tear_m + swept->wall_m);
    find_slabs(plan, from, to, span, swept);
    float *const axes[3] = {swept->first_axis, swept->second_axis, swept->third_axis};
    for (int axis = 0; axis < 3; axis++) {
        cml_vector_store(cml_vector_scaled(cml_vector_of(knot->axes[axis]), 1.0 / swept->size_m),
                         axes[axis]);
    }
    swept->hull = edit->swept_hull_count < MAX_SHAPED_SWEPT_HULLS ? swept->hull : -1;
    edit->swept_hull_count++;
    edit->shaped_count = swept->hull < 0 ? edit->shaped_count : edit->swept_hull_count;
}

// `from` may be `to`.
static void add_segment(cml_edit_plan *plan, const cumulus_disturber *disturber,
                        const cml_knot *from, const cml_knot *to) {
    const double heal_time = disturber->desc.heal_time;
    double times[2] = {fmax(from->time, plan->time - heal_time)};
    if (times[0] > to->time) {
        return;
    }
    const cml_vector start =
        times[0] > from->time ? cml_segment_position(from, to, times[0]) : from->position;
    cml_vector ends[2] = {
        as_stored(plan, cml_vector_moved(start, drift_since(plan, times[0]), 1.0))};
    for (int i = 0; i <= plan->air->count; i++) {
        const bool is_last = i == plan->air->count;
        times[1] = is_last ? to->time : plan->air->knots[i].time;
        if (is_last || (times[1] > times[0] && times[1] < to->time)) {
            ends[1] = as_stored(plan, cml_vector_moved(cml_segment_position(from, to, times[1]),
                                                       drift_since(plan, times[1]), 1.0));
            add_piece(plan, disturber, to, times, ends);
            times[0] = times[1];
            ends[0] = ends[1];
        }
    }
}

void cml_plan_add_disturber(cml_edit_plan *plan, const cumulus_disturber *disturber) {
    if (disturber->size_m + disturber->desc.margin <=
        FADE_RADIUS_CELLS[0] * plan->block.edit.cell_m) {
        return;
    }
    const double reach_m = swept_hull_of(plan, disturber, (float)disturber->size_m).reach_m;
    const double radius_m = disturber->radius_m + reach_m + plan->drift_m;
    if (!touches_sphere(plan, as_stored(plan, disturber->centre), radius_m) ||
        cml_vector_distance(disturber->centre, plan->skipped.centre) + radius_m <
            plan->skipped.radius_m) {
        return;
    }
    // The track was recorded for the finest cells. Coarser ones can merge its segments.
    const double tolerance_m = CML_PATH_TOLERANCE * plan->block.edit.cell_m;
    const bool is_coarse = tolerance_m > disturber->tolerance_m;
    const cml_track *track = &disturber->track;
    for (int i = 0; i < track->count; i++) {
        const cml_knot *knot = &track->knots[i];
        if (knot->is_joined) {
            i = is_coarse ? cml_track_shortcut(track, i - 1, tolerance_m) : i;
            add_segment(plan, disturber, &knot[-1], &track->knots[i]);
        } else if (i + 1 == track->count || !knot[1].is_joined) {
            add_segment(plan, disturber, knot, knot);
        }
    }
}

void cml_plan_add_ripple(cml_edit_plan *plan, const cumulus_ripple_desc *ripple,
                         cml_vector centre) {
    struct edit_record *edit = &plan->block.edit;
    centre = as_stored(plan, centre);
    const double front_m = ripple->speed * (plan->time - ripple->start_time);
    const double train_m = (double)ripple->waves * ripple->wavelength;
    const double strength = share_of(ripple->wavelength / edit->cell_m, FADE_WAVELENGTH_CELLS);
    const double shift_m = strength * (fabsf(ripple->push) + fabsf(ripple->lift));
    const double outer_m = fmin(front_m, ripple->range);
    const double distance_m = cml_vector_distance(centre, plan->centre);
    if (shift_m == 0.0 || outer_m <= fmax(front_m - train_m, 0.0) ||
        front_m - train_m > distance_m + plan->radius_m || !touches_sphere(plan, centre, outer_m)) {
        return;
    }
    struct ripple_record *record = &plan->block.ripples[edit->ripple_count++];
    *record = (struct ripple_record){.front_m = (float)front_m,
                                     .wavelength_m = ripple->wavelength,
                                     .train_m = (float)train_m,
                                     .range_m = ripple->range,
                                     .push_m = (float)(strength * ripple->push),
                                     .lift_m = (float)(strength * ripple->lift)};
    cml_vector_store(cml_vector_difference(centre, plan->corner), record->centre);
    const double *rates = plan->cells_in_metre;
    const double most_cells = fmax(rates[0], fmax(rates[1], rates[2]));
    edit->most_shift_cells =
        fminf(edit->most_shift_cells + (float)(shift_m * most_cells), MOST_SHIFT_CELLS);
}

bool cml_plan_is_empty(const cml_edit_plan *plan) {
    return plan->block.edit.swept_hull_count == 0 && plan->block.edit.ripple_count == 0;
}

int cml_plan_room_cells(const cml_edit_plan *plan) {
    const double shift = plan->block.edit.most_shift_cells;
    return shift > 0.0 ? (int)ceil(shift + shift / RIPPLE_FACE_SLOPE) + 1 : 0;
}

// FNV-1a, two words at a time. The shift lets the high bits reach the low.
static uint64_t hashed(uint64_t hash, const void *data, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t words = 0;
        memcpy(&words, (const char *)data + at, sizeof words);
        hash = (hash ^ words ^ words >> 32) * 0x100000001b3U;
    }
    return hash;
}

uint64_t cml_plan_hash(const cml_edit_plan *plan) {
    const struct edit_record *edit = &plan->block.edit;
    const size_t ripple_bytes = (size_t)edit->ripple_count * sizeof(struct ripple_record);
    const uint64_t hash = hashed(0xcbf29ce484222325U, &plan->block, sizeof *edit + ripple_bytes);
    return hashed(hash, plan->swept_hulls,
                  (size_t)edit->swept_hull_count * sizeof *plan->swept_hulls);
}
