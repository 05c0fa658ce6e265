// The view tables: the sky-view and aerial-perspective tables of Hillaire 2020. They hold the air's
// light in every direction from the eye, and share one latitude-longitude mapping. Columns are
// densest toward the key light. Rows are densest at the horizon, which lies between two of them.
// The aerial-perspective table also cuts each ray's path through the air into slices.
#include "sky/tables.glsl"

// Extinction is stored per this many metres, to stay in the range of 16-bit floats.
const float EXTINCTION_UNIT_M = 1e5;

float signed_root(float x) {
    return sign(x) * sqrt(abs(x));
}

// A sine by its Taylor series, exact to float precision within 90 degrees of 0. Some drivers' sin()
// is good to only about 1e-4, which is several rows near the horizon and all of a distant planet.
float precise_sine(float angle) {
    float x = angle * angle;
    return angle *
           (1.0 -
            x / 6.0 * (1.0 - x / 20.0 * (1.0 - x / 42.0 * (1.0 - x / 72.0 * (1.0 - x / 110.0)))));
}

vec3 sky_view_direction(ivec2 texel) {
    float across = 2.0 * unit_of_texel(texel.x, SKY_VIEW_COLUMNS) - 1.0;
    float azimuth = daylight.key_azimuth + PI * across * abs(across);
    float up = unit_of_texel(texel.y - SKY_VIEW_GROUND_ROWS, SKY_VIEW_SKY_ROWS);
    float down = 1.0 - unit_of_texel(texel.y, SKY_VIEW_GROUND_ROWS);
    float from_nadir =
        daylight.ground_span + (texel.y < SKY_VIEW_GROUND_ROWS ? -daylight.ground_span * down * down
                                                               : daylight.sky_span * up * up);
    vec2 level = precise_sine(min(from_nadir, PI - from_nadir)) *
                 normalize(vec2(cos(azimuth), sin(azimuth)));
    return vec3(level.x, precise_sine(from_nadir - 0.5 * PI), level.y);
}

// Measured from the nadir, so that it stays precise for a planet that looks tiny.
float angle_above_horizon(vec3 direction) {
    return atan(length(direction.xz), -direction.y) - daylight.ground_span;
}

// The texture coordinates of a direction. `above` is its angle_above_horizon.
vec2 sky_view_uv(vec3 direction, float above) {
    // Straight up or down has no azimuth, and any will do.
    float turns = (atan(direction.z, direction.x + 1e-20) - daylight.key_azimuth) / (2.0 * PI);
    float across = signed_root(2.0 * (turns - round(turns)));
    float row = above < 0.0
                    ? (1.0 - sqrt(saturate(-above / daylight.ground_span))) *
                          float(SKY_VIEW_GROUND_ROWS - 1)
                    : float(SKY_VIEW_GROUND_ROWS) +
                          sqrt(saturate(above / daylight.sky_span)) * float(SKY_VIEW_SKY_ROWS - 1);
    return vec2(texel_centre(0.5 + 0.5 * across, SKY_VIEW_COLUMNS),
                (row + 0.5) / float(SKY_VIEW_ROWS));
}

vec3 extinction_with_haze(vec3 densities) {
    return extinction_of(densities) + daylight.haze_per_m * densities.y;
}
