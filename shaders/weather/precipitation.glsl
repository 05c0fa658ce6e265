// The rain and snow at points around the eye, from the map of their sources.
#include "sky/warped_map.glsl"
#include "weather/fall.glsl"
#include "weather/precipitation_record.h"

#pragma resource_set(precipitation)
layout(std140) uniform precipitation_block {
    precipitation_record precipitation;
};
// A slice for each layer, with the members of precipitation_source. The base is over the layer's.
uniform sampler2DArray sources;

// Of one layer's rain and snow, in mm/h.
vec2 rates_from(int index, vec3 world) {
    falling_layer_record falling = precipitation.layers[index];
    float altitude_m = altitude_near_eye(world);
    vec3 way = way_to_source(vec3(falling.wind.x, 0.0, falling.wind.y), altitude_m, falling.base_m,
                             precipitation.freezing_level_m);
    vec3 texel =
        textureLod(sources, vec3(warped_uv(world.xz + way.xz, SOURCE_MAP_REACH_M), index), 0.0).rgb;
    return rates_under(precipitation_source(texel.r, falling.base_m + texel.g, texel.b), altitude_m,
                       falling.evaporation_per_m, precipitation.freezing_level_m);
}

vec2 rates_at(vec3 world) {
    vec2 rates = vec2(0.0);
    for (int i = 0; i < precipitation.layer_count; i++) {
        rates += rates_from(i, world);
    }
    return rates;
}
