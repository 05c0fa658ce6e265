// Which way cloud scatters light. `cosine` is 1 when it goes straight on.
#include "core/math.glsl"

// Henyey and Greenstein 1941.
float henyey_greenstein(float cosine, float g) {
    float k = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * k * sqrt(k));
}

// Von Mises and Fisher's lobe, for a sharpness at which none of it wraps round.
float spherical_gaussian(float cosine, float sharpness) {
    return sharpness / (2.0 * PI) * exp(sharpness * (cosine - 1.0));
}

// Our fit to Mie theory for droplets of 10 micrometres, within 16% (rms) from 3 to 180 degrees: the
// diffraction peak, two lobes of refraction, back-scatter and the fogbow. Its mean cosine is 0.86.
// The peak is wider than in nature, since it is narrower than the sun's disc there.
// Each lobe has its share, and then its anisotropy, its sharpness or its cosine.
const vec2 DIFFRACTION = vec2(0.4964, 0.985);
const vec2 NARROW_REFRACTION = vec2(0.0784, 21.6);
const vec2 WIDE_REFRACTION = vec2(0.385, 5.8);
const vec2 BACK_SCATTER = vec2(0.0286, -0.538);
const vec2 FOGBOW = vec2(0.0116, -0.787);
const float FOGBOW_WIDTH = 0.0583;

float droplet_phase(float cosine) {
    float off_bow = (cosine - FOGBOW.y) / FOGBOW_WIDTH;
    float bow = exp(-0.5 * off_bow * off_bow) / (2.0 * PI * sqrt(2.0 * PI) * FOGBOW_WIDTH);
    return DIFFRACTION.x * henyey_greenstein(cosine, DIFFRACTION.y) +
           NARROW_REFRACTION.x * spherical_gaussian(cosine, NARROW_REFRACTION.y) +
           WIDE_REFRACTION.x * spherical_gaussian(cosine, WIDE_REFRACTION.y) +
           BACK_SCATTER.x * henyey_greenstein(cosine, BACK_SCATTER.y) + FOGBOW.x * bow;
}

float cloud_phase(float cosine, float anisotropy, float droplets) {
    cosine = min(cosine, 1.0);
    return mix(henyey_greenstein(cosine, anisotropy), droplet_phase(cosine), droplets);
}
