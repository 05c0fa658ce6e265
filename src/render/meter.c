#include "render/meter.h"

#include "gl/debug_group.h"

_Static_assert(CML_STAGE_COUNT + 1 == CML_MARKS_PER_FRAME, "a mark before and after each stage");

static const char *const STAGE_NAMES[CML_STAGE_COUNT] = {"cumulus: weather", "cumulus: light",
                                                         "cumulus: sky",     "cumulus: march",
                                                         "cumulus: resolve", "cumulus: composite"};

static void collect(cml_meter *meter, const cml_gl *gl) {
    uint32_t frame = 0;
    double seconds[CML_STAGE_COUNT];
    while (cml_timestamps_take(gl, &meter->timestamps, &frame, seconds)) {
        meter->stats = (cumulus_pass_stats){
            .frame = frame,
            .weather_time = seconds[CML_STAGE_WEATHER],
            .sky_time = seconds[CML_STAGE_SKY],
            .light_time = seconds[CML_STAGE_LIGHT],
            .march_time = seconds[CML_STAGE_MARCH],
            .resolve_time = seconds[CML_STAGE_RESOLVE],
            .composite_time = seconds[CML_STAGE_COMPOSITE],
        };
    }
}

static void enter_stage(cml_meter *meter, const cml_gl *gl) {
    if (meter->is_timing) {
        cml_timestamps_mark(gl, &meter->timestamps, (int)meter->stage);
    }
    if (meter->is_waiting) {
        cml_gl_finish(gl);
    }
    meter->is_in_group =
        meter->stage < CML_STAGE_COUNT && cml_debug_group_push(gl, STAGE_NAMES[meter->stage]);
}

void cml_meter_begin(cml_meter *meter, const cml_gl *gl, uint32_t measure, uint32_t frame) {
    meter->is_waiting = measure == CUMULUS_MEASURE_WORK;
    if (meter->is_waiting) {
        cml_gl_finish(gl);
    }
    collect(meter, gl);
    meter->is_timing =
        measure != CUMULUS_MEASURE_NOTHING && cml_timestamps_begin(gl, &meter->timestamps, frame);
    meter->stage = 0;
    enter_stage(meter, gl);
}

static void advance(cml_meter *meter, const cml_gl *gl) {
    cml_debug_group_pop(gl, meter->is_in_group);
    meter->stage++;
    enter_stage(meter, gl);
    if (meter->is_waiting && meter->stage == CML_STAGE_COUNT) {
        collect(meter, gl);
    }
}

void cml_meter_advance_to(cml_meter *meter, const cml_gl *gl, cml_stage stage) {
    while (meter->stage < (unsigned)stage) {
        advance(meter, gl);
    }
}
