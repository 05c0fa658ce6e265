// Rays from pixels, and how far they go before the host's geometry.
#include "core/math.glsl"
#include "render/samples.glsl"

struct ray {
    vec3 origin;
    vec3 direction; // of length 1
};

// `position` is in pixels.
ray ray_at(vec2 position) {
    vec4 device = vec4(position * 2.0 / vec2(camera.viewport.zw) - 1.0, 1.0, 0.0);
    return ray(transform(camera.ray_origin, device),
               normalize(transform(camera.ray_direction, device)));
}

ray ray_through(ivec2 pixel) {
    return ray_at(vec2(pixel) + 0.5);
}

// The width of a pixel at a distance.
float footprint_at(float distance_m) {
    return camera.pixel_m + camera.pixel_angle * distance_m;
}

// Nearness is a depth that is 1 at the near plane and 0 at the far, in any convention.
float distance_at_nearness(ray view, float nearness) {
    vec4 plane = camera.nearness_row - nearness * camera.w_row;
    return -dot(plane, vec4(view.origin, 1.0)) / dot(plane.xyz, view.direction);
}

float near_plane_distance(ray view) {
    if (camera.is_orthographic != 0) {
        return 0.0;
    }
    if (camera.ray_start_m >= 0.0) {
        return camera.ray_start_m;
    }
    // A ray can point away from an oblique near plane, and then sees nothing.
    float distance_m = distance_at_nearness(view, 1.0);
    return distance_m >= 0.0 ? distance_m : FAR_AWAY_M;
}

float nearness_of(float depth) {
    return camera.depth_kind == DEPTH_REVERSED ? depth : 1.0 - depth;
}

bool is_geometry(float depth) {
    return nearness_of(depth) > 0.0;
}

float distance_at_depth(float depth, ray view) {
    if (!is_geometry(depth)) {
        return FAR_AWAY_M;
    }
    float distance_m =
        camera.depth_kind == DEPTH_LOGARITHMIC
            ? (exp2(depth * camera.log2_far) - 1.0) / dot(camera.w_row.xyz, view.direction)
            : distance_at_nearness(view, min(nearness_of(depth), 1.0));
    // Rounding can carry a depth at the far end past infinity, which comes out negative.
    return distance_m > -1e-3 ? clamp(distance_m, 0.0, FAR_AWAY_M) : FAR_AWAY_M;
}

float geometry_depth(ivec2 pixel) {
    if (camera.depth_kind == DEPTH_ABSENT) {
        return 1.0;
    }
    vec2 sides = depth_texel(pixel).rg;
    return target.is_near_side != 0 ? sides.g : sides.r;
}

// How far `view` goes to reach the depth of a pixel, which need not be the one it passes through.
float geometry_distance(ivec2 pixel, ray view) {
    return distance_at_depth(geometry_depth(pixel), view);
}

// Where the ray meets sea level or, for an eye below that, a level just under the eye.
float distance_to_ground(ray view) {
    float curve = 0.5 / planet.radius_m;
    vec2 under = below_zero(curve * dot(view.direction.xz, view.direction.xz),
                            view.direction.y + 2.0 * curve * dot(view.origin.xz, view.direction.xz),
                            max(planet.eye_altitude_m + view.origin.y, 1.0) +
                                curve * dot(view.origin.xz, view.origin.xz));
    return under.x > 0.0 ? under.x : FAR_AWAY_M;
}

// Distances are compared as logarithms, which suit 16-bit floats.
float log_distance(float distance_m) {
    return log2(distance_m + 1.0);
}

const float LOG_FAR_AWAY = 99.0; // just under log_distance(FAR_AWAY_M)
// Geometry within this many octaves of distance is the same geometry.
const float SAME_DEPTH = 0.2;
