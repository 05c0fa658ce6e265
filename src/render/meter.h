// The stages of a frame: their names for frame debuggers, and their times for the host.
#ifndef CML_RENDER_METER_H
#define CML_RENDER_METER_H

#include "gl/timestamps.h"

#include <cumulus/pass.h>

// All zero before the first frame.
typedef struct cml_meter {
    cml_timestamps timestamps;
    cumulus_pass_stats stats;
    bool is_timing;
    bool is_waiting;
    bool is_in_group;
    int stage;
} cml_meter;

// Starts the first stage. `measure` is a cumulus_measure.
void cml_meter_begin(cml_meter *meter, const cml_gl *gl, uint32_t measure, uint32_t frame);
// Ends a stage and starts the next, if there is one: light, march, resolve, composite.
void cml_meter_advance(cml_meter *meter, const cml_gl *gl);
// Ends the stages of a frame that has nothing to draw.
void cml_meter_skip(cml_meter *meter, const cml_gl *gl);

#endif
