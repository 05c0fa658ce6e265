// How a pixel gathers light from things smaller than itself.
#include "core/math.glsl"

// In pixels. At this radius the filter's spectrum has a zero at the pixel frequency, so a point's
// pixels sum to the same within 1% wherever it falls among them.
const float POINT_SPREAD_PIXELS = 1.76;

// In radians. The floor keeps offsets between float directions meaningful.
float point_spread_radius(float pixel_angle) {
    return POINT_SPREAD_PIXELS * max(pixel_angle, 1e-6);
}

// Integrates to 1 over the plane.
float point_spread(float offset_squared, float radius) {
    float radius_squared = radius * radius;
    float falloff = max(1.0 - offset_squared / radius_squared, 0.0);
    return falloff * falloff * falloff * (4.0 / PI) / radius_squared;
}
