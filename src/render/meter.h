// The stages of a frame: their names for frame debuggers, and their times for the host.
#ifndef CML_RENDER_METER_H
#define CML_RENDER_METER_H

#include "gl/timestamps.h"

#include <cumulus/pass.h>

typedef enum cml_stage {
    CML_STAGE_WEATHER,
    CML_STAGE_LIGHT,
    CML_STAGE_SKY,
    CML_STAGE_MARCH,
    CML_STAGE_RESOLVE,
    CML_STAGE_COMPOSITE,
    CML_STAGE_COUNT
} cml_stage;

// All zero before the first frame.
typedef struct cml_meter {
    cml_timestamps timestamps;
    cumulus_pass_stats stats;
    bool is_timing;
    bool is_waiting;
    bool is_in_group;
    unsigned stage; // a cml_stage
} cml_meter;

// Starts the first stage. `measure` is a cumulus_measure.
void cml_meter_begin(cml_meter *meter, const cml_gl *gl, uint32_t measure, uint32_t frame);
// Ends the stages before `stage` and starts it. CML_STAGE_COUNT ends the frame.
void cml_meter_advance_to(cml_meter *meter, const cml_gl *gl, cml_stage stage);

#endif
