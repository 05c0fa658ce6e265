// The atmosphere as a participating medium: its densities, its phase functions, and the geometry of
// rays in a spherical shell. A float holds the planet's radius only to half a metre, so points are
// given by altitude and never by radius.
#include "core/math.glsl"
#include "sky/sky_record.h"

#pragma resource_set(sky)
layout(std140) uniform sky_block {
    air_record air;
    daylight_record daylight;
    display_record display;
};

// A point in the atmosphere, or above it.
struct air_point {
    float altitude_m; // clamped to the atmosphere
    float above_air_m;
    vec3 up;
};

// The square of the distance to the horizon.
float horizon_squared(float altitude_m) {
    return altitude_m * (2.0 * air.radius_m + altitude_m);
}

// The inverse of horizon_squared.
float altitude_with_horizon(float squared_m) {
    return squared_m / (sqrt(air.radius_m * air.radius_m + squared_m) + air.radius_m);
}

// The sine of the horizon's elevation, which is never positive.
float horizon_sine(float altitude_m) {
    return -sqrt(horizon_squared(altitude_m)) / (air.radius_m + altitude_m);
}

// The point at `offset` from one at `altitude_m`. Y is up at the latter.
air_point air_point_at(float altitude_m, vec3 offset) {
    // Added before anything is squared, since the two nearly cancel for a distant eye.
    float y = altitude_m + offset.y;
    float found_m = altitude_with_horizon(max(horizon_squared(y) + dot(offset.xz, offset.xz), 0.0));
    return air_point(min(found_m, air.height_m), max(found_m - air.height_m, 0.0),
                     normalize(vec3(offset.x, air.radius_m + y, offset.z)));
}

// The distance from a point in the air to the ground or to the top of the atmosphere, given the
// sine of the ray's elevation. The caller says which, as rounding would misjudge rays at the
// horizon.
float length_in_air(float altitude_m, float sine, bool meets_ground) {
    float to_lowest_m = -(air.radius_m + altitude_m) * sine;
    float squared_m = horizon_squared(altitude_m);
    float ground_chord = to_lowest_m * to_lowest_m - squared_m;
    float half_chord_m = sqrt(max(ground_chord + air.top_tangent_m * air.top_tangent_m, 0.0));
    return meets_ground ? squared_m / max(to_lowest_m + sqrt(max(ground_chord, 0.0)), 1e-3)
                        : max(to_lowest_m + half_chord_m, 0.0);
}

// The part of a ray from the eye that is in the air.
struct air_path {
    float start_m; // from the eye
    float length_m;
    vec3 entry; // where it starts, from the ground under the eye
};

// For an eye in space, the path is found from the ray's closest approach to the planet's centre.
// Unlike the ray's elevation, that stays precise however far away the eye is.
air_path path_from_eye(vec3 direction, bool meets_ground) {
    if (daylight.altitude_m <= air.height_m) {
        return air_path(0.0, length_in_air(daylight.altitude_m, direction.y, meets_ground),
                        vec3(0.0, daylight.altitude_m, 0.0));
    }
    float eye_radius_m = air.radius_m + daylight.altitude_m;
    float level_squared = dot(direction.xz, direction.xz);
    float nearest_m = eye_radius_m * sqrt(level_squared);
    float ground_chord = (air.radius_m - nearest_m) * (air.radius_m + nearest_m);
    float half_chord_m = direction.y < 0.0
                             ? sqrt(max(ground_chord + air.top_tangent_m * air.top_tangent_m, 0.0))
                             : 0.0;
    float length_m =
        meets_ground ? max(half_chord_m - sqrt(max(ground_chord, 0.0)), 0.0) : 2.0 * half_chord_m;
    vec3 nearest = eye_radius_m * vec3(-direction.y * direction.xz, level_squared).xzy;
    return air_path(max(-eye_radius_m * direction.y - half_chord_m, 0.0), length_m,
                    nearest - direction * half_chord_m - vec3(0.0, air.radius_m, 0.0));
}

air_point air_point_on(air_path path, vec3 direction, float in_air_m) {
    return air_point_at(0.0, path.entry + direction * in_air_m);
}

// Distributes steps along a path: maps a fraction of the steps to a fraction of the length. Steps
// are shortest at the start and at the ground, where the air changes fastest.
float path_share(float steps, bool meets_ground) {
    if (!meets_ground) {
        return steps * steps;
    }
    return steps < 0.5 ? 2.0 * steps * steps : 1.0 - 2.0 * (1.0 - steps) * (1.0 - steps);
}

// The inverse of path_share.
float steps_share(float path, bool meets_ground) {
    if (!meets_ground) {
        return sqrt(path);
    }
    return path < 0.5 ? sqrt(0.5 * path) : 1.0 - sqrt(0.5 - 0.5 * path);
}

// The densities of molecules (Rayleigh), aerosol (Mie) and ozone, each relative to its greatest.
vec3 densities_at(float altitude_m) {
    return vec3(exp(-altitude_m / vec2(air.rayleigh_height_m, air.mie_height_m)),
                saturate(1.0 - abs(altitude_m - air.ozone_altitude_m) / air.ozone_half_width_m));
}

// Extinction per metre. Given densities times a length ("columns"), it returns an optical depth.
vec3 extinction_of(vec3 densities) {
    return mat3(air.rayleigh_scattering, air.mie_extinction, air.ozone_absorption) * densities;
}

float rayleigh_phase(float cosine) {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Cornette and Shanks 1992.
float mie_phase(float cosine) {
    float g = air.mie_anisotropy;
    float spread = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return 3.0 / (8.0 * PI) * (1.0 - g * g) / (2.0 + g * g) * (1.0 + cosine * cosine) * spread *
           spread * spread;
}

// The mean transmittance over a step, (1 - exp(-depth)) / depth, without its cancellation.
vec3 mean_transmittance(vec3 depth) {
    return mix(1.0 - depth * (0.5 - depth / 6.0), (1.0 - exp(-depth)) / max(depth, 1e-6),
               greaterThan(depth, vec3(0.02)));
}

// 1 - exp(-depth), likewise.
vec3 opacity_of_depth(vec3 depth) {
    return mix(depth * (1.0 - depth * (0.5 - depth / 6.0)), 1.0 - exp(-depth),
               greaterThan(depth, vec3(0.02)));
}
