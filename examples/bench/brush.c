#include "brush.h"

#include "complain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAP_SIDE = 1024, PATCH_SIDE = 64, CHANNELS = 3 };
static const double TEXEL_M = 100.0;
static const double CLEARING_TEXELS = 12.0;
static const double RADIANS_PER_SECOND = 1.0;

static cumulus_weather_map map_of(const uint8_t *texels, uint32_t side) {
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    map.width = map.height = side;
    map.coverage = texels;
    map.top = texels + 1;
    map.density = texels + 2;
    map.stride = CHANNELS;
    return map;
}

bool brush_add(const stage *set) {
    cumulus_weather *weather = cumulus_scene_weather(set->scene);
    if (cumulus_weather_layer_count(weather) == 0) {
        return COMPLAIN("--brush needs a scene with a layer of weather");
    }
    const size_t size = (size_t)MAP_SIDE * MAP_SIDE * CHANNELS;
    uint8_t *texels = malloc(size);
    if (!texels) {
        return COMPLAIN("no memory for the brush's map");
    }
    cumulus_weather_map map = map_of(memset(texels, UINT8_MAX, size), MAP_SIDE);
    map.texel_size = TEXEL_M;
    map.corner[0] = map.corner[1] = -0.5 * MAP_SIDE * TEXEL_M;
    const cumulus_result result = cumulus_weather_set_layer_map(weather, 0, &map);
    free(texels);
    return stage_check(set, result);
}

cumulus_result brush_paint(cumulus_weather *weather, double time) {
    const double east = PATCH_SIDE * (0.5 + 0.25 * cos(RADIANS_PER_SECOND * time));
    const double south = PATCH_SIDE * (0.5 + 0.25 * sin(RADIANS_PER_SECOND * time));
    uint8_t texels[PATCH_SIDE][PATCH_SIDE][CHANNELS];
    for (int y = 0; y < PATCH_SIDE; ++y) {
        for (int x = 0; x < PATCH_SIDE; ++x) {
            const double squared = (x - east) * (x - east) + (y - south) * (y - south);
            const double share = squared / (CLEARING_TEXELS * CLEARING_TEXELS);
            memset(texels[y][x], share < 1.0 ? (int)(UINT8_MAX * share) : UINT8_MAX, CHANNELS);
        }
    }
    const cumulus_weather_map patch = map_of((const uint8_t *)texels, PATCH_SIDE);
    const uint32_t corner = (MAP_SIDE - PATCH_SIDE) / 2;
    return cumulus_weather_update_layer_map(weather, 0, corner, corner, &patch);
}
