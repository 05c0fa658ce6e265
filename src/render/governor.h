// Holds a pass to its time budget: first by longer steps, and then by fewer rays. The budget for
// deferred work shrinks in step. It makes no GL call.
#ifndef CML_RENDER_GOVERNOR_H
#define CML_RENDER_GOVERNOR_H

#include <stdint.h>

// More frames than a measurement can be late by.
enum { CML_GOVERNED_FRAMES = 16, CML_WIDEST_BLOCK = 4 };

typedef struct cml_effort {
    int block_side;
    float step_factor; // on the quality's own steps
} cml_effort;

// What one frame took, in seconds.
typedef struct cml_frame_times {
    uint32_t frame; // 0 for none
    double march;
    double rest;
} cml_frame_times;

// All zero at the start.
typedef struct cml_governor {
    cml_effort now;
    double budget_scale;                  // for the scheduler's budget
    cml_effort past[CML_GOVERNED_FRAMES]; // by frame
    cml_frame_times mean; // as if with a ray for each pixel, and the quality's own steps
    int wanted_frames;    // for which fewer rays have been wanted; negative if more rays have
} cml_governor;

// Chooses the effort for a frame, from the latest one that has been measured. The greatest effort,
// and that for a budget of 0, is `finest_side` with the quality's own steps.
void cml_governor_choose(cml_governor *governor, uint32_t frame, double budget, int finest_side,
                         cml_frame_times latest);

#endif
