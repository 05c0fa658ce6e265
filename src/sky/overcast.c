#include "sky/overcast.h"

#include "core/hash.h"

#include <math.h>

// The texels this near the border are over 85 km away, where little of the air's light comes from.
enum { FAR_TEXELS = 3 };
// A change of those counts only once it is this large, since it has the air integrated again.
static const float FAR_COVER_STEP = 0.1F;

void cml_deck_map_finish(cml_deck_map *map) {
    const cml_overcast middle = cml_deck_over_eye(map);
    map->key = CML_HASH_START;
    map->contrast = 0.0F;
    for (int row = 0; row < DECK_MAP_SIDE; row++) {
        for (int column = 0; column < DECK_MAP_SIDE; column++) {
            const cml_overcast *texel = &map->texels[row][column];
            if (row < FAR_TEXELS || column < FAR_TEXELS || row >= DECK_MAP_SIDE - FAR_TEXELS ||
                column >= DECK_MAP_SIDE - FAR_TEXELS) {
                const int steps = (int)lroundf(texel->cover / FAR_COVER_STEP);
                map->key = cml_hash(map->key, &steps, sizeof steps);
            } else {
                map->key = cml_hash(map->key, texel, sizeof *texel);
                map->contrast = fmaxf(map->contrast, fabsf(texel->cover - middle.cover));
            }
        }
    }
}

void cml_deck_map_encode(const cml_deck_map *map, float texels[DECK_MAP_SIDE][DECK_MAP_SIDE][4]) {
    for (int row = 0; row < DECK_MAP_SIDE; row++) {
        for (int column = 0; column < DECK_MAP_SIDE; column++) {
            const cml_overcast *deck = &map->texels[row][column];
            float *texel = texels[row][column];
            texel[0] = deck->cover;
            texel[1] = deck->cover * 1e-3F * deck->base_m;
            texel[2] = deck->cover * 1e-3F * deck->top_m;
            texel[3] = deck->cover * deck->diffuse_transmittance;
        }
    }
}
