#include "brush.h"

#include <math.h>
#include <string.h>

/* The paint thins over this share of a dab's radius. */
static const double SOFT_EDGE = 0.5;

static cumulus_weather_map window_of(const painting *canvas, const int first[2], const int end[2]) {
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    map.width = (uint32_t)(end[0] - first[0]);
    map.height = (uint32_t)(end[1] - first[1]);
    map.coverage = &canvas->coverage[first[1]][first[0]];
    map.row_stride = PAINTING_SIDE;
    return map;
}

cumulus_result painting_begin(painting *canvas, cumulus_weather *weather, const double position[3],
                              double coverage) {
    const double half_m = 0.5 * PAINTING_SIDE * PAINTING_TEXEL_M;
    painting fresh = {.is_begun = true, .corner = {position[0] - half_m, position[2] - half_m}};
    memset(fresh.coverage, (int)lround(255.0 * coverage), sizeof fresh.coverage);
    cumulus_weather_map map =
        window_of(&fresh, (const int[]){0, 0}, (const int[]){PAINTING_SIDE, PAINTING_SIDE});
    map.texel_size = PAINTING_TEXEL_M;
    memcpy(map.corner, fresh.corner, sizeof map.corner);
    map.repeats = 0;
    const cumulus_result result = cumulus_weather_set_map(weather, &map);
    if (result == CUMULUS_OK) {
        *canvas = fresh;
    }
    return result;
}

cumulus_result painting_add(painting *canvas, cumulus_weather *weather, dab paint) {
    const double centre[2] = {paint.column, paint.row};
    int first[2];
    int end[2];
    for (int axis = 0; axis < 2; ++axis) {
        first[axis] = (int)fmax(floor(centre[axis] - paint.radius), 0.0);
        end[axis] = (int)fmin(ceil(centre[axis] + paint.radius), PAINTING_SIDE);
        if (first[axis] >= end[axis]) {
            return CUMULUS_OK;
        }
    }
    for (int row = first[1]; row < end[1]; ++row) {
        for (int column = first[0]; column < end[0]; ++column) {
            const double out = hypot(column + 0.5 - paint.column, row + 0.5 - paint.row);
            const double share = fmin(fmax((1.0 - out / paint.radius) / SOFT_EDGE, 0.0), 1.0);
            uint8_t *texel = &canvas->coverage[row][column];
            *texel = (uint8_t)lround(*texel + share * (255.0 * paint.coverage - *texel));
        }
    }
    const cumulus_weather_map patch = window_of(canvas, first, end);
    return cumulus_weather_update_map(weather, (uint32_t)first[0], (uint32_t)first[1], &patch);
}
