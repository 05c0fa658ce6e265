#include "field/keyframes.h"

#include "field/grid.h"
#include "gl/kernel.h"

#include <float.h>
#include <math.h>
#include <string.h>

// A box that cloud has outgrown gets this share of its size to spare on each side, since a new one
// costs a cold start of the light.
static const double SPARE_SHARE = 0.125;
// Rounding may put a keyframe this many cells out of its place.
static const double TOLERANCE_CELLS = 1e-3;
// A move by more keyframes than this is a jump: the cached light is discarded, not updated.
static const double MOST_GRADUAL_MOVE = 2.0;

// The time in keyframes from the oldest.
static double position_at(const cml_keyframes *keyframes, double time) {
    int before = 0;
    while (before + 1 < keyframes->count && keyframes->kept[before + 1].time <= time) {
        before++;
    }
    const cml_keyframe *pair = &keyframes->kept[before];
    return before + 1 == keyframes->count
               ? before
               : before + fmax(time - pair[0].time, 0.0) / (pair[1].time - pair[0].time);
}

// Writes a position's profile and traits to the staging atlas, and its densities to `content`.
static void blend(cml_keyframes *keyframes, cml_gl *gl, double position, cml_content *content) {
    const cml_keyframe *pair[2] = {&keyframes->kept[(int)floor(position)],
                                   &keyframes->kept[(int)ceil(position)]};
    const double shares[2] = {1.0 - fmod(position, 1.0), fmod(position, 1.0)};
    const double peak = shares[0] * pair[0]->peak_density + shares[1] * pair[1]->peak_density;
    const cml_slot slot = cml_slot_for(content->cells);
    const cml_texture *staged = keyframes->scratch.staging.textures;
    float rows[2][3][4];
    float scales[2];
    int cells[3] = {0};
    content->peak_density = fmaxf((float)peak, FLT_MIN);
    content->outlier_excess = 0.0F;
    content->filled_cells = 0.0;
    for (size_t i = 0; i < 2; i++) {
        const float weight = (float)(shares[i] * pair[i]->peak_density / peak);
        content->outlier_excess += weight * pair[i]->outlier_excess;
        content->filled_cells += weight * pair[i]->filled_cells;
        scales[i] = (float)(shares[i] / peak);
        cml_matrix_store_rows(cml_matrix_product(cml_affine_inverse(pair[i]->local_from_cells),
                                                 content->local_from_cells),
                              3, rows[i]);
        for (int axis = 0; axis < 3; axis++) {
            cells[axis] |= (int)pair[i]->cells[axis] << 16 * i;
        }
    }
    const cml_raw_grid *first = &pair[0]->grid;
    const cml_raw_grid *second = &pair[1]->grid;
    const cml_field_keyframes_parameters parameters = {
        .first_x = {CML_XYZW(rows[0][0])},
        .first_y = {CML_XYZW(rows[0][1])},
        .first_z = {CML_XYZW(rows[0][2])},
        .second_x = {CML_XYZW(rows[1][0])},
        .second_y = {CML_XYZW(rows[1][1])},
        .second_z = {CML_XYZW(rows[1][2])},
        .keyframe_cells = {CML_XYZ(cells)},
        .box_cells_and_flags = {(int)content->cells[0] | cml_raw_grid_flags(first) << 16,
                                (int)content->cells[1] | cml_raw_grid_flags(second) << 16,
                                (int)content->cells[2] | staged[CML_ATLAS_PROFILE].format << 16},
        .first_scale = scales[0],
        .second_scale = scales[1]};
    CML_DISPATCH(gl, field_keyframes, .size = {CML_XYZ(slot.size)},
                 .first_values = {&first->channels[CML_GRID_VALUES], CML_NEAREST},
                 .first_detail_type = {&first->channels[CML_GRID_DETAIL_TYPE], CML_NEAREST},
                 .first_density_scale = {&first->channels[CML_GRID_DENSITY_SCALE], CML_NEAREST},
                 .second_values = {&second->channels[CML_GRID_VALUES], CML_NEAREST},
                 .second_detail_type = {&second->channels[CML_GRID_DETAIL_TYPE], CML_NEAREST},
                 .second_density_scale = {&second->channels[CML_GRID_DENSITY_SCALE], CML_NEAREST},
                 .profile_image = {&staged[CML_ATLAS_PROFILE], CML_WRITE},
                 .traits_image = {&staged[CML_ATLAS_TRAITS], CML_WRITE}, .parameters = parameters);
    keyframes->shown = position;
}

