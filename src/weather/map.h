// A host's picture of the weather, with its mip levels on the GPU and on the CPU.
#ifndef CML_WEATHER_MAP_H
#define CML_WEATHER_MAP_H

#include "gl/texture.h"

#include <cumulus/weather.h>

// A texel's channels, each from 0 to 1. The base and the top are shares of the layer's thickness.
// The coverage and the density multiply the layer's.
enum { CML_MAP_COVERAGE, CML_MAP_BASE, CML_MAP_TOP, CML_MAP_DENSITY, CML_MAP_CHANNELS };

// All zero if there is none.
typedef struct cml_map {
    cml_texture texture;
    int size[2];
    bool has_shape; // without it, there is only the coverage
    // A global map is equirectangular: columns run east from longitude -180, and rows south from
    // the north pole. Any other lies level at the anchor, with columns east and rows south.
    bool is_global;
    double texel_m;
    double corner_m[2]; // east and south of the anchor
    bool repeats;       // otherwise its edges go on for ever
    bool drifts;
    uint64_t revision; // counts the changes to parts of it
    uint8_t *texels;   // all of the texture's levels, one after another
} cml_map;

static inline bool cml_map_exists(const cml_map *map) {
    return map->texels != NULL;
}

// Replaces it with a copy of the host's, which has been checked. On failure it is as it was.
cumulus_result cml_map_set(cml_map *map, cml_gl *gl, const cumulus_weather_map *given);
// Fills one that is all zero. The original may be none, or of an abandoned context.
cumulus_result cml_map_copy(cml_map *map, cml_gl *gl, const cml_map *original);
// Leaves it all zero. `has_gl` is false if the GL context is gone.
void cml_map_release(cml_map *map, cml_gl *gl, bool has_gl);
// The patch lies inside the map, and has only planes that the map has.
void cml_map_update(cml_map *map, cml_gl *gl, const int origin[2],
                    const cumulus_weather_map *patch);

// The texture, with the trilinear sampler that repeats as the map does. With no shape it has only
// its red channel.
cml_sampled cml_map_sampled(const cml_map *map);
// What textureLod gives through that sampler, with the channels that the map lacks filled in. Where
// there is no map, all are.
void cml_map_sample(const cml_map *map, double u, double v, double level,
                    float values[CML_MAP_CHANNELS]);

#endif
