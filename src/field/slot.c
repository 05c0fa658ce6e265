#include "field/slot.h"

#include "core/scalar.h"

#include <cumulus/volume.h>

_Static_assert(CUMULUS_MAX_CELLS_SIDE + 2 * SLOT_MARGIN == CML_ATLAS_MAX_SIDE,
               "the largest volume fills the atlas");

cml_slot cml_slot_for(const uint32_t cells[3]) {
    cml_slot slot = {{0}, {0}};
    for (int axis = 0; axis < 3; axis++) {
        const int padded = (int)cells[axis] + 2 * SLOT_MARGIN;
        slot.size[axis] = (padded + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    }
    return slot;
}

void cml_slot_extend(const cml_slot *slot, int size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = cml_max(size[axis], slot->origin[axis] + slot->size[axis]);
    }
}

void cml_pad_sides(int size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        while (size[axis] > 0 && size[axis] < CML_ATLAS_MAX_SIDE &&
               (size[axis] & (size[axis] - 1)) == 0) {
            size[axis] += SLOT_ALIGNMENT;
        }
    }
}

cml_slot cml_page_box_cells(const cml_page_box *box, const int slot_size[3]) {
    cml_slot cells;
    for (int axis = 0; axis < 3; axis++) {
        const int end = cml_min(box->end[axis] * PAGE_SIDE + PAGE_OVERLAP, slot_size[axis]);
        cells.origin[axis] = box->first[axis] * PAGE_SIDE;
        cells.size[axis] = end - cells.origin[axis];
    }
    return cells;
}