static void advance(cml_field *field, cml_gl *gl, cumulus_volume *volume, double time) {
    cml_keyframes *keyframes = (cml_keyframes *)volume->content.source;
    const double position = position_at(keyframes, time);
    const double move = fabs(position - keyframes->shown);
    if (move == 0.0) {
        return;
    }
    const cml_blend_scratch *scratch = &keyframes->scratch;
    const cml_slot slot = cml_slot_for(volume->content.cells);
    blend(keyframes, gl, position, &volume->content);
    cml_distance_find(gl, &scratch->staging, &slot, scratch->distances);
    cml_field_refill(field, gl, volume, &scratch->staging);
    if (!(move <= MOST_GRADUAL_MOVE)) {
        volume->replaced = volume->filled;
    }
}

// A simulation's first and last grids are often empty, and then may lie anywhere.
static bool needs_room(const cml_keyframes *keyframes, int index) {
    bool has_cloud = false;
    for (int i = 0; i < keyframes->count; i++) {
        has_cloud |= keyframes->kept[i].peak_density > FLT_MIN;
    }
    return has_cloud ? keyframes->kept[index].peak_density > FLT_MIN
                     : index == keyframes->count - 1;
}

// The whole cells of a box's lattice that hold every keyframe.
static void find_bounds(const cml_keyframes *keyframes, const cml_content *box, double low[3],
                        double high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
        for (int i = 0; i < keyframes->count; i++) {
            if (!needs_room(keyframes, i)) {
                continue;
            }
            const cml_keyframe *keyframe = &keyframes->kept[i];
            const cml_matrix to_box = cml_matrix_product(cml_affine_inverse(box->local_from_cells),
                                                         keyframe->local_from_cells);
            double ends[2] = {to_box.at[axis][3], to_box.at[axis][3]};
            for (int side = 0; side < 3; side++) {
                const double reach = to_box.at[axis][side] * keyframe->cells[side];
                ends[reach > 0.0] += reach;
            }
            low[axis] = fmin(low[axis], floor(ends[0] + TOLERANCE_CELLS));
            high[axis] = fmax(high[axis], ceil(ends[1] - TOLERANCE_CELLS));
        }
    }
}

// Whether the box holds every keyframe, in cells like the newest's.
static bool suits(const cml_content *box, const cml_keyframes *keyframes,
                  const cml_content *newest) {
    double low[3];
    double high[3];
    find_bounds(keyframes, box, low, high);
    bool is_suited = box->is_nubis == newest->is_nubis;
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector cell = cml_matrix_column(box->local_from_cells, axis);
        is_suited &= low[axis] >= 0.0 && high[axis] <= box->cells[axis] &&
                     cml_vector_distance(cell, cml_matrix_column(newest->local_from_cells, axis)) <
                         TOLERANCE_CELLS * cml_vector_length(cell);
    }
    return is_suited;
}

static bool fit_in_one_box(const cml_keyframes *keyframes, const cml_content *newest) {
    double low[3];
    double high[3];
    find_bounds(keyframes, newest, low, high);
    return cml_cells_fit((const double[]){high[0] - low[0], high[1] - low[1], high[2] - low[2]});
}

// Enlarges the newest keyframe's own box to hold them all.
static void enlarge_box(const cml_keyframes *keyframes, cml_content *box) {
    double low[3];
    double high[3];
    double cells[3];
    find_bounds(keyframes, box, low, high);
    double spare_share = keyframes->count > 1 ? SPARE_SHARE : 0.0;
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = high[axis] - low[axis];
    }
    if (cells[0] * cells[1] * cells[2] * pow(1.0 + 2.0 * spare_share, 3.0) > CUMULUS_MAX_CELLS) {
        spare_share = 0.0;
    }
    cml_vector corner;
    for (int axis = 0; axis < 3; axis++) {
        const double spare =
            floor(fmin(spare_share * cells[axis], 0.5 * (CUMULUS_MAX_CELLS_SIDE - cells[axis])));
        corner.at[axis] = low[axis] - spare;
        box->cells[axis] = (uint32_t)(cells[axis] + 2.0 * spare);
    }
    box->local_from_cells = cml_matrix_product(box->local_from_cells, cml_translation(corner));
    // The detail noise is fixed to local space, so it stays as the box changes.
    box->first_cell =
        cml_vector_scaled(cml_matrix_column(cml_affine_inverse(box->local_from_cells), 3), -1.0);
}

