// The public calls on the weather and its layers.
#include "api/weather.h"

#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "weather/cache.h"
#include "weather/roster.h"
#include "weather/timeline.h"

#include <string.h>

static const cumulus_weather_desc DEFAULT_DESC = {.preset = CUMULUS_PRESET_FAIR,
                                                  .seed = 1,
                                                  .resolution = 384,
                                                  .evolution = 1.0,
                                                  .variety = 1.0,
                                                  .freezing_level = 3000.0};
static const cml_growable DESC = CML_GROWABLE(cumulus_weather_desc, DEFAULT_DESC, evolution);

static const cumulus_layer DEFAULT_LAYER = CML_LAYER(CUMULUS, 0.3F, 1200, 1500, 8);
static const cml_growable LAYER = CML_GROWABLE(cumulus_layer, DEFAULT_LAYER, wind);

static const cumulus_weather_change DEFAULT_CHANGE = {0};
static const cml_growable CHANGE = CML_GROWABLE(cumulus_weather_change, DEFAULT_CHANGE, duration);

// Anchors within this many radians of each other are the same: 6 mm on the Earth.
static const double SAME_ANCHOR = 1e-9;

void cumulus_weather_desc_init(cumulus_weather_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_layer_init(cumulus_layer *layer, size_t size) {
    cml_growable_init(&LAYER, layer, size);
}

void cumulus_weather_change_init(cumulus_weather_change *change, size_t size) {
    cml_growable_init(&CHANGE, change, size);
}

void cml_weather_catch_up(const cumulus_weather *weather) {
    cumulus_context *context = weather->context;
    const cml_site site = cml_context_site(context, (cml_vector){{0}});
    if (context->weather) {
        cml_weather_locate(context->weather, &site);
    }
}

cumulus_result cml_check_same_world(cumulus_context *context, const char *source, bool is_on_globe,
                                    double latitude, double longitude) {
    const cml_space *ours = &context->space;
    if (is_on_globe != (ours->world != CUMULUS_WORLD_FLAT)) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s is of %s, but this context has %s", source,
                        is_on_globe ? "a globe" : "a flat world",
                        is_on_globe ? "a flat world" : "a globe");
    }
    const double apart =
        hypot(latitude - ours->latitude, remainder(longitude - ours->longitude, 2 * CML_HALF_TURN));
    if (is_on_globe && !(apart <= SAME_ANCHOR)) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s has its anchor at latitude %.10g and longitude %.10g, but this context "
                        "at %.10g and %.10g (radians)",
                        source, latitude, longitude, ours->latitude, ours->longitude);
    }
    return CUMULUS_OK;
}

// Each axis becomes one other, so that a bad value stays in its own.
static void reorient(cml_matrix rotation, double vector[3]) {
    const cml_vector given = {{vector[0], vector[1], vector[2]}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            if (rotation.at[row][column] != 0.0) {
                vector[row] = rotation.at[row][column] * given.at[column] + 0.0; // never -0
            }
        }
    }
}

void cml_weather_vector_to_world(const cumulus_weather *weather, double vector[3]) {
    reorient(weather->context->space.world_from_axes, vector);
}

void cml_weather_vector_to_host(const cumulus_weather *weather, double vector[3]) {
    reorient(cml_affine_inverse(weather->context->space.world_from_axes), vector);
}

cumulus_result cumulus_layer_set_type(cumulus_layer *layer, uint32_t type) {
    cml_hooks silent = {0};
    CML_TRY(cml_check_choice(&silent, "type", type, CML_LAST_CLOUD_TYPE));
    cumulus_layer known;
    CML_TRY(cml_growable_read(&silent, &LAYER, layer, true, &known));
    const cumulus_layer *usual = &cml_cloud_kind_of(type)->usual;
    known.type = type;
    known.coverage = usual->coverage;
    known.base = usual->base;
    known.thickness = usual->thickness;
    memcpy(known.wind, usual->wind, sizeof known.wind);
    return cml_growable_write(&silent, &LAYER, &known, layer);
}

