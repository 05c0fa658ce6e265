#include "field/puff_bins.h"

#include <math.h>
#include <string.h>

static const char PURPOSE[] = "a generated cloud";

static float gap_to_bin(float position, int bin) {
    const float low = (float)(bin * PUFF_BIN_SIDE - SLOT_MARGIN);
    return fmaxf(fmaxf(low - position, position - low - PUFF_BIN_SIDE), 0.0F);
}

static int bin_at(const cml_puff_bins *bins, int axis, float position) {
    return cml_slot_box_at(position, PUFF_BIN_SIDE, bins->size[axis] - 1);
}

static float reach_of(const cml_puff_bins *bins, const cml_puff *puff) {
    return puff->radius + cml_puff_reach(&bins->plan, puff->radius);
}

// One pass of a counting sort by layer: the first counts the puffs, and the second stores them.
static void visit_layers(cml_puff_bins *bins, bool is_storing) {
    for (size_t i = bins->puff_count; i-- > 0;) {
        const float z = bins->puffs[i].centre[2];
        const float rounding = 0.01F;
        const float reach = reach_of(bins, &bins->puffs[i]) + rounding;
        const int last = bin_at(bins, 2, z + reach);
        for (int layer = bin_at(bins, 2, z - reach); layer <= last; layer++) {
            if (is_storing) {
                bins->by_layer[--bins->layer_first[layer]] = (uint32_t)i;
            } else {
                bins->layer_first[layer]++;
            }
        }
    }
}

static size_t by_layer_bytes(const cml_puff_bins *bins) {
    return (bins->layer_first[bins->size[2]] + 1) * sizeof *bins->by_layer;
}

// A wide box has millions of puffs and hundreds of layers, so each layer gets its own list.
static cumulus_result list_by_layer(cml_hooks *hooks, cml_puff_bins *bins) {
    visit_layers(bins, false);
    for (int layer = 1; layer <= bins->size[2]; layer++) {
        bins->layer_first[layer] += bins->layer_first[layer - 1];
    }
    bins->by_layer = cml_allocate(hooks, by_layer_bytes(bins), PURPOSE);
    if (!bins->by_layer) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    visit_layers(bins, true);
    return CUMULUS_OK;
}

// One pass of the counting sort by bin, for one puff: it is counted or stored in each bin it meets.
static void visit_bins(cml_puff_bins *bins, const cml_puff *puff, int layer, bool is_storing) {
    const float reach = reach_of(bins, puff);
    const float gap_z = gap_to_bin(puff->centre[2], layer);
    if (gap_z >= reach) {
        return;
    }
    const int last_x = bin_at(bins, 0, puff->centre[0] + reach);
    const int last_y = bin_at(bins, 1, puff->centre[1] + reach);
    for (int y = bin_at(bins, 1, puff->centre[1] - reach); y <= last_y; y++) {
        const float gap_y = gap_to_bin(puff->centre[1], y);
        for (int x = bin_at(bins, 0, puff->centre[0] - reach); x <= last_x; x++) {
            const float gap_x = gap_to_bin(puff->centre[0], x);
            if (gap_x * gap_x + gap_y * gap_y + gap_z * gap_z >= reach * reach) {
                continue;
            }
            uint32_t *entry = &bins->first[y * bins->size[0] + x];
            if (is_storing) {
                bins->sorted[--*entry] = *puff;
            } else {
                ++*entry;
            }
        }
    }
}

// Leaves `first` holding where each bin ends, and returns the total.
static size_t count_layer(cml_puff_bins *bins, int layer) {
    memset(bins->first, 0, bins->first_count * sizeof *bins->first);
    for (size_t i = bins->layer_first[layer]; i < bins->layer_first[layer + 1]; i++) {
        visit_bins(bins, &bins->puffs[bins->by_layer[i]], layer, false);
    }
    for (size_t i = 1; i < bins->first_count; i++) {
        bins->first[i] += bins->first[i - 1];
    }
    return bins->first[bins->first_count - 1];
}

size_t cml_puff_bins_sort(cml_puff_bins *bins, int layer) {
    const size_t total = count_layer(bins, layer);
    // Bins fill from their ends, so going backward keeps the puffs in order.
    for (size_t i = bins->layer_first[layer + 1]; i-- > bins->layer_first[layer];) {
        visit_bins(bins, &bins->puffs[bins->by_layer[i]], layer, true);
    }
    return total;
}

static int block_at(const cml_occupancy *occupancy, int axis, float position) {
    return cml_slot_box_at(position - SLOT_MARGIN, SLOT_ALIGNMENT, occupancy->size[axis] - 1);
}

void cml_puff_bins_mark(const cml_puff_bins *bins, const cml_occupancy *occupancy) {
    for (const cml_puff *puff = bins->puffs; puff < bins->puffs + bins->puff_count; puff++) {
        const float reach = reach_of(bins, puff);
        int first[3];
        int last[3];
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = block_at(occupancy, axis, puff->centre[axis] - reach);
            last[axis] = block_at(occupancy, axis, puff->centre[axis] + reach);
        }
        const int width = last[0] - first[0] + 1;
        for (int z = first[2]; z <= last[2]; z++) {
            for (int y = first[1]; y <= last[1]; y++) {
                memset(&cml_occupancy_row(occupancy, y, z)[first[0]], 1, (size_t)width);
            }
        }
    }
}

cumulus_result cml_puff_bins_create(cml_hooks *hooks, const cml_puff_plan *plan,
                                    const cml_slot *slot, cml_puff_bins *bins) {
    *bins = (cml_puff_bins){.plan = *plan, .puff_count = cml_puffs_grow(plan, NULL, 0)};
    for (int axis = 0; axis < 3; axis++) {
        bins->size[axis] = (slot->size[axis] + PUFF_BIN_SIDE - 1) / PUFF_BIN_SIDE;
    }
    bins->first_count = (size_t)bins->size[0] * (size_t)bins->size[1] + 1;
    bins->puffs = cml_allocate(hooks, (bins->puff_count + 1) * sizeof *bins->puffs, PURPOSE);
    if (!bins->puffs) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    bins->first = cml_allocate(hooks, bins->first_count * sizeof *bins->first, PURPOSE);
    if (!bins->first) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    cml_puffs_grow(plan, bins->puffs, bins->puff_count);
    CML_TRY(list_by_layer(hooks, bins));

    bins->sorted_capacity = 1;
    for (int layer = 0; layer < bins->size[2]; layer++) {
        const size_t total = count_layer(bins, layer);
        bins->sorted_capacity = total > bins->sorted_capacity ? total : bins->sorted_capacity;
    }
    bins->sorted = cml_allocate(hooks, bins->sorted_capacity * sizeof *bins->sorted, PURPOSE);
    return bins->sorted ? CUMULUS_OK : CUMULUS_ERROR_OUT_OF_MEMORY;
}

void cml_puff_bins_destroy(cml_hooks *hooks, cml_puff_bins *bins) {
    cml_release(hooks, bins->sorted, bins->sorted_capacity * sizeof *bins->sorted);
    cml_release(hooks, bins->by_layer, by_layer_bytes(bins));
    cml_release(hooks, bins->first, bins->first_count * sizeof *bins->first);
    cml_release(hooks, bins->puffs, (bins->puff_count + 1) * sizeof *bins->puffs);
}
