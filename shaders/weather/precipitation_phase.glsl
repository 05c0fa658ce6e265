// Which way rain and snow scatter sunlight. `cosine` is 1 when it goes straight on.
#include "light/phase.glsl"

// The two bows of a drop, from Descartes' ray: their angles from the antisolar point in degrees, at
// 650, 600, 560, 520, 480 and 430 nm.
const vec2 BOW_ANGLES[6] = vec2[](vec2(42.3, 50.4), vec2(42.1, 50.8), vec2(41.9, 51.2),
                                  vec2(41.6, 51.6), vec2(41.2, 52.3), vec2(40.7, 53.3));
// What each of those bands adds to linear sRGB. They sum to white.
const vec3 BAND_COLOURS[6] =
    vec3[](vec3(0.42, -0.03, -0.01), vec3(0.72, 0.12, -0.03), vec3(0.12, 0.44, -0.05),
           vec3(-0.24, 0.43, 0.0), vec3(-0.12, 0.12, 0.37), vec3(0.10, -0.08, 0.72));
// The sun's disc and the drops' sizes blur a bow by about this many degrees.
const float BOW_BLUR = 0.42;
// Each bow's phase function one degree from its edge, per steradian, from geometric optics.
const vec2 BOW_STRENGTHS = vec2(0.03, 0.0055);

// Light piles up at a bow's edge, and falls off as the inverse root of the angle from it: inward
// from the primary, and outward from the secondary.
vec3 rainbow_phase(float cosine) {
    float angle = degrees(acos(clamp(-cosine, -1.0, 1.0)));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 6; i++) {
        vec2 within = vec2(BOW_ANGLES[i].x - angle, angle - BOW_ANGLES[i].y);
        vec2 profile = smoothstep(-1.5 * BOW_BLUR, BOW_BLUR, within) *
                       inversesqrt(max(within, 0.0) + 0.6 * BOW_BLUR);
        profile.y *= exp(-0.05 * max(within.y, 0.0));
        sum += BAND_COLOURS[i] * dot(profile, BOW_STRENGTHS);
    }
    return sum;
}

// Half of a drop's extinction is diffraction, which stays within the sun's glare. Most of the rest
// is refracted forward, and a little is reflected in all directions.
vec3 rain_phase(float cosine) {
    return max(0.45 * henyey_greenstein(cosine, 0.98) + 0.44 * spherical_gaussian(cosine, 6.5) +
                   0.04 / (4.0 * PI) + rainbow_phase(cosine),
               0.0);
}

float snow_phase(float cosine) {
    return ICE_PEAK.x * henyey_greenstein(cosine, ICE_PEAK.y) +
           ICE_SPREAD.x * henyey_greenstein(cosine, 0.4);
}
