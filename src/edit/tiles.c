#include "edit/tiles.h"

#include "field/layout.h"

#include <math.h>
#include <string.h>

_Static_assert(CML_ATLAS_MAX_SIDE / EDIT_TILE_SIDE <= 256, "a tile's place is a byte an axis");

enum { MARKED_BEFORE = 1, MARKED_NOW = 2, SMALL_BOX_TILES = 100 };

cumulus_result cml_tiles_create(cml_hooks *hooks, const cml_slot *slot, cml_tiles *tiles) {
    cml_tiles made = {{0}, NULL};
    for (int axis = 0; axis < 3; axis++) {
        made.size[axis] = (slot->size[axis] + EDIT_TILE_SIDE - 1) / EDIT_TILE_SIDE;
    }
    made.marks = cml_allocate(hooks, cml_cell_count(made.size), "the tiles of a disturbed volume");
    if (!made.marks) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    *tiles = made;
    return CUMULUS_OK;
}

void cml_tiles_destroy(cml_hooks *hooks, cml_tiles *tiles) {
    cml_release(hooks, tiles->marks, cml_cell_count(tiles->size));
    *tiles = (cml_tiles){{0}, NULL};
}

typedef struct tile_box {
    int first[3], last[3];
} tile_box;

static tile_box box_around(const cml_tiles *tiles, const float centre[3], const float reach[3]) {
    tile_box box;
    for (int axis = 0; axis < 3; axis++) {
        const int last = tiles->size[axis] - 1;
        box.first[axis] = cml_slot_box_at(centre[axis] - reach[axis], EDIT_TILE_SIDE, last);
        box.last[axis] = cml_slot_box_at(centre[axis] + reach[axis], EDIT_TILE_SIDE, last);
    }
    return box;
}

static unsigned char *row_of(const cml_tiles *tiles, int y, int z) {
    return &tiles->marks[((size_t)z * (size_t)tiles->size[1] + (size_t)y) * (size_t)tiles->size[0]];
}

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void mark_box(cml_tiles *tiles, const tile_box *box) {
    const int width = box->last[0] - box->first[0] + 1;
    for (int z = box->first[2]; z <= box->last[2]; z++) {
        for (int y = box->first[1]; y <= box->last[1]; y++) {
            memset(&row_of(tiles, y, z)[box->first[0]], MARKED_NOW, (size_t)width);
        }
    }
}

// Marks a long swept hull piece by piece, since the box around a slanting one is mostly empty.
static void mark_in_pieces(cml_tiles *tiles, const struct edit_record *edit,
                           const struct swept_hull_record *swept) {
    float centre[3];
    float step[3];
    float reach[3];
    float pieces = 1.0F;
    for (int axis = 0; axis < 3; axis++) {
        const float *row = edit->cells_from_offset[axis];
        step[axis] = dot(row, swept->travel);
        reach[axis] = swept->reach_m * sqrtf(dot(row, row));
        pieces = fmaxf(pieces, ceilf(fabsf(step[axis]) / fmaxf(reach[axis], EDIT_TILE_SIDE)));
    }
    const int count = (int)fminf(pieces, CML_ATLAS_MAX_SIDE);
    for (int axis = 0; axis < 3; axis++) {
        step[axis] /= (float)count;
        centre[axis] = dot(edit->cells_from_offset[axis], swept->start) - 0.5F * step[axis];
        reach[axis] += 0.5F * fabsf(step[axis]);
    }
    for (int piece = 0; piece < count; piece++) {
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] += step[axis];
        }
        const tile_box box = box_around(tiles, centre, reach);
        mark_box(tiles, &box);
    }
}

static void mark_swept_hull(cml_tiles *tiles, const struct edit_record *edit,
                            const struct swept_hull_record *swept) {
    tile_box box;
    int count = 1;
    for (int axis = 0; axis < 3; axis++) {
        box.first[axis] = (swept->slabs[axis] & 0xffff) / 2;
        box.last[axis] = (swept->slabs[axis] >> 16) / 2;
        count *= box.last[axis] - box.first[axis] + 1;
    }
    if (count <= SMALL_BOX_TILES) {
        mark_box(tiles, &box);
    } else {
        mark_in_pieces(tiles, edit, swept);
    }
}

