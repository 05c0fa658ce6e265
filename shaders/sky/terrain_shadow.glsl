// Reads the terrain's shadow: for each place around the eye, the altitude below which the host's
// terrain hides the key light.
#include "core/math.glsl"
#include "render/frame.glsl"
#include "sky/sky_record.h"
#include "sky/warped_map.glsl"

#pragma resource_set(sky)
// Red is that altitude, and green the height over which the shadow fades, both in kilometres.
uniform sampler2D terrain_shadow;

// The share of the key light that gets past the terrain.
float terrain_visibility(vec3 world) {
    if (planet.has_terrain == 0) {
        return 1.0;
    }
    vec2 shadow_m =
        1e3 * textureLod(terrain_shadow, warped_uv(world.xz, TERRAIN_SHADOW_REACH_M), 0.0).rg;
    return smoothstep(-1.0, 1.0, (altitude_near_eye(world) - shadow_m.x) / shadow_m.y);
}
