// A source of pictures: volumes, the host's or generated ones.
#ifndef CML_BILLBOARD_BAKE_H
#define CML_BILLBOARD_BAKE_H

#include "billboard/sets.h"
#include "field/field.h"

// Checks the bake, and makes the pictures of that set, with grown clouds as they are at `time`.
cumulus_result cml_billboards_bake(cml_billboard_sets *sets, cml_gl *gl, cml_field *field,
                                   double time, const cumulus_billboards *set,
                                   const cumulus_billboard_bake *bake);

#endif
