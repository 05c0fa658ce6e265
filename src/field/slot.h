// Boxes of cells in the atlas, and where a new one goes.
#ifndef CML_FIELD_SLOT_H
#define CML_FIELD_SLOT_H

#include "core/hooks.h"
#include "field/layout.h"

#include <stdbool.h>
#include <stdint.h>

// The least that OpenGL guarantees of a 3D texture.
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

// Along one axis, a slot is cut into boxes of `side` cells. This is the one, up to `last`, that is
// nearest to a position in the volume's cells. NaN gives the first.
static inline int cml_slot_box_at(double cells, int side, int last) {
    const double box = (cells + SLOT_MARGIN) / side;
    if (box >= last) {
        return last;
    }
    return box > 0.0 ? (int)box : 0;
}

#endif
