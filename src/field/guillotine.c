#include "field/guillotine.h"

#include "core/scalar.h"

#include <string.h>

enum { LEAST_CUT_SIDE = PAGE_SIDE + PAGE_OVERLAP };

static bool fits(const int size[3], const int space[3]) {
    return size[0] <= space[0] && size[1] <= space[1] && size[2] <= space[2];
}

static bool is_full(const cml_guillotine *packer) {
    return packer->piece_count + packer->waiting_count == CML_MAX_PIECES;
}

static bool postpone(cml_guillotine *packer, const cml_piece *piece) {
    if (is_full(packer)) {
        return false;
    }
    packer->pieces[CML_MAX_PIECES - ++packer->waiting_count] = *piece;
    return true;
}

// The axis along which a box of `size` leaves the largest slab of a space, or -1 if it fills it.
static int roomiest_axis(const cml_slot *space, const int size[3]) {
    int roomiest = -1;
    double most = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        const double share = 1.0 - (double)size[axis] / space->size[axis];
        if (share > most) {
            most = share;
            roomiest = axis;
        }
    }
    return roomiest;
}

// Puts a piece in the corner of a space, and splits what is left into as many as three.
static bool place(cml_guillotine *packer, cml_piece piece, int index) {
    if (is_full(packer)) {
        return false;
    }
    cml_slot space = packer->spaces[index];
    packer->spaces[index] = packer->spaces[--packer->space_count];
    memcpy(piece.origin, space.origin, sizeof piece.origin);
    packer->pieces[packer->piece_count++] = piece;
    const int *size = piece.box.size;
    for (int axis = roomiest_axis(&space, size); axis >= 0; axis = roomiest_axis(&space, size)) {
        cml_slot rest = space;
        rest.origin[axis] += size[axis];
        rest.size[axis] -= size[axis];
        space.size[axis] = size[axis];
        if (fits(packer->least_size, rest.size) && packer->space_count < CML_MOST_SPACES) {
            packer->spaces[packer->space_count++] = rest;
        }
    }
    return true;
}

// The smallest space that holds a box, or -1.
static int best_fit(cml_guillotine *packer, const int size[3]) {
    int best = -1;
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < packer->space_count; i++) {
        const int *space = packer->spaces[i].size;
        if (fits(size, space) && cml_cell_count(space) < least) {
            least = cml_cell_count(space);
            best = i;
        }
    }
    packer->effort += (uint64_t)packer->space_count + 1;
    return best;
}

// The most of a box that a space can hold, in whole pages. Returns how many of its cells no other
// piece would then repeat.
static uint64_t bite_of(const int size[3], const int space[3], int bite[3]) {
    int gained[3];
    for (int axis = 0; axis < 3; axis++) {
        const bool is_cut = size[axis] > space[axis];
        gained[axis] = is_cut ? (space[axis] - PAGE_OVERLAP) / PAGE_SIDE * PAGE_SIDE : size[axis];
        bite[axis] = gained[axis] + (is_cut ? PAGE_OVERLAP : 0);
    }
    return cml_cell_count(gained);
}

// Places as much of a piece as any space holds, and postpones the rest.
static bool cut_and_place(cml_guillotine *packer, cml_piece piece) {
    int best = -1;
    uint64_t most = 0;
    int bite[3];
    for (int i = 0; i < packer->space_count; i++) {
        const uint64_t gained = bite_of(piece.box.size, packer->spaces[i].size, bite);
        if (gained > most) {
            most = gained;
            best = i;
        }
    }
    packer->effort += (uint64_t)packer->space_count;
    if (best < 0) {
        return false;
    }
    bite_of(piece.box.size, packer->spaces[best].size, bite);
    for (int axis = roomiest_axis(&piece.box, bite); axis >= 0;
         axis = roomiest_axis(&piece.box, bite)) {
        cml_piece rest = piece;
        rest.box.origin[axis] += bite[axis] - PAGE_OVERLAP;
        rest.box.size[axis] -= bite[axis] - PAGE_OVERLAP;
        piece.box.size[axis] = bite[axis];
        if (!postpone(packer, &rest)) {
            return false;
        }
    }
    return place(packer, piece, best);
}

bool cml_guillotine_pack(cml_guillotine *packer, const cml_piece *items, int count, int whole_count,
                         const cml_slot *box) {
    packer->waiting_count = 0;
    packer->spaces[0] = *box;
    packer->space_count = 1;
    for (int axis = 0; axis < 3; axis++) {
        packer->least_size[axis] = whole_count < count ? LEAST_CUT_SIDE : CML_ATLAS_MAX_SIDE;
        for (int i = 0; i < count; i++) {
            packer->least_size[axis] = cml_min(packer->least_size[axis], items[i].box.size[axis]);
        }
    }
    for (int i = 0; i < count; i++) {
        const int space = best_fit(packer, items[i].box.size);
        if (space >= 0 ? !place(packer, items[i], space)
                       : i < whole_count || !postpone(packer, &items[i])) {
            return false;
        }
    }
    while (packer->waiting_count > 0) {
        const cml_piece piece = packer->pieces[CML_MAX_PIECES - packer->waiting_count--];
        const int space = best_fit(packer, piece.box.size);
        if (space >= 0 ? !place(packer, piece, space) : !cut_and_place(packer, piece)) {
            return false;
        }
    }
    return true;
}
