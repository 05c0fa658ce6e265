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

// Hexagonal prisms of ice turn light by 21.8 degrees or more, and mostly by little more. This lobe
// rises at that cosine, and falls off beyond it, as a difference of two exponentials in the cosine.
const float HALO_COSINE = 0.9318;
const vec2 HALO_WIDTHS = vec2(0.009, 0.005);

float halo_phase(float cosine) {
    vec2 tails = exp(min(cosine - HALO_COSINE, 0.0) / HALO_WIDTHS);
    return (tails.x - tails.y) / (2.0 * PI * (HALO_WIDTHS.x - HALO_WIDTHS.y));
}

// Rough crystals of ice have a diffraction peak, and spread the rest of the light far more widely
// than droplets do. Each lobe has its share and its anisotropy; the mean cosine is 0.75.
const vec2 ICE_PEAK = vec2(0.45, 0.985);
const vec2 ICE_SPREAD = vec2(0.55, 0.55);

float ice_phase(float cosine, float halo) {
    return mix(ICE_PEAK.x * henyey_greenstein(cosine, ICE_PEAK.y) +
                   ICE_SPREAD.x * henyey_greenstein(cosine, ICE_SPREAD.y),
               halo_phase(cosine), halo);
}

// Ice has an index of 1.307 at 680 nm, 1.311 at 550 and 1.316 at 440. So the halo's edge is 0.28
// degrees nearer the sun in red than in green, and 0.40 further in blue. These are in its cosine.
const vec3 HALO_DISPERSION = vec3(0.0018, 0.0, -0.0026);
// The halo has no colour to speak of further than this from HALO_COSINE.
const float HALO_COLOUR_REACH = 0.05;

// The phase function of ice in red, green and blue, over ice_phase.
vec3 halo_colour(float cosine, float halo) {
    vec3 rings = vec3(halo_phase(cosine - HALO_DISPERSION.r), halo_phase(cosine),
                      halo_phase(cosine - HALO_DISPERSION.b));
    return 1.0 + halo * (rings - rings.g) / ice_phase(cosine, halo);
}

// What cloud is made of. With a `halo` above 0 it is ice, and the other two are not used.
struct particles {
    float anisotropy;
    float droplets;
    float halo;
};

float cloud_phase(float cosine, particles kind) {
    cosine = min(cosine, 1.0);
    return kind.halo > 0.0 ? ice_phase(cosine, kind.halo)
                           : mix(henyey_greenstein(cosine, kind.anisotropy), droplet_phase(cosine),
                                 kind.droplets);
}
