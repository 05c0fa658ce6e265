// The ground under a cascade.
#include "weather/layer.glsl"

// `at` is in metres, on the X and Z of the cascade's level frame.
ground cascade_ground(vec2 at) {
    if (layer.is_on_globe == 0) {
        return ground(vec3(at.x, 0.0, at.y), vec3(0.0, 1.0, 0.0));
    }
    // As the eye at the frame's origin sees it.
    at /= layer.radius_m + layer.base_m;
    return ground_below(normalize(vec3(at.x, sqrt(saturate(1.0 - dot(at, at))), at.y)));
}
