// One set of billboards: what the host gave, and where the wind has carried it. They repeat across
// a plane, so in a centred world their positions and winds are on the map around the anchor.
#ifndef CML_BILLBOARD_SET_H
#define CML_BILLBOARD_SET_H

#include "core/matrix.h"

#include <cumulus/billboard.h>

typedef struct cml_billboard {
    cml_vector position; // of its base, before the set's drift
    float width;
    float stretch;
    float range;
    float opacity;
    // Its picture's index is picture_fraction * count + picture, modulo the atlas's count.
    float picture_fraction;
    uint32_t picture;
    bool is_mirrored;
} cml_billboard;

struct cumulus_billboards {
    cumulus_context *context;
    cumulus_billboards_desc desc;
    int id; // below CUMULUS_MAX_BILLBOARD_SETS, and fixed for life
    cml_billboard *billboards;
    int count;
    int capacity;
    cml_vector wind;  // horizontal
    cml_vector drift; // how far the wind had carried the set at `drift_time`
    double drift_time;
};

static inline cml_vector cml_billboards_drift_at(const cumulus_billboards *set, double time) {
    return cml_vector_moved(set->drift, set->wind, time - set->drift_time);
}

#endif
