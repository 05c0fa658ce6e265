// The point-spread function with which stars and other sub-pixel sources are drawn.
#include "core/math.glsl"

// Its radius in pixels. At this radius its spectrum has a zero at the pixel frequency, so the
// pixels of a point source sum to the same within 1% wherever it falls among them.
const float POINT_SPREAD_PIXELS = 1.76;

// Its radius in radians. The lower bound keeps it above the rounding error of a direction.
float point_spread_radius(float pixel_angle) {
    return POINT_SPREAD_PIXELS * max(pixel_angle, 1e-6);
}

// Integrates to 1 over the plane.
float point_spread(float offset_squared, float radius) {
    float radius_squared = radius * radius;
    float falloff = max(1.0 - offset_squared / radius_squared, 0.0);
    return falloff * falloff * falloff * (4.0 / PI) / radius_squared;
}
