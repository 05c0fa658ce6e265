// The light's work that can wait: shadows that a slow sun or drifting cloud has left behind, and
// the solver's later rounds. Each kind takes a batch of volumes through its stages, as many steps
// in a frame as the scheduler admits.
#ifndef CML_LIGHT_DEFERRED_H
#define CML_LIGHT_DEFERRED_H

#include "light/plan.h"
#include "schedule/scheduler.h"

// All zero at first.
typedef struct cml_light_batches {
    struct cml_light_batch {
        int stage;
        int part, parts; // of that stage: the next one, and how many there are
    } batches[CML_BATCH_COUNT];
    cml_vector to_sun; // of the pass before
} cml_light_batches;

// Charges the scheduler for the shadows in a plan that has begun, and adds this frame's steps.
void cml_light_plan_deferred(const cml_light_plan *plan, cml_light_batches *state,
                             cml_scheduler *scheduler);

#endif
