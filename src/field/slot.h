// A slot is a volume's box of cells, with an empty margin around it.
#ifndef CML_FIELD_SLOT_H
#define CML_FIELD_SLOT_H

#include "core/hooks.h"
#include "field/layout.h"

#include <stdbool.h>
#include <stdint.h>

// The side of a 3D texture that OpenGL 4.3 guarantees.
enum { CML_ATLAS_MAX_SIDE = 2048 };

typedef struct cml_slot {
    int origin[3];
    int size[3];
} cml_slot;

// Initializers for the parameters of a kernel that works on a slot.
#define CML_SLOT_PARAMETERS(slot) \
    .slot_origin = {CML_XYZ((slot)->origin)}, .slot_size = {CML_XYZ((slot)->size)}

// A slot at the origin with room for that many cells and their margin.
cml_slot cml_slot_for(const uint32_t cells[3]);

// Enlarges `size` to reach the far corner of the slot.
void cml_slot_extend(const cml_slot *slot, int size[3]);

// Lengthens each side that is a power of two. llvmpipe compiles a kernel again, for seconds,
// whenever a side of one of its textures becomes a power of two or stops being one.
void cml_pad_sides(int size[3]);

static inline uint64_t cml_cell_count(const int size[3]) {
    return (uint64_t)size[0] * (uint64_t)size[1] * (uint64_t)size[2];
}

// The pages along a side of a slot, or of a piece of one.
static inline int cml_pages_along(int cells) {
    return (cells - PAGE_OVERLAP + PAGE_SIDE - 1) / PAGE_SIDE;
}

// Pages of a slot, from `first` up to `end`.
typedef struct cml_page_box {
    unsigned char first[3], end[3];
} cml_page_box;

// The cells that those pages store.
cml_slot cml_page_box_cells(const cml_page_box *box, const int slot_size[3]);

// For a slot that is cut into boxes of `side` cells along an axis, returns the index of the box at
// a position in the volume's cells, clamped to 0 to `last`. NaN gives 0.
static inline int cml_slot_box_at(double cells, int side, int last) {
    const double box = (cells + SLOT_MARGIN) / side;
    if (box >= last) {
        return last;
    }
    return box > 0.0 ? (int)box : 0;
}

#endif
