// The public calls on the weather's whole state: as stages, and as bytes.
#include "api/weather.h"

#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "weather/state_bytes.h"

static const cumulus_layer_stage DEFAULT_STAGE = {.type = CUMULUS_CLOUD_CUMULUS,
                                                  .coverage = {0.3F, 0.3F, 0},
                                                  .base = {1200, 1200, 0},
                                                  .thickness = {1500, 1500, 0},
                                                  .density = {1, 1, 0},
                                                  .size = {1.0, 1.0, 0.0},
                                                  .clustering = {0.5, 0.5, 0.0},
                                                  .raggedness = {0.5, 0.5, 0.0},
                                                  .shear = {0.25, 0.25, 0.0},
                                                  .wind = {8, 0, 0}};
static const cml_growable STAGE = CML_GROWABLE(cumulus_layer_stage, DEFAULT_STAGE, turn_pace);

void cumulus_layer_stage_init(cumulus_layer_stage *stage, size_t size) {
    cml_growable_init(&STAGE, stage, size);
}

size_t cumulus_weather_stage_count(const cumulus_weather *weather) {
    if (!weather) {
        return 0;
    }
    cml_timeline timeline;
    cml_timeline_get(weather, &timeline);
    return (size_t)timeline.count;
}

cumulus_result cumulus_weather_get_stage(const cumulus_weather *weather, size_t index,
                                         cumulus_layer_stage *stage) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &weather->context->hooks;
    cml_weather_catch_up(weather);
    cml_timeline timeline;
    cml_timeline_get(weather, &timeline);
    if (index >= (size_t)timeline.count) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the stage's index is %llu, but there are %d stages",
                        (unsigned long long)index, timeline.count);
    }
    cumulus_layer_stage *found = &timeline.stages[index];
    cml_weather_vector_to_host(weather, found->wind);
    cml_weather_vector_to_host(weather, found->offset);
    return cml_growable_write(hooks, &STAGE, found, stage);
}

// The timeline is in the world's axes. The storms have been checked.
static cumulus_result set_timeline(cumulus_weather *weather, const cml_timeline *timeline,
                                   const cml_storms *storms, uint32_t seed) {
    cumulus_context *context = weather->context;
    cml_field *field = &context->field;
    cml_gl *gl = &context->gl;
    CML_TRY(cml_gl_enter(gl));
    cml_weather_catch_up(weather);
    cumulus_result result = cml_weather_reserve_storms(weather, field, gl, storms);
    if (result == CUMULUS_OK) {
        result = cml_timeline_set(weather, field, gl, timeline, seed);
        const cml_storms kept = result == CUMULUS_OK ? *storms : weather->storms;
        cml_weather_place_storms(weather, field, gl, &kept);
    }
    cml_gl_leave(gl);
    CML_TRY(result);
    weather->asked_count = 0;
    for (int i = 0; i < timeline->count; i++) {
        if (!timeline->stages[i].is_former) {
            cumulus_layer *asked = &weather->asked[weather->asked_count++];
            *asked = cml_stage_target(&timeline->stages[i]);
            cml_weather_vector_to_host(weather, asked->wind);
        }
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_set_stages(cumulus_weather *weather,
                                          const cumulus_layer_stage *stages, size_t count) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &weather->context->hooks;
    CML_TRY(cml_check_count(hooks, "the count of stages", count, 0, CUMULUS_MAX_STAGES));
    if (count > 0 && !stages) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the array of stages is NULL, but the count is %d", (int)count);
    }
    cml_timeline timeline = {.count = (int)count};
    for (size_t i = 0; i < count; i++) {
        // The array's stride is the caller's struct_size, which was checked in the first element.
        const void *theirs =
            i == 0 ? (const void *)stages : (const char *)stages + i * stages->struct_size;
        CML_TRY(cml_growable_read(hooks, &STAGE, theirs, true, &timeline.stages[i]));
        cml_weather_vector_to_world(weather, timeline.stages[i].wind);
        cml_weather_vector_to_world(weather, timeline.stages[i].offset);
    }
    return set_timeline(weather, &timeline, &weather->storms, weather->desc.seed);
}

static void get_state(const cumulus_weather *weather, cml_weather_state *state) {
    const cml_space *space = &weather->context->space;
    state->seed = weather->desc.seed;
    state->is_on_globe = space->world != CUMULUS_WORLD_FLAT;
    state->evolution = weather->desc.evolution;
    state->variety = weather->desc.variety;
    state->freezing_level = weather->desc.freezing_level;
    state->storms = weather->storms;
    state->latitude = state->is_on_globe ? space->latitude : 0.0;
    state->longitude = state->is_on_globe ? space->longitude : 0.0;
    cml_weather_catch_up(weather);
    cml_timeline_get(weather, &state->timeline);
}

size_t cumulus_weather_export_size(const cumulus_weather *weather) {
    if (!weather) {
        return 0;
    }
    cml_weather_state state;
    get_state(weather, &state);
    return cml_state_bytes_size(&state);
}

cumulus_result cumulus_weather_export(const cumulus_weather *weather, void *bytes, size_t size) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &weather->context->hooks;
    CML_TRY(cml_check_output(hooks, "bytes", bytes));
    cml_weather_state state;
    get_state(weather, &state);
    if (size < cml_state_bytes_size(&state)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "size is %llu, but the weather's state takes %llu bytes",
                        (unsigned long long)size, (unsigned long long)cml_state_bytes_size(&state));
    }
    cml_state_bytes_write(&state, bytes);
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_import(cumulus_weather *weather, const void *bytes, size_t size) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &weather->context->hooks;
    if (!bytes) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "bytes is NULL");
    }
    cml_weather_state state = {0};
    CML_TRY(cml_state_bytes_read(hooks, bytes, size, &state));
    CML_TRY(cml_check_choice(hooks, "the state's kind of world", state.is_on_globe, 1));
    CML_TRY(cml_check_same_world(weather->context, "the weather's state", state.is_on_globe,
                                 state.latitude, state.longitude));
    cumulus_weather_desc desc = weather->desc;
    desc.seed = state.seed;
    desc.evolution = state.evolution;
    desc.variety = state.variety;
    desc.freezing_level = state.freezing_level;
    CML_TRY(cml_check_weather_desc(hooks, &desc));
    for (int i = 0; i < state.storms.count; i++) {
        CML_TRY(cml_storm_check(hooks, &state.storms.all[i], &weather->wind_frame));
    }
    CML_TRY(set_timeline(weather, &state.timeline, &state.storms, desc.seed));
    if (desc.evolution != weather->desc.evolution || desc.variety != weather->desc.variety) {
        cml_weather_invalidate(weather);
    }
    weather->desc = desc;
    return CUMULUS_OK;
}