static cumulus_result read_layer(cml_hooks *hooks, const void *theirs, cumulus_layer *layer) {
    CML_TRY(cml_growable_read(hooks, &LAYER, theirs, true, layer));
    CML_TRY(cml_check_choice(hooks, "cumulus_layer.type", layer->type, CML_LAST_CLOUD_TYPE));
    CML_TRY(cml_check_settings(hooks, layer));
    return cml_check_doubles(hooks, "cumulus_layer.wind", layer->wind, 3, -CML_GREATEST_WIND,
                             CML_GREATEST_WIND);
}

// The layers are checked, and in the host's axes.
static cumulus_result change_to(cumulus_weather *weather, const cumulus_layer *layers, int count,
                                cml_timing timing) {
    cumulus_context *context = weather->context;
    CML_TRY(cml_check_range(&context->hooks, "the change's duration", timing.duration, 0,
                            CML_LONGEST_CHANGE_S));
    cumulus_layer in_world[CUMULUS_MAX_LAYERS];
    for (int i = 0; i < count; i++) {
        in_world[i] = layers[i];
        cml_weather_vector_to_world(weather, in_world[i].wind);
    }
    CML_TRY(cml_gl_enter(&context->gl));
    cml_weather_catch_up(weather);
    const cumulus_result result =
        cml_weather_change(weather, &context->field, &context->gl, in_world, count, timing);
    cml_gl_leave(&context->gl);
    if (result == CUMULUS_OK) {
        memcpy(weather->asked, layers, (size_t)count * sizeof *layers);
        weather->asked_count = count;
    }
    return result;
}

static cumulus_result change_layers(cumulus_weather *weather, const cumulus_layer *layers,
                                    size_t count, cml_timing timing) {
    cml_hooks *hooks = &weather->context->hooks;
    CML_TRY(cml_check_count(hooks, "the count of layers", count, 0, CUMULUS_MAX_LAYERS));
    if (count > 0 && !layers) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the array of layers is NULL, but the count is %d", (int)count);
    }
    cumulus_layer known[CUMULUS_MAX_LAYERS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        // The array's stride is the caller's struct_size, which was checked in the first element.
        const void *theirs =
            i == 0 ? (const void *)layers : (const char *)layers + i * layers->struct_size;
        CML_TRY(read_layer(hooks, theirs, &known[i]));
    }
    return change_to(weather, known, (int)count, timing);
}

static cumulus_result change_preset(cumulus_weather *weather, uint32_t preset, cml_timing timing) {
    CML_TRY(cml_check_choice(&weather->context->hooks, "the preset", preset, CML_LAST_PRESET));
    // Presets blow east, which is the same in either choice of axes.
    cumulus_layer layers[CUMULUS_MAX_LAYERS] = {{0}};
    const int count = cml_preset_layers(preset, layers);
    return change_to(weather, layers, count, timing);
}

cumulus_result cumulus_weather_set_layers(cumulus_weather *weather, const cumulus_layer *layers,
                                          size_t count, double duration) {
    return weather ? change_layers(weather, layers, count, (cml_timing){.duration = duration})
                   : CUMULUS_ERROR_NULL_HANDLE;
}

cumulus_result cumulus_weather_set_preset(cumulus_weather *weather, uint32_t preset,
                                          double duration) {
    return weather ? change_preset(weather, preset, (cml_timing){.duration = duration})
                   : CUMULUS_ERROR_NULL_HANDLE;
}

static cumulus_result read_change(cumulus_weather *weather, const cumulus_weather_change *theirs,
                                  cml_timing *timing) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_hooks *hooks = &weather->context->hooks;
    cumulus_weather_change change;
    CML_TRY(cml_growable_read(hooks, &CHANGE, theirs, true, &change));
    if (change.reserved != 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_UNSUPPORTED,
                        "cumulus_weather_change.reserved is %u; this release knows only 0",
                        (unsigned)change.reserved);
    }
    *timing = (cml_timing){change.start_time, change.duration, true};
    return cml_check_range(hooks, "cumulus_weather_change.start_time", change.start_time, -1e12,
                           1e12);
}

