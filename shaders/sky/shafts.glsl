// Reads the light shafts: a froxel grid of corrections to the air's in-scattering. The view tables
// assume the mean cloud cover everywhere, so the correction is negative in a cloud's shadow, and
// positive in a gap or a lamp's beam.
#include "render/frame.glsl"
#include "sky/sky_record.h"

#pragma resource_set(sky)
// RGB is the correction from the eye to the far end of each slice. Alpha is the correction to the
// share of sunlight that reaches the planet's ground.
uniform sampler3D shafts;

// The grid ends on an ellipsoid around the eye. These give its horizontal radius, and its least
// height and its margin over the highest cloud. All are empirical.
const float SHAFT_RANGE_M = 45000.0;
const float LEAST_SHAFT_HEIGHT_M = 1500.0;
const float SHAFT_HEIGHT_MARGIN = 1.2;
// Air in shadow is still lit by the sky, so it keeps this share of its in-scattering. Empirical.
const float LEAST_SHADOWED_SHARE = 0.2;

// The distance that a ray's slices cover. It must vary smoothly between rays, so it ignores
// geometry.
float shafts_reach(vec3 direction) {
    float altitude_m = max(planet.eye_altitude_m, 0.0);
    float height_m =
        SHAFT_HEIGHT_MARGIN *
        max(direction.y > 0.0 ? shaft_grid.ceiling_m : altitude_m, LEAST_SHAFT_HEIGHT_M);
    return 1.0 / length(vec2(direction.y / height_m, 1.0 / (SHAFT_RANGE_M + altitude_m)));
}

// Where a slice starts, as a share of the reach.
float slice_start(float slice) {
    return slice * slice / float(SHAFT_SLICES * SHAFT_SLICES);
}

// `slice` counts texels.
vec4 froxel_at(ivec2 pixel, float slice) {
    vec2 size = vec2(shaft_grid.size);
    vec2 ray = within_written((vec2(pixel) + 0.5) * size / vec2(camera.viewport.zw), size);
    return textureLod(
        shafts, vec3(ray / vec2(SHAFT_COLUMNS, SHAFT_ROWS), slice * shaft_grid.slice_texel), 0.0);
}

vec4 shafts_before(ivec2 pixel, vec3 direction, float distance_m) {
    if (shaft_grid.size.x == 0) {
        return vec4(0.0);
    }
    float share = min(distance_m / shafts_reach(direction), 1.0);
    float slice = min(floor(sqrt(share) * float(SHAFT_SLICES)), float(SHAFT_SLICES - 1));
    float within = (share - slice_start(slice)) / (slice_start(slice + 1.0) - slice_start(slice));
    // The precipitation's slices come next, and may hold anything.
    vec4 texel = froxel_at(pixel, min(slice + within - 0.5, float(SHAFT_SLICES) - 0.503));
    return vec4(texel.rgb * (slice == 0.0 ? within : 1.0), texel.a);
}

vec3 with_shafts(vec3 in_scattered, vec3 difference) {
    return max(in_scattered + difference, LEAST_SHADOWED_SHARE * in_scattered);
}
