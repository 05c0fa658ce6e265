// Searches for a size of the atlases that holds all volumes within CML_MOST_EXCESS. It calls no GL.
#ifndef CML_FIELD_PACKING_H
#define CML_FIELD_PACKING_H

#include "field/guillotine.h"

// Whole volumes and parts. Cutting them may double their number.
enum { CML_MAX_ITEMS = CML_MAX_PIECES / 2 };

// Scratch for a search.
typedef struct cml_packing {
    cml_piece items[CML_MAX_ITEMS];
    cml_guillotine guillotine;
} cml_packing;

// Whole volumes with one kind of profile are the fastest to draw, so that is tried first, and cuts
// last. Cascades are never cut. If nothing is within the bound, the smallest is taken. Returns
// false if the largest atlases are too small.
bool cml_packing_plan(cml_packing *packing, const cml_claims *claims, cml_arrangement *plan);

// Enlarges a plan to leave room for more volumes like `claim`, where the bound allows. Adding many
// then copies each only a few times.
void cml_packing_add_slack(const cml_claims *claims, const cml_claim *claim, cml_arrangement *plan);

#endif