cumulus_result cumulus_weather_schedule_layers(cumulus_weather *weather,
                                               const cumulus_layer *layers, size_t count,
                                               const cumulus_weather_change *change) {
    cml_timing timing;
    CML_TRY(read_change(weather, change, &timing));
    return change_layers(weather, layers, count, timing);
}

cumulus_result cumulus_weather_schedule_preset(cumulus_weather *weather, uint32_t preset,
                                               const cumulus_weather_change *change) {
    cml_timing timing;
    CML_TRY(read_change(weather, change, &timing));
    return change_preset(weather, preset, timing);
}

size_t cumulus_weather_layer_count(const cumulus_weather *weather) {
    return weather ? (size_t)weather->asked_count : 0;
}

cumulus_result cml_check_layer_index(const cumulus_weather *weather, size_t index) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (index >= (size_t)weather->asked_count) {
        return CML_FAIL(&weather->context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the layer's index is %llu, but there are %d layers",
                        (unsigned long long)index, weather->asked_count);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_get_layer(const cumulus_weather *weather, size_t index,
                                         cumulus_layer *layer) {
    CML_TRY(cml_check_layer_index(weather, index));
    return cml_growable_write(&weather->context->hooks, &LAYER, &weather->asked[index], layer);
}

cumulus_result cumulus_weather_get_layer_at(const cumulus_weather *weather, size_t index,
                                            double time, cumulus_layer *layer) {
    CML_TRY(cml_check_layer_index(weather, index));
    cml_hooks *hooks = &weather->context->hooks;
    CML_TRY(cml_check_range(hooks, "time", time, -1e12, 1e12));
    cumulus_layer found = cml_layer_settings_at(cml_roster_asked(weather, (int)index), time);
    cml_weather_vector_to_host(weather, found.wind);
    return cml_growable_write(hooks, &LAYER, &found, layer);
}

cumulus_result cumulus_weather_get_offset(const cumulus_weather *weather, size_t index,
                                          double offset[3]) {
    CML_TRY(cml_check_layer_index(weather, index));
    CML_TRY(cml_check_output(&weather->context->hooks, "offset", offset));
    cml_weather_catch_up(weather);
    const cml_vector found = cml_layer_offset(cml_roster_asked(weather, (int)index));
    memcpy(offset, found.at, sizeof found.at);
    cml_weather_vector_to_host(weather, offset);
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_set_offset(cumulus_weather *weather, size_t index,
                                          const double offset[3]) {
    CML_TRY(cml_check_layer_index(weather, index));
    cumulus_context *context = weather->context;
    if (!offset) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the offset is NULL");
    }
    CML_TRY(cml_check_doubles(&context->hooks, "offset", offset, 3, -1e15, 1e15));
    cml_vector given = {{offset[0], offset[1], offset[2]}};
    cml_weather_vector_to_world(weather, given.at);
    cml_weather_catch_up(weather);
    cml_layer *layer = cml_roster_asked(weather, (int)index);
    if (cml_layer_set_offset(layer, given)) {
        cml_cache_invalidate(weather, layer);
        context->field.drift_revision++;
    }
    return CUMULUS_OK;
}

cumulus_result cml_check_weather_desc(cml_hooks *hooks, const cumulus_weather_desc *desc) {
    CML_TRY(cml_check_choice(hooks, "cumulus_weather_desc.preset", desc->preset, CML_LAST_PRESET));
    CML_TRY(cml_check_count(hooks, "cumulus_weather_desc.resolution", desc->resolution, 64, 1024));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_desc.evolution", desc->evolution, 0, 1000));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_desc.variety", desc->variety, 0, 1));
    return cml_check_range(hooks, "cumulus_weather_desc.freezing_level", desc->freezing_level, -1e4,
                           5e4);
}

