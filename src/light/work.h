// What one frame does to the light of one volume.
#ifndef CML_LIGHT_WORK_H
#define CML_LIGHT_WORK_H

#include "light/ledger.h"

// After each gather. A sweep of the solver is two dispatches, one for each colour.
enum { CML_ROUND_SWEEPS = 4 };

// Parts `from` up to `to` of a stage that is cut into `of`. All zero for none of it.
typedef struct cml_portion {
    int from, to, of;
} cml_portion;

#define CML_WHOLE ((cml_portion){0, 1, 1})

typedef struct cml_solve_work {
    bool has_source;
    int start; // a START_ of shaders/light/region_record.h
    int shift[2];
    int rounds;        // whole ones
    bool is_following; // a moving lamp, for which a shorter round is enough
    bool is_resting;   // it gets none from the budget either
    // Of a round that takes several frames. All the volumes of a set that have sweeps have the
    // same.
    cml_portion gather;
    cml_portion sweeps;
} cml_solve_work;

typedef struct cml_light_work {
    bool has_sweep;
    cml_portion depth;
    float to_sun[3]; // of its shadows
    cml_solve_work solves[CML_SET_COUNT];
} cml_light_work;

#endif
