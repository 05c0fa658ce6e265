// The public calls on weather.
#include "weather/weather.h"
#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "render/context.h"

#include <string.h>

static const cumulus_weather_desc DEFAULT_DESC = {
    .preset = CUMULUS_PRESET_FAIR, .seed = 1, .resolution = 384, .evolution = 1.0};
static const cml_growable DESC = CML_GROWABLE(cumulus_weather_desc, DEFAULT_DESC, evolution);

static const cumulus_layer DEFAULT_LAYER = {0,    CUMULUS_CLOUD_CUMULUS, 0.3F, 1200.0F, 1500.0F,
                                            1.0F, {8.0, 0.0, 0.0}};
static const cml_growable LAYER = CML_GROWABLE(cumulus_layer, DEFAULT_LAYER, wind);

static const cumulus_weather_map DEFAULT_MAP = {.texel_size = 100.0, .stride = 1};
static const cml_growable MAP = CML_GROWABLE(cumulus_weather_map, DEFAULT_MAP, stride);

static const double LONGEST_CHANGE_S = 1e9;

void cumulus_weather_desc_init(cumulus_weather_desc *desc, size_t size) {
    cml_growable_init(&DESC, desc, size);
}

void cumulus_layer_init(cumulus_layer *layer, size_t size) {
    cml_growable_init(&LAYER, layer, size);
}

void cumulus_weather_map_init(cumulus_weather_map *map, size_t size) {
    cml_growable_init(&MAP, map, size);
}

cumulus_result cumulus_layer_set_type(cumulus_layer *layer, uint32_t type) {
    cml_hooks silent = {0};
    CML_TRY(cml_check_choice(&silent, "type", type, CUMULUS_CLOUD_CIRRUS));
    cumulus_layer usual = cml_cloud_kind_of(type)->usual;
    if (layer && layer->struct_size >= LAYER.first_size) {
        usual.density = layer->density;
    }
    return cml_growable_write(&silent, &LAYER, &usual, layer);
}

static cumulus_result read_layer(cml_hooks *hooks, const void *theirs, cumulus_layer *layer) {
    CML_TRY(cml_growable_read(hooks, &LAYER, theirs, true, layer));
    CML_TRY(cml_check_choice(hooks, "cumulus_layer.type", layer->type, CUMULUS_CLOUD_CIRRUS));
    CML_TRY(cml_check_range(hooks, "cumulus_layer.coverage", layer->coverage, 0, 1));
    CML_TRY(cml_check_range(hooks, "cumulus_layer.base", layer->base, -1000, 50000));
    CML_TRY(cml_check_range(hooks, "cumulus_layer.thickness", layer->thickness, 50, 20000));
    CML_TRY(cml_check_range(hooks, "cumulus_layer.density", layer->density, 0.01, 10));
    return cml_check_doubles(hooks, "cumulus_layer.wind", layer->wind, 3, -1000, 1000);
}

// The layers are checked, and in the host's axes.
static cumulus_result change(cumulus_weather *weather, const cumulus_layer *layers, int count,
                             double duration) {
    cumulus_context *context = weather->context;
    CML_TRY(
        cml_check_range(&context->hooks, "the change's duration", duration, 0, LONGEST_CHANGE_S));
    cumulus_layer in_world[CUMULUS_MAX_LAYERS];
    for (int i = 0; i < count; i++) {
        const double *wind = layers[i].wind;
        const cml_vector turned = cml_affine_direction(context->space.world_from_axes,
                                                       (cml_vector){{wind[0], wind[1], wind[2]}});
        in_world[i] = layers[i];
        memcpy(in_world[i].wind, turned.at, sizeof turned.at);
    }
    CML_TRY(cml_gl_enter(&context->gl));
    const cumulus_result result =
        cml_weather_change(weather, &context->field, &context->gl, in_world, count, duration);
    cml_gl_leave(&context->gl);
    if (result == CUMULUS_OK) {
        memcpy(weather->asked, layers, (size_t)count * sizeof *layers);
        weather->asked_count = count;
    }
    return result;
}

cumulus_result cumulus_weather_set_layers(cumulus_weather *weather, const cumulus_layer *layers,
                                          size_t count, double duration) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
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
    return change(weather, known, (int)count, duration);
}

cumulus_result cumulus_weather_set_preset(cumulus_weather *weather, uint32_t preset,
                                          double duration) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    CML_TRY(cml_check_choice(&weather->context->hooks, "the preset", preset, CUMULUS_PRESET_STORM));
    // Presets blow east, which is the same in either choice of axes.
    cumulus_layer layers[CUMULUS_MAX_LAYERS] = {{0}};
    const int count = cml_preset_layers(preset, layers);
    return change(weather, layers, count, duration);
}

size_t cumulus_weather_layer_count(const cumulus_weather *weather) {
    return weather ? (size_t)weather->asked_count : 0;
}

