// A host's picture of the weather, with its mip levels on the GPU and on the CPU.
#ifndef CML_WEATHER_MAP_H
#define CML_WEATHER_MAP_H

#include "gl/texture.h"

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
} cml_map;

#endif
