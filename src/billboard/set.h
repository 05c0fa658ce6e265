// One set of billboards: what the host gave, and where the wind has carried it.
#ifndef CML_BILLBOARD_SET_H
#define CML_BILLBOARD_SET_H

#include "core/matrix.h"

#include <cumulus/billboard.h>

typedef struct cml_billboard {
    cml_vector position; // of its base in the world, before the set's drift
    float width;
    float stretch;
    float range;
    float opacity;
    // Its picture is this far through the atlas, from 0 up to 1, and then `picture` further on.
    float rank;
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
    cml_vector wind;  // in the world, and level
    cml_vector drift; // at `drift_time`
    double drift_time;
};

cml_vector cml_billboards_drift_at(const cumulus_billboards *set, double time);

// Changes the set's velocity, and not its place at that time.
void cml_billboards_blow(cumulus_billboards *set, cml_vector wind, double time);

#endif
