// The host's picture of where there is cloud.
#include "weather/weather.h"

static cumulus_result upload(cml_gl *gl, const cumulus_weather_map *map, cml_texture *texture) {
    const int width = (int)map->width;
    const size_t row_bytes = map->width * sizeof(float);
    float *row = cml_allocate(gl->hooks, row_bytes, "a row of the weather map");
    if (!row) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    const cml_texture_desc desc = {
        "weather map", FORMAT_R16F, {width, (int)map->height, 0}, CML_ONE_LEVEL, CML_ACCOUNT_FIELD};
    const cumulus_result result = cml_textures_create(gl, &desc, 1, texture);
    for (size_t y = 0; result == CUMULUS_OK && y < map->height; y++) {
        for (size_t x = 0; x < map->width; x++) {
            row[x] = (float)map->coverage[(y * map->width + x) * map->stride] / 255.0F;
        }
        cml_texture_write_slice(gl, texture, (const int[]){0, (int)y, 0}, width, 1, row);
    }
    cml_release(gl->hooks, row, row_bytes);
    return result;
}

cumulus_result cml_weather_replace_map(cumulus_weather *weather, cml_gl *gl,
                                       const cumulus_weather_map *map) {
    static const uint8_t everywhere = 255;
    static const cumulus_weather_map none = {
        .width = 1, .height = 1, .coverage = &everywhere, .stride = 1};
    map = map ? map : &none;
    cml_texture texture;
    CML_TRY(upload(gl, map, &texture));
    cml_textures_destroy(gl, &weather->map, 1);
    weather->map = texture;
    weather->moment.map_size_m[0] = map->width * map->texel_size;
    weather->moment.map_size_m[1] = map->height * map->texel_size;
    weather->moment.map_drifts = map->drifts;
    cml_weather_invalidate(weather);
    return CUMULUS_OK;
}
