// A uniform grid over the puffs, so that a cell tests a few dozen and not all of them. To bound
// memory, it is built by a counting sort for one z layer of bins at a time.
#ifndef CML_FIELD_PUFF_BINS_H
#define CML_FIELD_PUFF_BINS_H

#include "field/occupancy.h"
#include "field/puffs.h"

typedef struct cml_puff_bins {
    cml_puff_plan plan;
    cml_puff *puffs;
    size_t puff_count;
    int size[3]; // in bins
    // Layer z's puffs are listed in `by_layer`, from layer_first[z] to layer_first[z + 1].
    size_t layer_first[CML_ATLAS_MAX_SIDE / PUFF_BIN_SIDE + 1];
    uint32_t *by_layer;
    // Likewise, the current layer's bin i has the puffs in `sorted` from first[i] to first[i + 1].
    uint32_t *first;
    size_t first_count;
    cml_puff *sorted;
    size_t sorted_capacity; // enough for any layer
} cml_puff_bins;

// Generates the plan's puffs. The bins must be destroyed even if this fails.
cumulus_result cml_puff_bins_create(cml_hooks *hooks, const cml_puff_plan *plan,
                                    const cml_slot *slot, cml_puff_bins *bins);
void cml_puff_bins_destroy(cml_hooks *hooks, cml_puff_bins *bins);

// Marks the blocks that any puff can reach.
void cml_puff_bins_mark(const cml_puff_bins *bins, const cml_occupancy *occupancy);

// Fills `first` and `sorted`, and returns the length of `sorted`.
size_t cml_puff_bins_sort(cml_puff_bins *bins, int layer);

#endif
