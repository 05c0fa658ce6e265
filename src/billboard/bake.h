// Renders volumes, the host's or generated ones, into billboard pictures (impostors).
#ifndef CML_BILLBOARD_BAKE_H
#define CML_BILLBOARD_BAKE_H

#include "billboard/sets.h"
#include "field/field.h"

// Checks `bake` and replaces the set's pictures. Grown clouds are baked as they are at `time`.
cumulus_result cml_billboards_bake(cml_billboard_sets *sets, cml_gl *gl, cml_field *field,
                                   double time, const cumulus_billboards *set,
                                   const cumulus_billboard_bake *bake);

#endif
