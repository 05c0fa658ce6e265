#include "render/meter.h"

#include "gl/debug_group.h"

enum { STAGE_COUNT = CML_MARKS_PER_FRAME - 1 };

static const char *const STAGE_NAMES[STAGE_COUNT] = {"cumulus: light", "cumulus: march",
                                                     "cumulus: resolve", "cumulus: composite"};

static void collect(cml_meter *meter, const cml_gl *gl) {
    uint32_t frame = 0;
    double seconds[STAGE_COUNT];
    while (cml_timestamps_take(gl, &meter->timestamps, &frame, seconds)) {
        meter->stats = (cumulus_pass_stats){
            .frame = frame,
            .light_time = seconds[0],
            .march_time = seconds[1],
            .resolve_time = seconds[2],
            .composite_time = seconds[3],
        };
    }
}

static void enter_stage(cml_meter *meter, const cml_gl *gl) {
    if (meter->is_timing) {
        cml_timestamps_mark(gl, &meter->timestamps, meter->stage);
    }
    if (meter->is_waiting) {
        gl->call.Finish();
    }
    meter->is_in_group =
        meter->stage < STAGE_COUNT && cml_debug_group_push(gl, STAGE_NAMES[meter->stage]);
}

void cml_meter_begin(cml_meter *meter, const cml_gl *gl, uint32_t measure, uint32_t frame) {
    meter->is_waiting = measure == CUMULUS_MEASURE_WORK;
    if (meter->is_waiting) {
        gl->call.Finish();
    }
    collect(meter, gl);
    meter->is_timing =
        measure != CUMULUS_MEASURE_NOTHING && cml_timestamps_begin(gl, &meter->timestamps, frame);
    meter->stage = 0;
    enter_stage(meter, gl);
}

void cml_meter_advance(cml_meter *meter, const cml_gl *gl) {
    cml_debug_group_pop(gl, meter->is_in_group);
    meter->stage++;
    enter_stage(meter, gl);
    if (meter->is_waiting && meter->stage == STAGE_COUNT) {
        collect(meter, gl);
    }
}

void cml_meter_skip(cml_meter *meter, const cml_gl *gl) {
    while (meter->stage < STAGE_COUNT) {
        cml_meter_advance(meter, gl);
    }
}
