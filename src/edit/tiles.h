// Which tiles of a slot must be rewritten: those that a plan touches, and those that the one before
// it did.
#ifndef CML_EDIT_TILES_H
#define CML_EDIT_TILES_H

#include "edit/plan.h"

// All zero when there are none.
typedef struct cml_tiles {
    int size[3];
    unsigned char *marks;
} cml_tiles;

cumulus_result cml_tiles_create(cml_hooks *hooks, const cml_slot *slot, cml_tiles *tiles);
void cml_tiles_destroy(cml_hooks *hooks, cml_tiles *tiles);

void cml_tiles_mark(cml_tiles *tiles, const cml_edit_plan *plan);
// Lists the marked tiles from `*next` on, as the kernel takes them, until `capacity` is full.
// Returns how many; after 0, the marks are those of the plan before.
int cml_tiles_take(cml_tiles *tiles, size_t *next, uint32_t *list, int capacity);

// Whether a segment, in the volume's cells, may pass through a marked tile.
bool cml_tiles_touch(const cml_tiles *tiles, cml_vector from, cml_vector to);

#endif
