// Generates a layer of billboards at random positions, from a seed.
#ifndef CML_BILLBOARD_SCATTER_H
#define CML_BILLBOARD_SCATTER_H

#include "billboard/set.h"
#include "core/hooks.h"

// Checks every field but `count`, whose limit depends on the other sets.
cumulus_result cml_scatter_check(cml_hooks *hooks, const cumulus_billboard_scatter *scatter);

// Fills `scatter->count` billboards.
void cml_scatter(const cumulus_billboard_scatter *scatter, cml_billboard *billboards);

#endif
