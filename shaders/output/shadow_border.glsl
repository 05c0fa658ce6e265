// A shadow map is linear out to shadow_range, and its border then holds the weather as far as the
// horizon, on a logarithmic scale. cumulus_shadow_at in cumulus.glsl has the inverse.
#include "output/layout.h"
#include "render/camera.glsl"

// Beyond the range, the scale's knee and its end, in ranges.
const vec2 BORDER_SCALE = vec2(0.02, 64.0);
// The marched shadows fade out over this share of the range, as the shell's fade in.
const float BORDER_FADE = 0.12;

struct border_place {
    ray line;
    float weight; // of the shell
    float texel_m;
};

border_place border_place_of(ivec2 texel) {
    vec2 half_side = 0.5 * vec2(camera.viewport.zw);
    vec2 offset = (vec2(texel) + 0.5 - half_side) / half_side * SHADOW_BORDER;
    float stored = max(abs(offset.x), abs(offset.y));
    float rate = log(1.0 + BORDER_SCALE.y / BORDER_SCALE.x) / (SHADOW_BORDER - 1.0);
    float growth = exp(rate * max(stored - 1.0, 0.0));
    float stretch = stored > 1.0 ? (1.0 + BORDER_SCALE.x * (growth - 1.0)) / stored : 1.0;
    return border_place(ray_at(half_side + (vec2(texel) + 0.5 - half_side) * stretch),
                        smoothstep(1.0, 1.0 + BORDER_FADE, stored * stretch),
                        camera.pixel_m * (stored > 1.0 ? rate * BORDER_SCALE.x * growth : 1.0));
}