// Whether the shell that a ripple's waves fill may touch a tile.
static bool is_in_shell(const struct edit_record *edit, const struct ripple_record *ripple,
                        const int tile[3]) {
    float middle[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = ((float)tile[axis] + 0.5F) * EDIT_TILE_SIDE - SLOT_MARGIN;
    }
    float nearest[3];
    float furthest[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = edit->offset_from_cells[axis];
        const float half = 0.5F * EDIT_TILE_SIDE * (fabsf(row[0]) + fabsf(row[1]) + fabsf(row[2]));
        const float offset = fabsf(dot(row, middle) - ripple->centre[axis]);
        nearest[axis] = fmaxf(offset - half, 0.0F);
        furthest[axis] = offset + half;
    }
    return sqrtf(dot(nearest, nearest)) < fminf(ripple->front_m, ripple->range_m) &&
           sqrtf(dot(furthest, furthest)) > ripple->front_m - ripple->train_m;
}

static void mark_ripple(cml_tiles *tiles, const struct edit_record *edit,
                        const struct ripple_record *ripple) {
    float centre[3];
    float reach[3];
    for (int axis = 0; axis < 3; axis++) {
        const float *row = edit->cells_from_offset[axis];
        centre[axis] = dot(row, ripple->centre);
        reach[axis] = fminf(ripple->front_m, ripple->range_m) * sqrtf(dot(row, row));
    }
    const tile_box box = box_around(tiles, centre, reach);
    for (int z = box.first[2]; z <= box.last[2]; z++) {
        for (int y = box.first[1]; y <= box.last[1]; y++) {
            for (int x = box.first[0]; x <= box.last[0]; x++) {
                if (is_in_shell(edit, ripple, (const int[]){x, y, z})) {
                    row_of(tiles, y, z)[x] |= MARKED_NOW;
                }
            }
        }
    }
}

void cml_tiles_mark(cml_tiles *tiles, const cml_edit_plan *plan) {
    const struct edit_record *edit = &plan->block.edit;
    for (int i = 0; i < edit->swept_hull_count; i++) {
        mark_swept_hull(tiles, edit, &plan->swept_hulls[i]);
    }
    for (int i = 0; i < edit->ripple_count; i++) {
        mark_ripple(tiles, edit, &plan->block.ripples[i]);
    }
}

int cml_tiles_take(cml_tiles *tiles, size_t *next, uint32_t *list, int capacity) {
    const size_t total = cml_cell_count(tiles->size);
    const size_t width = (size_t)tiles->size[0];
    const size_t height = (size_t)tiles->size[1];
    int count = 0;
    for (; *next < total && count < capacity; ++*next) {
        unsigned char *mark = &tiles->marks[*next];
        if (*mark) {
            const size_t row = *next / width;
            list[count++] = (uint32_t)(*next % width | row % height << 8 | row / height << 16);
            *mark = *mark & MARKED_NOW ? MARKED_BEFORE : 0;
        }
    }
    return count;
}

bool cml_tiles_touch(const cml_tiles *tiles, cml_vector from, cml_vector to) {
    const cml_vector way = cml_vector_scaled(cml_vector_difference(to, from), 1.0 / EDIT_TILE_SIDE);
    double span[2] = {0.0, 1.0};
    for (int axis = 0; axis < 3; axis++) {
        from.at[axis] = (from.at[axis] + SLOT_MARGIN) / EDIT_TILE_SIDE;
        const double rate = fabs(way.at[axis]) > 1e-12 ? way.at[axis] : 1e-12;
        const double low = -from.at[axis] / rate;
        const double high = (tiles->size[axis] - from.at[axis]) / rate;
        span[0] = fmax(span[0], fmin(low, high));
        span[1] = fmin(span[1], fmax(low, high));
    }
    // Marks reach beyond their tunnels, so a corner that these steps cut holds next to nothing.
    const int steps =
        span[0] <= span[1] ? 1 + (int)(3.0 * (span[1] - span[0]) * cml_vector_length(way)) : -1;
    for (int i = 0; i <= steps; i++) {
        const cml_vector at =
            cml_vector_moved(from, way, span[0] + (span[1] - span[0]) * i / steps);
        int tile[3];
        for (int axis = 0; axis < 3; axis++) {
            tile[axis] = (int)fmin(fmax(at.at[axis], 0.0), tiles->size[axis] - 1);
        }
        if (row_of(tiles, tile[1], tile[2])[tile[0]]) {
            return true;
        }
    }
    return false;
}
