// Where a ray's cloud was in the previous frame; see AUX_MOTION.
#include "render/parallax.glsl"
#include "render/ray_sum.glsl"

vec3 motion_of(shaded_ray whole, ray view) {
    if (whole.transmittance >= 1.0) {
        return vec3(0.0);
    }
#ifdef WITH_BILLBOARDS
    if (whole.main_volume < 0) {
        int quad = ~whole.main_volume;
        return motion_from(view.origin + view.direction * quads[quad].distance_m +
                               quads[quad].travel,
                           own_ray_position(), QUAD_HISTORY_FRAMES);
    }
#endif
    float distance_m = whole.weighted_distance_m / (1.0 - whole.transmittance);
    vec3 now = view.origin + view.direction * distance_m;
    vec3 before = transform(volumes[whole.main_volume].view.previous_from_world, vec4(now, 1.0));
    // A wisp close by changes the picture, however far its mean distance is.
    float parallax = length(reprojection.eye_travel + before - now) * whole.weighted_nearness /
                     (1.0 - whole.transmittance);
    return motion_from(before, own_ray_position(), lasting_frames(parallax));
}
