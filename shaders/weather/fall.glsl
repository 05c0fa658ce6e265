// What becomes of precipitation between a layer's base and the ground.
#include "core/math.glsl"
#include "weather/precipitation_record.h"

// The terminal speeds of rain and of snow, in m/s.
const vec2 FALL_SPEEDS = vec2(7.0, 1.1);
// The air under a cloud is slower than the cloud by about this share, so a shaft trails behind it.
const float WIND_LAG = 0.3;

// Where a cloud leaves its precipitation.
struct precipitation_source {
    float rate;   // mm/h
    float base_m; // an altitude
    float fade_m; // the rate falls to 0 over this height in the cloud
};

// The level way from a point to where its precipitation left the base.
vec3 way_to_source(vec3 wind, float altitude_m, float base_m, float freezing_level_m) {
    float fall_m = max(base_m - altitude_m, 0.0);
    float as_snow_m = clamp(base_m - freezing_level_m, 0.0, fall_m);
    vec2 lags = min(WIND_LAG / FALL_SPEEDS, STEEPEST_SLANT / max(length(wind), 1e-3));
    return wind * dot(lags, vec2(fall_m - as_snow_m, as_snow_m));
}

// The rates of rain and of snow at an altitude, in mm/h.
vec2 rates_under(precipitation_source source, float altitude_m, float evaporation_per_m,
                 float freezing_level_m) {
    float fall_m = source.base_m - altitude_m;
    float left =
        saturate(1.0 + fall_m / source.fade_m) * saturate(1.0 - evaporation_per_m * fall_m);
    float melted = saturate((freezing_level_m - altitude_m) / MELTING_DEPTH_M);
    return source.rate * left * vec2(melted, 1.0 - melted);
}

// Per metre, of rain and of snow. They are power laws of the rate, which give a visibility of
// 4.4 km in 5 mm/h of rain, and of 1.3 km in 1 mm/h of snow (Rasmussen et al. 1999).
vec2 precipitation_extinctions(vec2 rates) {
    return vec2(3e-4, 3e-3) * pow(max(rates, 1e-20), vec2(0.67, 0.8));
}