static cumulus_result check_index(const cumulus_weather *weather, size_t index) {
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
    CML_TRY(check_index(weather, index));
    return cml_growable_write(&weather->context->hooks, &LAYER, &weather->asked[index], layer);
}

cumulus_result cumulus_weather_get_offset(const cumulus_weather *weather, size_t index,
                                          double offset[3]) {
    CML_TRY(check_index(weather, index));
    CML_TRY(cml_check_output(&weather->context->hooks, "offset", offset));
    const cml_vector turned =
        cml_affine_direction(cml_affine_inverse(weather->context->space.world_from_axes),
                             cml_weather_offset(weather, (int)index));
    memcpy(offset, turned.at, sizeof turned.at);
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_set_offset(cumulus_weather *weather, size_t index,
                                          const double offset[3]) {
    CML_TRY(check_index(weather, index));
    cumulus_context *context = weather->context;
    if (!offset) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the offset is NULL");
    }
    CML_TRY(cml_check_doubles(&context->hooks, "offset", offset, 3, -1e15, 1e15));
    const cml_vector given = {{offset[0], offset[1], offset[2]}};
    cml_weather_shift(weather, &context->field, (int)index,
                      cml_affine_direction(context->space.world_from_axes, given));
    return CUMULUS_OK;
}

static cumulus_result read_map(cml_hooks *hooks, const cumulus_weather_map *theirs,
                               cumulus_weather_map *map) {
    CML_TRY(cml_growable_read(hooks, &MAP, theirs, true, map));
    CML_TRY(cml_check_choice(hooks, "cumulus_weather_map.drifts", map->drifts, 1));
    if (map->width > CUMULUS_MAX_MAP_SIDE || map->height > CUMULUS_MAX_MAP_SIDE) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_weather_map.width and height are %ux%u; the limit is %d a side",
                        (unsigned)map->width, (unsigned)map->height, CUMULUS_MAX_MAP_SIDE);
    }
    CML_TRY(
        cml_check_range(hooks, "cumulus_weather_map.width", map->width, 1, CUMULUS_MAX_MAP_SIDE));
    CML_TRY(
        cml_check_range(hooks, "cumulus_weather_map.height", map->height, 1, CUMULUS_MAX_MAP_SIDE));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_map.texel_size", map->texel_size, 1, 1e6));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_map.stride", (double)map->stride, 1, 64));
    if (!map->coverage) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_weather_map.coverage is NULL");
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_set_map(cumulus_weather *weather, const cumulus_weather_map *map) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &weather->context->gl;
    cumulus_weather_map known;
    if (map) {
        CML_TRY(read_map(gl->hooks, map, &known));
    }
    CML_TRY(cml_gl_enter(gl));
    const cumulus_result result = cml_weather_replace_map(weather, gl, map ? &known : NULL);
    cml_gl_leave(gl);
    return result;
}

static cumulus_result read_desc(cml_hooks *hooks, const cumulus_weather_desc *theirs,
                                cumulus_weather_desc *desc) {
    CML_TRY(cml_growable_read(hooks, &DESC, theirs, false, desc));
    CML_TRY(
        cml_check_choice(hooks, "cumulus_weather_desc.preset", desc->preset, CUMULUS_PRESET_STORM));
    CML_TRY(cml_check_count(hooks, "cumulus_weather_desc.resolution", desc->resolution, 64, 1024));
    return cml_check_range(hooks, "cumulus_weather_desc.evolution", desc->evolution, 0, 1000);
}

// `original` is NULL for the layers of the desc's preset.
static cumulus_result start(cumulus_weather *weather, const cumulus_weather *original) {
    cml_gl *gl = &weather->context->gl;
    CML_TRY(cml_gl_enter(gl));
    cumulus_result result = cml_builder_start(&weather->builder, gl);
    if (result == CUMULUS_OK && original) {
        result = cml_weather_copy_layers(weather, &weather->context->field, gl, original);
    }
    cml_gl_leave(gl);
    CML_TRY(result);
    CML_TRY(cumulus_weather_set_map(weather, NULL));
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
    CML_TRY(read_desc(&context->hooks, desc, &known));
    return create(context, &known, NULL, weather);
}

cumulus_result cumulus_weather_create_copy(cumulus_context *context,
                                           const cumulus_weather *original,
                                           cumulus_weather **weather) {
    if (!context || !original) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    if (!cml_matrix_equals(context->space.world_from_axes,
                           original->context->space.world_from_axes)) {
        return CML_FAIL(&context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the original weather's context has another up_axis");
    }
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
    cml_weather_drop_layers(weather, &context->field, &context->hooks);
    if (cml_gl_is_current(&context->gl)) {
        cml_builder_stop(&weather->builder, &context->gl);
        cml_textures_destroy(&context->gl, &weather->map, 1);
    }
    context->weather = NULL;
    cml_release(&context->hooks, weather, sizeof *weather);
}
