// What one pass does to the light of one volume.
#ifndef CML_LIGHT_WORK_H
#define CML_LIGHT_WORK_H

#include "light/invalidation.h"

// A round of the solver is one gather, and then this many red-black iterations of diffusion.
enum { CML_ROUND_ITERATIONS = 4 };

// Parts `from` up to `to` of a stage that is cut into `of`. All zero for none of it.
typedef struct cml_portion {
    int from, to, of;
} cml_portion;

#define CML_WHOLE ((cml_portion){0, 1, 1})

typedef struct cml_solve_work {
    bool has_source;
    int start; // a START_ of shaders/light/region_record.h
    int shift[2];
    int rounds;    // whole ones
    bool is_short; // its round follows a moving lamp, and needs fewer iterations
    // Of a deferred round. The volumes of a batch all have the same portions.
    cml_portion gather;
    cml_portion iterations;
} cml_solve_work;

typedef struct cml_light_work {
    bool has_own_depth;
    cml_portion sun_depth;
    float to_sun[3]; // of its shadows, in the eye's frame
    cml_solve_work solves[CML_SET_COUNT];
} cml_light_work;

#endif
