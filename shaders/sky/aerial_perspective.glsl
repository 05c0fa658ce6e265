// Reads the aerial-perspective table. In place of in-scattering and transmittance, a texel stores
// the air's mean extinction up to that point, and its colour: the in-scattering over the opacity.
// Both interpolate well, even in fog that is opaque within one slice.
#include "sky/view_tables.glsl"

#pragma resource_set(sky)
uniform sampler3D aerial_table; // the colours, and then along z the extinctions

// `at` is the share of the slices, and then the sky_view_uv.
vec3 aerial_colour(vec3 at) {
    return textureLod(aerial_table, vec3(at.xy, 0.5 * at.z), 0.0).rgb;
}

vec3 aerial_extinction(vec3 at) {
    return textureLod(aerial_table, vec3(at.xy, 0.5 + 0.5 * at.z), 0.0).rgb;
}

// What all the points on one ray from the eye have in common.
struct haze_ray {
    vec2 uv; // in the view tables
    float start_m;
    float length_m; // of its air_path; negative if that ends on the ground
};

haze_ray haze_ray_along(vec3 direction) {
    float above = angle_above_horizon(direction);
    air_path path = path_from_eye(direction, above < 0.0);
    return haze_ray(sky_view_uv(direction, above), path.start_m,
                    above < 0.0 ? -max(path.length_m, 1e-3) : max(path.length_m, 1e-3));
}

// Returns the optical depth of the air from the eye to `distance_m`, and gives its in-scattering.
vec3 haze_depth_on(haze_ray path, float distance_m, out vec3 in_scattered) {
    bool meets_ground = path.length_m < 0.0;
    path.length_m = abs(path.length_m);
    float in_air_m = clamp(distance_m - path.start_m, 0.0, path.length_m);
    // A slice is stored at its far end.
    float slice =
        steps_share(saturate(in_air_m / path.length_m), meets_ground) - 0.5 / float(AERIAL_SLICES);
    vec3 at = vec3(slice, path.uv);
    vec3 colour = aerial_colour(at);
    vec3 depth = aerial_extinction(at) * (in_air_m / EXTINCTION_UNIT_M);
    if (meets_ground) {
        // The host's valleys may lie below altitude 0, where the air is taken to be as at altitude
        // 0. The margin keeps the rounding error of a large distance from counting as such a
        // valley.
        const float rounding = 5e-7;
        depth += extinction_with_haze(densities_at(0.0)) *
                 max(distance_m * (1.0 - rounding) - path.start_m - path.length_m, 0.0);
    }
    in_scattered = colour * opacity_of_depth(depth);
    return depth;
}

vec3 haze_depth_along(vec3 direction, float distance_m, out vec3 in_scattered) {
    return haze_depth_on(haze_ray_along(direction), distance_m, in_scattered);
}

void haze_along(vec3 direction, float distance_m, out vec3 in_scattered, out vec3 transmittance) {
    transmittance = exp(-haze_depth_along(direction, distance_m, in_scattered));
}
