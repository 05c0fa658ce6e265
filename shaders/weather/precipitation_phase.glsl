// Which way rain and snow scatter sunlight. `cosine` is 1 when it goes straight on.
#include "light/phase.glsl"

// The two bows of a drop, from Descartes' ray: their angles from the antisolar point in degrees, at
// 650, 600, 560, 520, 480 and 430 nm.
const vec2 BOW_ANGLES[6] = vec2[](vec2(42.33, 50.45), vec2(42.14, 50.79), vec2(41.95, 51.13),
                                  vec2(41.71, 51.54), vec2(41.44, 52.04), vec2(40.98, 52.87));
// What each of those bands adds to linear sRGB. They sum to white.
const vec3 BAND_COLOURS[6] =
    vec3[](vec3(0.42, -0.03, -0.01), vec3(0.72, 0.12, -0.03), vec3(0.12, 0.44, -0.05),
           vec3(-0.24, 0.43, 0.0), vec3(-0.12, 0.12, 0.37), vec3(0.10, -0.08, 0.72));
// The standard deviation of a bow's blur, in degrees: from the sun's disc, the width of a band, and
// diffraction by drops of 1 to 2 mm.
const float BOW_BLUR = 0.22;
// Each bow's phase function one degree from its edge, per steradian, from geometric optics.
const vec2 BOW_STRENGTHS = vec2(0.034, 0.0055);

// Light piles up at a bow's edge, and falls off as the inverse root of the angle from it: inward
// from the primary, and outward from the secondary. Far from the edge it falls faster, as Fresnel's
// factors do. The profile is a fit to that inverse root under a Gaussian blur.
vec3 rainbow_phase(float cosine) {
    float angle = degrees(acos(clamp(-cosine, -1.0, 1.0)));
    float outside = max(angle - BOW_ANGLES[2].y, 0.0);
    vec2 strengths = BOW_STRENGTHS * vec2(mix(0.56, 1.0, smoothstep(17.0, 32.0, angle)),
                                          exp(-0.009 * outside * outside));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 6; i++) {
        vec2 within = vec2(BOW_ANGLES[i].x - angle, angle - BOW_ANGLES[i].y);
        vec2 profile = smoothstep(-2.4 * BOW_BLUR, BOW_BLUR, within) *
                       inversesqrt(max(within, 0.9 * BOW_BLUR));
        sum += BAND_COLOURS[i] * dot(profile, strengths);
    }
    return sum;
}

// Half of a drop's extinction is diffraction, which stays within the sun's glare. Most of the rest
// is refracted forward. A little is reflected from the surface, and only that lights Alexander's
// dark band, between the bows.
vec3 rain_phase(float cosine) {
    return max(0.45 * henyey_greenstein(cosine, 0.98) + 0.44 * spherical_gaussian(cosine, 6.5) +
                   0.033 * henyey_greenstein(cosine, 0.55) + rainbow_phase(cosine),
               0.0);
}

float snow_phase(float cosine) {
    return ICE_PEAK.x * henyey_greenstein(cosine, ICE_PEAK.y) +
           ICE_SPREAD.x * henyey_greenstein(cosine, 0.4);
}