cumulus_result cumulus_weather_set_freezing_level(cumulus_weather *weather, double altitude) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_weather_desc desc = weather->desc;
    desc.freezing_level = altitude;
    CML_TRY(cml_check_weather_desc(&weather->context->hooks, &desc));
    weather->desc = desc;
    return CUMULUS_OK;
}

// `original` is NULL for the layers of the desc's preset.
static cumulus_result start(cumulus_weather *weather, const cumulus_weather *original) {
    cml_gl *gl = &weather->context->gl;
    CML_TRY(cml_gl_enter(gl));
    cumulus_result result =
        cml_builder_start(&weather->builder, gl, &weather->context->field.noise);
    if (result == CUMULUS_OK && original) {
        result = cml_roster_copy(weather, &weather->context->field, gl, original);
    }
    cml_gl_leave(gl);
    CML_TRY(result);
    return original ? CUMULUS_OK : cumulus_weather_set_preset(weather, weather->desc.preset, 0.0);
}

static cumulus_result create(cumulus_context *context, const cumulus_weather_desc *desc,
                             const cumulus_weather *original, cumulus_weather **weather) {
    CML_TRY(cml_check_output(&context->hooks, "weather", weather));
    if (context->weather) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_LIMIT,
                        "the context already has weather, and the limit is one");
    }
    cumulus_weather *created = cml_allocate(&context->hooks, sizeof *created, "weather");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->context = context;
    created->desc = *desc;
    const cml_site site = cml_context_site(context, (cml_vector){{0}});
    created->wind_frame = cml_wind_frame_of(&site);
    const cumulus_result result = start(created, original);
    if (result != CUMULUS_OK) {
        cumulus_weather_destroy(created);
        return result;
    }
    context->weather = *weather = created;
    // Its detail follows the first view that draws it.
    context->clock.primary = NULL;
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_create(cumulus_context *context, const cumulus_weather_desc *desc,
                                      cumulus_weather **weather) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cumulus_weather_desc known;
    CML_TRY(cml_growable_read(&context->hooks, &DESC, desc, false, &known));
    CML_TRY(cml_check_weather_desc(&context->hooks, &known));
    return create(context, &known, NULL, weather);
}

cumulus_result cumulus_weather_create_copy(cumulus_context *context,
                                           const cumulus_weather *original,
                                           cumulus_weather **weather) {
    if (!context || !original) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (context->desc.up_axis != original->context->desc.up_axis) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the original weather's context has another up_axis");
    }
    const cml_space *theirs = &original->context->space;
    CML_TRY(cml_check_same_world(context, "the original weather",
                                 theirs->world != CUMULUS_WORLD_FLAT, theirs->latitude,
                                 theirs->longitude));
    cml_weather_catch_up(original);
    return create(context, &original->desc, original, weather);
}

cumulus_result cumulus_weather_get(const cumulus_weather *weather, cumulus_weather_desc *desc) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return cml_growable_write(&weather->context->hooks, &DESC, &weather->desc, desc);
}

void cumulus_weather_destroy(cumulus_weather *weather) {
    if (!weather) {
        return;
    }
    cumulus_context *context = weather->context;
    const bool has_gl = cml_gl_is_current(&context->gl);
    for (int i = cml_roster_count(weather) - 1; i >= 0; i--) {
        cml_roster_drop(weather, &context->field, &context->gl, has_gl, cml_roster_at(weather, i));
    }
    cml_map_release(&weather->map, &context->gl, has_gl);
    if (has_gl) {
        cml_builder_stop(&weather->builder, &context->gl);
        cml_precipitation_stop(&weather->precipitation, &context->gl);
        cml_overlay_stop(&weather->overlay, &context->gl);
    }
    context->weather = NULL;
    cml_release(&context->hooks, weather, sizeof *weather);
}
