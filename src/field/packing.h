// Places the weather's cascades in the atlas. The host's volumes keep their slots, but cascades are
// few, large and come and go together, so all are repacked when the atlas must change for them.
#ifndef CML_FIELD_PACKING_H
#define CML_FIELD_PACKING_H

#include "field/atlas.h"
#include "field/volume.h"

// A working list of the volumes that have content, with the slot planned for each.
typedef struct cml_packing {
    cumulus_volume *volumes[MAX_VOLUMES];
    cml_slot slots[MAX_VOLUMES];
    int count;
} cml_packing;

void cml_packing_append(cml_packing *packing, cumulus_volume *volume);

// Gives slots to new cascades, beside the listed volumes. On failure nothing changes but the list.
cumulus_result cml_packing_add(cml_packing *packing, cml_atlas *atlas, cml_gl *gl,
                               cumulus_volume *const *cascades, int count);

// Repacks the listed cascades if that frees a quarter of the atlas. Failure changes only the list.
cumulus_result cml_packing_tighten(cml_packing *packing, cml_atlas *atlas, cml_gl *gl);

#endif
