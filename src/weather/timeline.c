#include "weather/timeline.h"

#include "core/check.h"
#include "weather/cache.h"
#include "weather/roster.h"

#include <stdio.h>

_Static_assert(CUMULUS_MAX_STAGES == CML_MAX_TIMED_LAYERS * CML_MAX_LAYER_STAGES,
               "a timeline has room for every stage of every layer");

// Beyond what frames and changes at their own limits can lead to.
static const double LATEST_TIME_S = 1e13;
static const double GREATEST_OFFSET_M = 1e18;

typedef struct ranged_value {
    const char *field;
    double value, least, most;
} ranged_value;

static cumulus_result check_values(cml_hooks *hooks, const char *name, const ranged_value *values,
                                   size_t count) {
    for (const ranged_value *it = values; it < values + count; it++) {
        if (!(it->value >= it->least && it->value <= it->most)) {
            char field[96];
            (void)snprintf(field, sizeof field, "%s.%s", name, it->field);
            CML_TRY(cml_check_range(hooks, field, it->value, it->least, it->most));
        }
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_settings(cml_hooks *hooks, const cumulus_layer *layer) {
#define RANGE(field, least, most) {#field, layer->field, least, most},
    const ranged_value values[] = {CML_FOR_EASED_SETTINGS(RANGE)};
#undef RANGE
    return check_values(hooks, "cumulus_layer", values, CML_COUNT(values));
}

static cumulus_result check_stage(cml_hooks *hooks, const cumulus_layer_stage *stage, int index) {
    char name[32];
    (void)snprintf(name, sizeof name, "stages[%d]", index);
#define RANGE(field, least, most) \
    { #field, stage->field, least, most }
#define WITHIN(field, bound) RANGE(field, -(bound), bound)
    const ranged_value values[] = {
        RANGE(type, 0, CML_LAST_CLOUD_TYPE),
        RANGE(is_former, 0, 1),
        RANGE(ordinal, 0, stage->is_former ? CUMULUS_MAX_LAYERS - 1 : 0),
        WITHIN(until, LATEST_TIME_S),
        WITHIN(start_time, LATEST_TIME_S),
        RANGE(duration, 0, CML_LONGEST_CHANGE_S),
        WITHIN(wind[0], CML_GREATEST_WIND),
        WITHIN(wind[1], CML_GREATEST_WIND),
        WITHIN(wind[2], CML_GREATEST_WIND),
        WITHIN(offset[0], GREATEST_OFFSET_M),
        WITHIN(offset[1], GREATEST_OFFSET_M),
        WITHIN(offset[2], GREATEST_OFFSET_M),
        WITHIN(offset_time, LATEST_TIME_S),
        WITHIN(calm_angle, CML_HALF_TURN),
        WITHIN(turn, CML_HALF_TURN),
        WITHIN(turn_start, LATEST_TIME_S),
        RANGE(turn_duration, 0, CML_LONGEST_CHANGE_S),
        RANGE(turn_pace, 0, CML_GREATEST_PACE),
    };
// NOLINTBEGIN(bugprone-macro-parentheses): `field` is part of a member's name.
#define EASING(field, least, most)                                                    \
    {#field, stage->field.from, least, most}, {#field, stage->field.to, least, most}, \
        RANGE(field.pace, 0, CML_GREATEST_PACE),
    // NOLINTEND(bugprone-macro-parentheses)
    const ranged_value easings[] = {CML_FOR_EASED_SETTINGS(EASING)};
#undef EASING
#undef WITHIN
#undef RANGE
    CML_TRY(check_values(hooks, name, values, CML_COUNT(values)));
    return check_values(hooks, name, easings, CML_COUNT(easings));
}

static void list_former_stages(const cml_layer *layer, cml_timeline *timeline) {
    const cml_course *course = &layer->course;
    for (int i = 0; i < course->count - !course->is_leaving; i++) {
        cumulus_layer_stage *listed = &timeline->stages[timeline->count++];
        *listed = course->stages[i];
        listed->is_former = 1;
        listed->ordinal = (uint32_t)layer->ordinal;
    }
}

// A layer that has left for good waits only for the next frame to drop it.
static bool is_listed(const cml_layer *layer) {
    return layer && !cml_layer_is_dissolved(layer, -INFINITY);
}

void cml_timeline_get(const cumulus_weather *weather, cml_timeline *timeline) {
    timeline->count = 0;
    for (int i = 0; i < weather->asked_count; i++) {
        const cml_course *course = &cml_roster_asked(weather, i)->course;
        timeline->stages[timeline->count++] = course->stages[course->count - 1];
    }
    // By type and ordinal, so that the list does not depend on the order in which layers came.
    for (uint32_t type = 0; type <= CML_LAST_CLOUD_TYPE; type++) {
        for (int ordinal = 0; ordinal < CUMULUS_MAX_LAYERS; ordinal++) {
            const cml_layer *layer = cml_roster_find(weather, type, ordinal);
            if (is_listed(layer)) {
                list_former_stages(layer, timeline);
            }
        }
    }
}

// A timeline's stages by layer: first the layers that are asked for, and then those that leave.
typedef struct sorted_stages {
    cml_course courses[CML_MAX_TIMED_LAYERS];
    cumulus_layer targets[CML_MAX_TIMED_LAYERS];
    int ordinals[CML_MAX_TIMED_LAYERS];
    int count;
} sorted_stages;

static cumulus_result add_asked(cml_hooks *hooks, sorted_stages *sorted,
                                const cumulus_layer_stage *stage) {
    CML_TRY(cml_check_count(hooks, "the count of stages that are not former",
                            (uint64_t)sorted->count + 1, 0, CUMULUS_MAX_LAYERS));
    const int index = sorted->count++;
    sorted->targets[index] = cml_stage_target(stage);
    sorted->ordinals[index] = cml_ordinal_of(sorted->targets, index);
    sorted->courses[index] = (cml_course){.stages = {*stage}, .count = 1, .is_scheduled = true};
    return CUMULUS_OK;
}

static cumulus_result add_former(cml_hooks *hooks, sorted_stages *sorted,
                                 const cumulus_layer_stage *stage) {
    int index = 0;
    while (index < sorted->count && (sorted->targets[index].type != stage->type ||
                                     sorted->ordinals[index] != (int)stage->ordinal)) {
        index++;
    }
    if (index == sorted->count) {
        CML_TRY(cml_check_count(hooks, "the count of layers that the stages belong to",
                                (uint64_t)++sorted->count, 0, CML_MAX_TIMED_LAYERS));
        sorted->targets[index] = cml_stage_target(stage);
        sorted->ordinals[index] = (int)stage->ordinal;
        sorted->courses[index] = (cml_course){.is_scheduled = true, .is_leaving = true};
    }
    cml_course *course = &sorted->courses[index];
    CML_TRY(cml_check_count(hooks, "the count of one layer's stages", (uint64_t)course->count + 1,
                            0, CML_MAX_LAYER_STAGES));
    cumulus_layer_stage *added = &course->stages[course->count++];
    if (!course->is_leaving) {
        *added = added[-1];
        added--;
    }
    *added = *stage;
    added->is_former = added->ordinal = 0;
    return CUMULUS_OK;
}

static cumulus_result check_course(cml_hooks *hooks, const cml_course *course) {
    const cumulus_layer_stage *stages = course->stages;
    for (int i = 1; i < course->count - 1; i++) {
        if (stages[i].until < stages[i - 1].until) {
            return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                            "a layer's stages are out of order: one that lasts until %g s follows "
                            "one that lasts until %g s",
                            stages[i].until, stages[i - 1].until);
        }
    }
    if (course->is_leaving && stages[course->count - 1].coverage.to != 0.0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "a layer that has only former stages ends with a coverage of %g; it must "
                        "dissolve to 0",
                        stages[course->count - 1].coverage.to);
    }
    return CUMULUS_OK;
}

static cumulus_result sort_stages(cml_hooks *hooks, const cml_timeline *timeline,
                                  sorted_stages *sorted) {
    sorted->count = 0;
    for (int i = 0; i < timeline->count; i++) {
        CML_TRY(check_stage(hooks, &timeline->stages[i], i));
        if (!timeline->stages[i].is_former) {
            CML_TRY(add_asked(hooks, sorted, &timeline->stages[i]));
        }
    }
    for (int i = 0; i < timeline->count; i++) {
        if (timeline->stages[i].is_former) {
            CML_TRY(add_former(hooks, sorted, &timeline->stages[i]));
        }
    }
    for (int i = 0; i < sorted->count; i++) {
        CML_TRY(check_course(hooks, &sorted->courses[i]));
    }
    return CUMULUS_OK;
}

// A layer that is where it was keeps its cascades, so that a host may import the state often.
static void replace_course(cumulus_weather *weather, cml_layer *layer, const cml_course *course,
                           uint32_t weather_seed) {
    const double time = weather->moment.time;
    const cml_vector offset = cml_layer_offset_at(layer, time);
    const uint32_t seed = cml_layer_seed(weather_seed, layer->to.type, layer->ordinal);
    layer->course = *course;
    if (seed != layer->seed ||
        cml_vector_distance(offset, cml_layer_offset_at(layer, time)) > layer->kind->form.cell_m) {
        layer->seed = seed;
        layer->is_shown = false;
        cml_cache_invalidate(weather, layer);
    }
}

cumulus_result cml_timeline_set(cumulus_weather *weather, cml_field *field, cml_gl *gl,
                                const cml_timeline *timeline, uint32_t seed) {
    sorted_stages sorted;
    CML_TRY(sort_stages(gl->hooks, timeline, &sorted));
    cml_intake intake = {0};
    cumulus_result result = CUMULUS_OK;
    for (int i = 0; result == CUMULUS_OK && i < sorted.count; i++) {
        result =
            cml_intake_add(&intake, weather, gl->hooks, &sorted.targets[i], sorted.ordinals[i]);
    }
    CML_TRY(cml_intake_prepare(&intake, weather, field, gl, result));

    for (int i = cml_roster_count(weather) - 1; i >= 0; i--) {
        if (cml_intake_omits(&intake, cml_roster_at(weather, i))) {
            cml_roster_drop(weather, field, gl, true, cml_roster_at(weather, i));
        }
    }
    cml_intake_admit(&intake, weather, field, gl, weather->moment.time);
    for (int i = 0; i < sorted.count; i++) {
        replace_course(weather, intake.layers[i], &sorted.courses[i], seed);
    }
    cml_layer *storms = cml_roster_storms(weather);
    if (storms) {
        replace_course(weather, storms, &storms->course, seed);
    }
    weather->desc.seed = seed;
    cml_cache_shrink(weather, gl);
    field->drift_revision++;
    return CUMULUS_OK;
}
