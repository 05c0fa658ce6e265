// The weather as the air's light needs it: reduced to one layer (a deck), from place to place.
#ifndef CML_SKY_OVERCAST_H
#define CML_SKY_OVERCAST_H

#include <cglm/types.h>
#include <stdint.h>

#include "sky/sky_record.h"

// All zero for none.
typedef struct cml_overcast {
    float cover; // the share of the sky that it hides
    float base_m;
    float top_m;
    float diffuse_transmittance; // of the cloudy part
} cml_overcast;

// Around the eye; shaders/sky/sky_record.h has its layout. All zero for none.
typedef struct cml_deck_map {
    cml_overcast texels[DECK_MAP_SIDE][DECK_MAP_SIDE]; // by Z and then X
    uint64_t key;                                      // a hash of them
    float contrast; // the most by which the cover within sight differs from that over the eye
} cml_deck_map;

// Sets the key and the contrast, after the texels have changed.
void cml_deck_map_finish(cml_deck_map *map);

static inline cml_overcast cml_deck_over_eye(const cml_deck_map *map) {
    return map->texels[DECK_MAP_SIDE / 2][DECK_MAP_SIDE / 2];
}

// As shaders/sky/deck_map.glsl reads it.
void cml_deck_map_encode(const cml_deck_map *map, float texels[DECK_MAP_SIDE][DECK_MAP_SIDE][4]);

#endif
