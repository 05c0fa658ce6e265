// Reads the froxels of rain and snow, which weather/precipitation_shafts.comp fills. Each has the
// optical depth from the eye to its far end in alpha. RGB is that times the colour, which unlike
// the colour itself can be interpolated with empty froxels.
#include "core/math.glsl"
#include "sky/shafts.glsl"

// The grid ends on an ellipsoid around the eye, as that of the shafts does.
const float PRECIPITATION_RANGE_M = 100e3;
const float PRECIPITATION_HEIGHT_MARGIN = 1.4;
const float LEAST_PRECIPITATION_HEIGHT_M = 600.0;

// Depths are stored as if their ray reached this far, so that even rain interpolates exactly
// between rays.
const float STORED_REACH_M = 10e3;

float precipitation_reach(vec3 direction) {
    float height_m = direction.y > 0.0 ? shaft_grid.precipitation_ceiling_m : planet.eye_altitude_m;
    height_m = PRECIPITATION_HEIGHT_MARGIN * max(height_m, 0.0) + LEAST_PRECIPITATION_HEIGHT_M;
    return 1.0 / length(vec2(direction.y / height_m, 1.0 / PRECIPITATION_RANGE_M));
}

// Where a slice starts, as a share of the reach.
float precipitation_slice_start(float slice) {
    return slice * slice / float(PRECIPITATION_SLICES * PRECIPITATION_SLICES);
}

// The colour and the optical depth of the precipitation before a point on the ray through a pixel.
// The colour includes the haze in front of it.
vec4 precipitation_depth_before(ivec2 pixel, vec3 direction, float distance_m) {
    const float slices = float(PRECIPITATION_SLICES);
    float reach_m = precipitation_reach(direction);
    float share = min(distance_m / reach_m, 1.0);
    float slice = min(floor(sqrt(share) * slices), slices - 1.0);
    float start = precipitation_slice_start(slice);
    float within = (share - start) / (precipitation_slice_start(slice + 1.0) - start);
    vec4 texel = froxel_at(pixel, float(SHAFT_SLICES) + max(slice + within - 0.5, 0.503));
    return vec4(texel.rgb / max(texel.a, 1e-7),
                texel.a * (reach_m / STORED_REACH_M) * (slice == 0.0 ? within : 1.0));
}

// The same as a layer to put over what is behind it: its radiance and its transmittance.
vec4 precipitation_before(ivec2 pixel, vec3 direction, float distance_m) {
    if (shaft_grid.has_precipitation == 0) {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    vec4 found = precipitation_depth_before(pixel, direction, distance_m);
    float transmittance = exp(-found.a);
    return vec4(found.rgb * (1.0 - transmittance), transmittance);
}
