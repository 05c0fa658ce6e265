// A ray's entry in AUX_MOTION.
#include "render/frame.glsl"

// Cloud has depth, and its light depends on the angle it is seen from, so a picture of it lasts
// only until the eye has moved this share of the distance.
const float LASTING_PARALLAX = 0.03;

// From that share in one frame.
float lasting_frames(float parallax) {
    return LASTING_PARALLAX / max(parallax, 1e-4) - 0.2;
}

// For cloud that was at `before`, and is now at a position in pixels.
vec3 motion_from(vec3 before, vec2 position, float frames) {
    vec3 projected = transform(reprojection.previous_rows, vec4(before, 1.0));
    vec2 offset = projected.xy / projected.z - position;
    bool is_known =
        projected.z > 0.0 && max(abs(offset.x), abs(offset.y)) < 30000.0 && frames > 0.0;
    return is_known ? vec3(offset, frames) : vec3(0.0);
}
