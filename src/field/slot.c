// Box packing: a new slot tries the corners of those already placed, and takes the cheapest.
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

void cml_slot_bounds(const cml_slot *slots, int count, int size[3]) {
    size[0] = size[1] = size[2] = 0;
    for (int i = 0; i < count; i++) {
        cml_slot_extend(&slots[i], size);
    }
}

uint64_t cml_cell_count(const int size[3]) {
    return (uint64_t)size[0] * (uint64_t)size[1] * (uint64_t)size[2];
}

static bool overlap(const cml_slot *a, const cml_slot *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (a->origin[axis] >= b->origin[axis] + b->size[axis] ||
            b->origin[axis] >= a->origin[axis] + a->size[axis]) {
            return false;
        }
    }
    return true;
}

static bool is_clear(const cml_slot *slot, const cml_slot *others, int count) {
    for (int i = 0; i < count; i++) {
        if (overlap(slot, &others[i])) {
            return false;
        }
    }
    return true;
}

// The cells in an atlas that is grown to hold the slot, or UINT64_MAX if it is too large. A long
// atlas is penalized: one row of slots wastes nothing now, but a wider slot would widen all of it.
static uint64_t cost_of(const cml_slot *slot, const int atlas_size[3]) {
    int size[3] = {atlas_size[0], atlas_size[1], atlas_size[2]};
    cml_slot_extend(slot, size);
    const int longest = cml_max(size[0], cml_max(size[1], size[2]));
    const uint64_t for_length = cml_cell_count((const int[]){longest, longest, longest}) / 8;
    return longest <= CML_ATLAS_MAX_SIDE ? cml_cell_count(size) + for_length : UINT64_MAX;
}

cumulus_result cml_slot_place(cml_hooks *hooks, cml_slot *slot, const cml_slot *others, int count,
                              const int atlas_size[3]) {
    uint64_t least_cost = UINT64_MAX;
    // The atlas's corner, then each of the three corners next to every other slot's origin.
    for (int corner = -1; corner < 3 * count; corner++) {
        cml_slot candidate = *slot;
        for (int axis = 0; axis < 3; axis++) {
            candidate.origin[axis] = corner < 0 ? 0 : others[corner / 3].origin[axis];
        }
        if (corner >= 0) {
            candidate.origin[corner % 3] += others[corner / 3].size[corner % 3];
        }
        const uint64_t cost = cost_of(&candidate, atlas_size);
        if (cost < least_cost && is_clear(&candidate, others, count)) {
            least_cost = cost;
            *slot = candidate;
        }
    }
    if (least_cost == UINT64_MAX) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "no room for %dx%dx%d more cells: all volumes together must pack into %d "
                        "cells a side",
                        slot->size[0], slot->size[1], slot->size[2], CML_ATLAS_MAX_SIDE);
    }
    return CUMULUS_OK;
}
