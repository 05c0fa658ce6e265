// What the clouds' shadows take from the light of the air, and what their gaps and the lamps add.
// The panorama knows only the mean cover, so this is a difference, and may be negative.
#include "render/frame.glsl"
#include "sky/sky_record.h"

#pragma resource_set(sky)
// From the eye to the far end of each slice. Alpha is the like difference in the share of the sun's
// beam that reaches the planet's ground.
uniform sampler3D shafts;

// How far a ray's slices go. It must be smooth from ray to ray, so it does not end at near ground.
float shafts_reach(vec3 direction) {
    float altitude_m = max(planet.eye_altitude_m, 0.0);
    float height_m = 1.2 * max(direction.y > 0.0 ? shaft_grid.ceiling_m : altitude_m, 1500.0);
    return 1.0 / length(vec2(direction.y / height_m, 1.0 / (45000.0 + altitude_m)));
}

// Where a slice starts, as a share of the reach.
float slice_start(float slice) {
    return slice * slice / float(SHAFT_SLICES * SHAFT_SLICES);
}

vec4 shafts_before(ivec2 pixel, vec3 direction, float distance_m) {
    if (shaft_grid.size.x == 0) {
        return vec4(0.0);
    }
    float share = min(distance_m / shafts_reach(direction), 1.0);
    float slice = min(floor(sqrt(share) * float(SHAFT_SLICES)), float(SHAFT_SLICES - 1));
    float within = (share - slice_start(slice)) / (slice_start(slice + 1.0) - slice_start(slice));
    vec2 size = vec2(shaft_grid.size);
    vec2 ray = within_written((vec2(pixel) + 0.5) * size / vec2(camera.viewport.zw), size);
    vec3 at = vec3(ray, slice + within - 0.5) / vec3(SHAFT_COLUMNS, SHAFT_ROWS, SHAFT_SLICES);
    vec4 texel = textureLod(shafts, at, 0.0);
    return vec4(texel.rgb * (slice == 0.0 ? within : 1.0), texel.a);
}

// Air in shadow is still lit by the sky.
vec3 with_shafts(vec3 in_scattered, vec3 difference) {
    return max(in_scattered + difference, 0.2 * in_scattered);
}