static cumulus_result create_scratch(cml_gl *gl, const cml_content *box,
                                     cml_blend_scratch *scratch) {
    const cml_slot slot = cml_slot_for(box->cells);
    CML_TRY(cml_atlas_create(gl, slot.size, box->is_nubis ? CML_BYTES : CML_HALF_FLOATS,
                             &scratch->staging));
    return cml_distance_scratch_create(gl, &slot, scratch->distances);
}

static void destroy_scratch(cml_gl *gl, cml_blend_scratch *scratch) {
    cml_atlas_destroy(&scratch->staging, gl);
    cml_textures_destroy(gl, scratch->distances, CML_DISTANCE_SCRATCH);
}

// `box` starts as the newest keyframe's. On failure the volume and the old scratch are unharmed.
static cumulus_result replace_box(cml_keyframes *keyframes, cml_field *field, cml_gl *gl,
                                  cumulus_volume *volume, cml_content *box) {
    enlarge_box(keyframes, box);
    cml_blend_scratch old = keyframes->scratch;
    keyframes->scratch = (cml_blend_scratch){0};
    cumulus_result result = create_scratch(gl, box, &keyframes->scratch);
    if (result == CUMULUS_OK) {
        blend(keyframes, gl, position_at(keyframes, volume->drawn_time), box);
        result = cml_field_fill(field, gl, volume, box, &keyframes->scratch.staging,
                                (const int[]){0, 0, 0});
    }
    destroy_scratch(gl, result == CUMULUS_OK ? &old : &keyframes->scratch);
    return result;
}

// Without the oldest `dropped`, and with one more.
static cml_keyframes extended(const cml_keyframes *keyframes, int dropped, cml_keyframe added) {
    cml_keyframes next = *keyframes;
    next.count -= dropped;
    memcpy(next.kept, &keyframes->kept[dropped], (size_t)next.count * sizeof *next.kept);
    next.kept[next.count++] = added;
    next.shown -= dropped;
    return next;
}

// Stages the grid in the spare textures, and on success makes those the newest keyframe.
static cumulus_result add(cml_keyframes *keyframes, cml_field *field, cml_gl *gl,
                          const cml_space *space, cumulus_volume *volume, const cumulus_grid *grid,
                          double time) {
    cml_content content;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_keyframes));
    CML_TRY(cml_grid_stage(gl, space, grid, &content, &keyframes->spare));
    content.source = &keyframes->source;
    content.is_quick = true;

    const cml_keyframe added = {time,
                                keyframes->spare,
                                {CML_XYZ(content.cells)},
                                content.local_from_cells,
                                content.peak_density,
                                content.outlier_excess,
                                content.filled_cells};
    const int count = keyframes->count;
    cml_keyframes next = extended(keyframes, count == CUMULUS_KEPT_KEYFRAMES, added);
    if (count == 0 || time <= keyframes->kept[count - 1].time ||
        content.is_nubis != volume->content.is_nubis || !fit_in_one_box(&next, &content)) {
        next = extended(keyframes, count, added);
        next.shown = NAN;
    }
    const int dropped = count + 1 - next.count;
    if (count == 0 || !suits(&volume->content, &next, &content)) {
        CML_TRY(replace_box(&next, field, gl, volume, &content));
    }
    next.spare = dropped > 0 ? keyframes->kept[0].grid : (cml_raw_grid){0};
    for (int i = 1; i < dropped; i++) {
        cml_raw_grid_destroy(&keyframes->kept[i].grid, gl);
    }
    *keyframes = next;
    return CUMULUS_OK;
}

cumulus_result cml_keyframes_add(cml_keyframes *keyframes, cml_field *field, cml_gl *gl,
                                 const cml_space *space, cumulus_volume *volume,
                                 const cumulus_grid *grid, double time) {
    const cumulus_result result = add(keyframes, field, gl, space, volume, grid, time);
    if (result != CUMULUS_OK) {
        cml_raw_grid_destroy(&keyframes->spare, gl);
    }
    return result;
}

static void destroy(cml_live_source *source, cml_gl *gl) {
    cml_keyframes *keyframes = (cml_keyframes *)source;
    for (int i = 0; i < keyframes->count; i++) {
        cml_raw_grid_destroy(&keyframes->kept[i].grid, gl);
    }
    cml_raw_grid_destroy(&keyframes->spare, gl);
    destroy_scratch(gl, &keyframes->scratch);
}

const cml_live_kind cml_keyframes_kind = {"a volume's keyframes", sizeof(cml_keyframes), advance,
                                          destroy};
