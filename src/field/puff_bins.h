// Puffs sorted into the bins that they reach, one layer of bins at a time, so that a cell looks at
// a few dozen puffs and not at all of them.
#ifndef CML_FIELD_PUFF_BINS_H
#define CML_FIELD_PUFF_BINS_H

#include "field/layout.h"
#include "field/puffs.h"
#include "field/slot.h"

typedef struct cml_puff_bins {
    cml_puff_plan plan;
    cml_puff *puffs;
    size_t puff_count;
    int size[3]; // in bins
    // The indices of the puffs that reach a layer run from its entry to the next one's.
    size_t layer_first[CML_ATLAS_MAX_SIDE / PUFF_BIN_SIDE + 1];
    uint32_t *by_layer;
    // A bin's puffs in `sorted` run from its entry to the next one's.
    uint32_t *first;
    size_t first_count;
    cml_puff *sorted;
    size_t sorted_capacity; // enough for any layer
} cml_puff_bins;

// Grows the plan's puffs. Destroy the bins whether or not this fails.
cumulus_result cml_puff_bins_create(cml_hooks *hooks, const cml_puff_plan *plan,
                                    const cml_slot *slot, cml_puff_bins *bins);
void cml_puff_bins_destroy(cml_hooks *hooks, cml_puff_bins *bins);

// Fills `first` and `sorted`, and returns the length of `sorted`.
size_t cml_puff_bins_sort(cml_puff_bins *bins, int layer);

#endif
