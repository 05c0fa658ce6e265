// The weather over any point near the eye, reduced to one layer; see src/sky/overcast.h.
#include "sky/two_stream.glsl"

#pragma resource_set(sky)
uniform sampler2D deck_map;

// `offset_m` is level, from the eye.
overcast overcast_at(vec2 offset_m) {
    vec2 warped = asinh(clamp(offset_m, -1e9, 1e9) / DECK_MAP_KNEE_M) / DECK_MAP_RATE;
    vec4 texel = textureLod(deck_map, 0.5 + warped * (0.5 - 0.5 / float(DECK_MAP_SIDE)), 0.0);
    // The rest are weighted by the cover.
    vec3 rest = texel.gba / max(texel.r, 1e-4);
    return overcast(texel.r * daylight.overcast_share, 1e3 * rest.x,
                    max(1e3 * rest.y, 1e3 * rest.x + 1.0), rest.z);
}
