#include "weather/layer.h"

#include <math.h>
#include <string.h>

// Rows and fibres take at least this long to turn with the wind, or far ones would sweep past.
static const double SHORTEST_TURN_S = 20.0;

enum { SEEDS_PER_TYPE = 8 };
_Static_assert(CUMULUS_MAX_LAYERS <= SEEDS_PER_TYPE, "each layer of a type has its own seed");

uint32_t cml_layer_seed(uint32_t weather_seed, uint32_t type, int ordinal) {
    return weather_seed * 2654435761U + type * SEEDS_PER_TYPE + (uint32_t)ordinal;
}

static cumulus_layer_stage unformed(const cumulus_layer *settings) {
    cumulus_layer clear = *settings;
    clear.coverage = 0.0F;
    return cml_stage_of(&clear);
}

cml_layer *cml_layer_create(cml_hooks *hooks, uint32_t weather_seed, const cml_wind_frame *frame,
                            const cumulus_layer *settings, int ordinal) {
    cml_layer *made = cml_allocate(hooks, sizeof *made, "a layer of weather");
    if (!made) {
        return NULL;
    }
    made->kind = cml_cloud_kind_of(settings->type);
    made->ordinal = ordinal;
    made->seed = cml_layer_seed(weather_seed, settings->type, ordinal);
    made->course = (cml_course){.stages = {unformed(settings)}, .count = 1};
    made->wind_frame = *frame;
    cml_layer_advance(made, 0.0);
    return made;
}

void cml_layer_destroy(cml_layer *layer, cml_gl *gl, bool has_gl) {
    cml_map_release(&layer->map, gl, has_gl);
    cml_release(gl->hooks, layer, sizeof *layer);
}

static int index_at(const cml_course *course, double time) {
    int index = 0;
    while (index + 1 < course->count && time >= course->stages[index].until) {
        index++;
    }
    return index;
}

static const cumulus_layer_stage *stage_at(const cml_layer *layer, double time) {
    return &layer->course.stages[index_at(&layer->course, time)];
}

cml_vector cml_layer_offset_at(const cml_layer *layer, double time) {
    return cml_stage_offset(stage_at(layer, time), &layer->wind_frame, time);
}

cml_matrix cml_layer_carriage(const cml_layer *layer, double time) {
    return cml_wind_carriage(&layer->wind_frame, cml_layer_offset_at(layer, time));
}

cml_vector cml_layer_offset(const cml_layer *layer) {
    return cml_stage_offset(stage_at(layer, INFINITY), &layer->wind_frame, 0.0);
}

// Puts one stage at `offset` at `time`, and moves the others so that they still meet it.
static void pin(cml_layer *layer, int index, cml_vector offset, double time) {
    cumulus_layer_stage *stages = layer->course.stages;
    const cml_wind_frame *frame = &layer->wind_frame;
    cml_stage_set_offset(&stages[index], offset, time);
    for (int i = index - 1; i >= 0; i--) {
        const double meeting = stages[i].until;
        cml_stage_set_offset(&stages[i], cml_stage_offset(&stages[i + 1], frame, meeting), meeting);
    }
    for (int i = index + 1; i < layer->course.count; i++) {
        const double meeting = stages[i - 1].until;
        cml_stage_set_offset(&stages[i], cml_stage_offset(&stages[i - 1], frame, meeting), meeting);
    }
}

bool cml_layer_set_offset(cml_layer *layer, cml_vector offset) {
    offset.at[1] = layer->wind_frame.is_on_globe ? offset.at[1] : 0.0;
    if (cml_vector_equals(offset, cml_layer_offset(layer))) {
        return false;
    }
    pin(layer, layer->course.count - 1, offset, 0.0);
    return true;
}

void cml_layer_set_radius(cml_layer *layer, double radius_m, double time) {
    const cml_vector offset =
        cml_vector_scaled(cml_layer_offset_at(layer, time), radius_m / layer->wind_frame.radius_m);
    layer->wind_frame.radius_m = radius_m;
    if (layer->is_shown) {
        pin(layer, index_at(&layer->course, time), offset, time);
    }
}

cumulus_layer cml_layer_settings_at(const cml_layer *layer, double time) {
    return cml_stage_settings(stage_at(layer, time), time);
}

