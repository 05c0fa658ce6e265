// A slot is the box of cells that one volume has in the atlas, with an empty margin around it.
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

// Gives `slot` an origin clear of the others, in an atlas of `atlas_size` if it can, and otherwise
// where the atlas must grow least. It fails if the largest atlas has no room.
cumulus_result cml_slot_place(cml_hooks *hooks, cml_slot *slot, const cml_slot *others, int count,
                              const int atlas_size[3]);

// Enlarges `size` to reach the far corner of the slot.
void cml_slot_extend(const cml_slot *slot, int size[3]);
// The least size that holds them all.
void cml_slot_bounds(const cml_slot *slots, int count, int size[3]);

uint64_t cml_cell_count(const int size[3]);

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
