// Where a ray's cloud was in the previous frame; see AUX_MOTION.
#include "render/ray_sum.glsl"

// Cloud has depth, and its light depends on the angle it is seen from, so a picture of it lasts
// only until the eye has moved this share of the distance.
const float LASTING_PARALLAX = 0.03;

// For cloud that was at `before`.
vec3 motion_from(vec3 before, float frames) {
    vec3 projected = transform(reprojection.previous_rows, vec4(before, 1.0));
    vec2 offset = projected.xy / projected.z - own_ray_position();
    bool is_known =
        projected.z > 0.0 && max(abs(offset.x), abs(offset.y)) < 30000.0 && frames > 0.0;
    return is_known ? vec3(offset, frames) : vec3(0.0);
}

vec3 motion_of(shaded_ray whole, ray view) {
    if (whole.transmittance >= 1.0) {
        return vec3(0.0);
    }
#ifdef WITH_BILLBOARDS
    if (whole.main_volume < 0) {
        int quad = ~whole.main_volume;
        return motion_from(view.origin + view.direction * quads[quad].distance_m +
                               quads[quad].travel,
                           QUAD_HISTORY_FRAMES);
    }
#endif
    float distance_m = whole.weighted_distance_m / (1.0 - whole.transmittance);
    vec3 now = view.origin + view.direction * distance_m;
    vec3 before = transform(volumes[whole.main_volume].view.previous_from_world, vec4(now, 1.0));
    // A wisp close by changes the picture, however far its mean distance is.
    float parallax = length(reprojection.eye_travel + before - now) * whole.weighted_nearness /
                     (1.0 - whole.transmittance);
    return motion_from(before, LASTING_PARALLAX / max(parallax, 1e-4) - 0.2);
}
