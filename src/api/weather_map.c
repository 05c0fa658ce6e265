// The public calls on the weather's maps.
#include "api/weather.h"

#include "core/check.h"
#include "core/growable.h"
#include "gl/state.h"
#include "weather/cache.h"
#include "weather/roster.h"

static const cumulus_weather_map DEFAULT_MAP = {.texel_size = 100.0, .stride = 1, .repeats = 1};
static const cml_growable MAP = CML_GROWABLE(cumulus_weather_map, DEFAULT_MAP, stride);

static const double LONGEST_ROW_STRIDE = 1 << 30;

void cumulus_weather_map_init(cumulus_weather_map *map, size_t size) {
    cml_growable_init(&MAP, map, size);
}

static bool has_shape(const cumulus_weather_map *map) {
    return map->base || map->top || map->density;
}

// Reads a map or a patch, and checks the fields that say where its texels are in memory.
static cumulus_result read_texels(cml_hooks *hooks, const cumulus_weather_map *theirs,
                                  cumulus_weather_map *map) {
    CML_TRY(cml_growable_read(hooks, &MAP, theirs, true, map));
    if (map->width > CUMULUS_MAX_MAP_SIDE || map->height > CUMULUS_MAX_MAP_SIDE) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "cumulus_weather_map.width and height are %ux%u; the limit is %d a side",
                        (unsigned)map->width, (unsigned)map->height, CUMULUS_MAX_MAP_SIDE);
    }
    CML_TRY(
        cml_check_range(hooks, "cumulus_weather_map.width", map->width, 1, CUMULUS_MAX_MAP_SIDE));
    CML_TRY(
        cml_check_range(hooks, "cumulus_weather_map.height", map->height, 1, CUMULUS_MAX_MAP_SIDE));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_map.stride", (double)map->stride, 1, 64));
    if (map->row_stride != 0) {
        CML_TRY(cml_check_range(hooks, "cumulus_weather_map.row_stride", (double)map->row_stride,
                                (double)(map->width * map->stride), LONGEST_ROW_STRIDE));
    }
    if (!map->coverage && !has_shape(map)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_weather_map.coverage is NULL, and so are base, top and density");
    }
    return CUMULUS_OK;
}

static cumulus_result check_placement(cumulus_context *context, const cumulus_weather_map *map) {
    cml_hooks *hooks = &context->hooks;
    CML_TRY(cml_check_choice(hooks, "cumulus_weather_map.drifts", map->drifts, 1));
    CML_TRY(cml_check_range(hooks, "cumulus_weather_map.texel_size", map->texel_size, 1, 1e6));
    CML_TRY(cml_check_doubles(hooks, "cumulus_weather_map.corner", map->corner, 2, -1e12, 1e12));
    CML_TRY(cml_check_choice(hooks, "cumulus_weather_map.repeats", map->repeats, 1));
    CML_TRY(cml_check_choice(hooks, "cumulus_weather_map.projection", map->projection,
                             CUMULUS_MAP_GLOBAL));
    if (map->projection == CUMULUS_MAP_GLOBAL && context->space.world == CUMULUS_WORLD_FLAT) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_weather_map.projection is global, which needs a globe, but this "
                        "context's world is flat");
    }
    return CUMULUS_OK;
}

static cumulus_result replace(cumulus_context *context, cml_map *map,
                              const cumulus_weather_map *theirs) {
    cumulus_weather_map known;
    if (theirs) {
        CML_TRY(read_texels(&context->hooks, theirs, &known));
        CML_TRY(check_placement(context, &known));
    }
    CML_TRY(cml_gl_enter(&context->gl));
    cumulus_result result = CUMULUS_OK;
    if (theirs) {
        result = cml_map_set(map, &context->gl, &known);
    } else {
        cml_map_release(map, &context->gl, true);
    }
    cml_gl_leave(&context->gl);
    return result;
}

cumulus_result cumulus_weather_set_map(cumulus_weather *weather, const cumulus_weather_map *map) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    CML_TRY(replace(weather->context, &weather->map, map));
    cml_weather_invalidate(weather);
    return CUMULUS_OK;
}

static cumulus_result replace_own(cumulus_weather *weather, cml_layer *layer,
                                  const cumulus_weather_map *map) {
    CML_TRY(replace(weather->context, &layer->map, map));
    if (cml_roster_is_live(weather, layer)) {
        cml_cache_invalidate(weather, layer);
    }
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_set_layer_map(cumulus_weather *weather, size_t index,
                                             const cumulus_weather_map *map) {
    CML_TRY(cml_check_layer_index(weather, index));
    return replace_own(weather, cml_roster_asked(weather, (int)index), map);
}

cumulus_result cumulus_weather_set_former_map(cumulus_weather *weather, uint32_t type,
                                              uint32_t ordinal, const cumulus_weather_map *map) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_layer *layer =
        ordinal < CUMULUS_MAX_LAYERS ? cml_roster_find(weather, type, (int)ordinal) : NULL;
    if (!layer || !layer->course.is_leaving) {
        return CML_FAIL(&weather->context->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "no layer of type %u and ordinal %u is dissolving", (unsigned)type,
                        (unsigned)ordinal);
    }
    return replace_own(weather, layer, map);
}

// `owner` names what has the map.
static cumulus_result update(cml_gl *gl, const char *owner, cml_map *map, uint32_t column,
                             uint32_t row, const cumulus_weather_map *theirs) {
    cumulus_weather_map patch;
    CML_TRY(read_texels(gl->hooks, theirs, &patch));
    if (!cml_map_exists(map)) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s has no map to update; set a whole one first", owner);
    }
    if ((uint64_t)column + patch.width > (uint64_t)map->size[0] ||
        (uint64_t)row + patch.height > (uint64_t)map->size[1]) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the patch of %ux%u texels at column %u and row %u is not inside the map "
                        "of %dx%d",
                        (unsigned)patch.width, (unsigned)patch.height, (unsigned)column,
                        (unsigned)row, map->size[0], map->size[1]);
    }
    if (has_shape(&patch) && !map->has_shape) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "the patch has a base, a top or a density, but the map was set with "
                        "coverage alone");
    }
    CML_TRY(cml_gl_enter(gl));
    cml_map_update(map, gl, (const int[]){(int)column, (int)row}, &patch);
    cml_gl_leave(gl);
    return CUMULUS_OK;
}

cumulus_result cumulus_weather_update_map(cumulus_weather *weather, uint32_t column, uint32_t row,
                                          const cumulus_weather_map *patch) {
    if (!weather) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    return update(&weather->context->gl, "the weather", &weather->map, column, row, patch);
}

cumulus_result cumulus_weather_update_layer_map(cumulus_weather *weather, size_t index,
                                                uint32_t column, uint32_t row,
                                                const cumulus_weather_map *patch) {
    CML_TRY(cml_check_layer_index(weather, index));
    return update(&weather->context->gl, "the layer", &cml_roster_asked(weather, (int)index)->map,
                  column, row, patch);
}
