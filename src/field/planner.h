// Decides when volumes move in the atlases, and where to. It calls no GL.
#ifndef CML_FIELD_PLANNER_H
#define CML_FIELD_PLANNER_H

#include "field/packing.h"

typedef struct cml_planner {
    cml_claims claims; // the caller lists every volume here before each call
    cml_arrangement plan;
    cml_packing packing;
} cml_planner;

typedef enum cml_admission {
    CML_IN_PLACE, // the plan keeps the atlases, and the other volumes' places
    CML_REPACKED,
    CML_NO_ROOM
} cml_admission;

// Plans space for the last `count` claims, in place of any that they have `now`.
cml_admission cml_planner_admit(cml_planner *planner, const cml_arrangement *now, int count);

// Plans to give back the space of volumes that have gone. Returns whether that is worth a copy.
bool cml_planner_trim(cml_planner *planner, const cml_arrangement *now);

#endif
