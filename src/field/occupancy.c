#include "field/occupancy.h"

#include "core/scalar.h"

// A crop that keeps more than this share of a slot is not made, since a ripple would undo it.
static const double MOST_CROPPED_SHARE = 0.8;

cumulus_result cml_occupancy_create(cml_hooks *hooks, const uint32_t cells[3],
                                    cml_occupancy *occupancy) {
    for (int axis = 0; axis < 3; axis++) {
        occupancy->size[axis] = ((int)cells[axis] + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT;
    }
    occupancy->blocks =
        cml_allocate(hooks, cml_cell_count(occupancy->size), "finding a volume's cloud");
    return occupancy->blocks ? CUMULUS_OK : CUMULUS_ERROR_OUT_OF_MEMORY;
}

void cml_occupancy_destroy(cml_hooks *hooks, cml_occupancy *occupancy) {
    cml_release(hooks, occupancy->blocks, cml_cell_count(occupancy->size));
    occupancy->blocks = NULL;
}

// The first block with cloud on each axis, and one past the last. With no cloud, the first block.
static void find_bounds(const cml_occupancy *occupancy, int low[3], int high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = occupancy->size[axis];
        high[axis] = 1;
    }
    for (int z = 0; z < occupancy->size[2]; z++) {
        for (int y = 0; y < occupancy->size[1]; y++) {
            const unsigned char *row = cml_occupancy_row(occupancy, y, z);
            for (int x = 0; x < occupancy->size[0]; x++) {
                const int block[3] = {x, y, z};
                for (int axis = 0; row[x] && axis < 3; axis++) {
                    low[axis] = cml_min(low[axis], block[axis]);
                    high[axis] = cml_max(high[axis], block[axis] + 1);
                }
            }
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cml_min(low[axis], high[axis] - 1);
    }
}

void cml_occupancy_crop(const cml_occupancy *occupancy, cml_content *content) {
    int low[3];
    int high[3];
    find_bounds(occupancy, low, high);
    for (int axis = 0; axis < 3; axis++) {
        low[axis] *= SLOT_ALIGNMENT;
        high[axis] = cml_min(high[axis] * SLOT_ALIGNMENT, (int)content->cells[axis]);
    }
    const cml_content cropped = cml_content_cropped(content, low, high);
    const cml_slot before = cml_slot_for(content->cells);
    const cml_slot after = cml_slot_for(cropped.cells);
    if ((double)cml_cell_count(after.size) <=
        MOST_CROPPED_SHARE * (double)cml_cell_count(before.size)) {
        *content = cropped;
    }
}