double cml_layer_duration_at(const cml_layer *layer, double time) {
    const cumulus_layer_stage *stage = stage_at(layer, time);
    return cml_stage_is_over(stage, time) ? 0.0 : stage->duration;
}

bool cml_layer_is_dissolved(const cml_layer *layer, double time) {
    const cumulus_layer_stage *stage = stage_at(layer, time);
    return layer->course.is_leaving && stage == stage_at(layer, INFINITY) &&
           cml_stage_is_over(stage, time);
}

// It thins out where it is.
static cumulus_layer dissolved(const cumulus_layer_stage *stage, double time) {
    const bool is_dissolving = stage->coverage.to == 0.0 && time >= stage->start_time;
    cumulus_layer gone = is_dissolving ? cml_stage_target(stage) : cml_stage_settings(stage, time);
    gone.coverage = 0.0F;
    return gone;
}

// Returns as cml_layer_plan_change does.
static double append(cml_course *course, const cumulus_layer_stage *stage, double start) {
    double remembered_from = -INFINITY;
    course->stages[course->count - 1].until = start;
    if (course->count == CML_MAX_LAYER_STAGES) {
        remembered_from = course->stages[0].until;
        memmove(course->stages, course->stages + 1, (size_t)--course->count * sizeof *stage);
    }
    course->stages[course->count++] = *stage;
    return remembered_from;
}

double cml_layer_plan_change(const cml_layer *layer, const cumulus_layer *to, cml_timing timing,
                             bool has_begun, cml_course *course) {
    const double start = timing.start;
    *course = layer->course;
    course->is_scheduled = timing.is_scheduled;
    course->is_leaving = !to;
    course->count = 1 + index_at(course, start);
    cumulus_layer_stage *last = &course->stages[course->count - 1];
    last->until = 0.0;

    // It forms afresh, so that it makes no difference whether it had been dropped.
    const bool is_afresh = to && (timing.is_scheduled || layer->course.is_scheduled) &&
                           cml_layer_is_dissolved(layer, start);
    cumulus_layer_stage next = is_afresh ? unformed(to) : *last;
    const cumulus_layer target = to ? *to : dissolved(last, start);
    const double turn_s =
        has_begun || timing.is_scheduled ? fmax(timing.duration, SHORTEST_TURN_S) : 0.0;
    const bool has_eased = cml_stage_ease(&next, &target, start, timing.duration);
    const bool has_veered = cml_stage_blow(&next, &layer->wind_frame, target.wind, start, turn_s);
    if (!timing.is_scheduled) {
        cml_stage_settle(&next, start);
        course->stages[0] = next;
        course->count = 1;
        return -INFINITY;
    }
    // The last stage is kept if the next would not stand for it before the start.
    const bool is_empty = course->count > 1 && last[-1].until == start;
    if (!is_empty && (is_afresh || has_veered || (has_eased && cml_stage_has_begun(last, start)))) {
        return append(course, &next, start);
    }
    *last = next;
    return -INFINITY;
}

void cml_layer_follow_clock(cml_layer *layer, double last_time, double time, double margin) {
    cumulus_layer_stage *stage = layer->course.stages;
    if (layer->course.is_scheduled) {
        return;
    }
    if (time < stage->start_time - margin) {
        stage->start_time = time - fmax(last_time - stage->start_time, 0.0);
    }
    if (time < stage->turn_start - margin) {
        stage->turn_start = time - fmax(last_time - stage->turn_start, 0.0);
    }
}

bool cml_layer_advance(cml_layer *layer, double time) {
    if (!layer->course.is_scheduled) {
        cml_stage_settle(layer->course.stages, time);
    }
    const cumulus_layer_stage *stage = stage_at(layer, time);
    layer->now = cml_stage_settings(stage, time);
    layer->heading = cml_stage_heading(stage, time);
    layer->turning = cml_stage_turning(stage, time);
    layer->duration = cml_layer_duration_at(layer, time);
    layer->to = layer->duration > 0.0 ? cml_stage_target(stage) : layer->now;
    if (layer->storms) {
        cml_storms_describe(layer->storms, &layer->wind_frame, time, &layer->storm_records);
    }
    return layer->duration == 0.0;
}
