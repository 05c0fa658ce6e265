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
float droplet_phase(float cosine) {
    const float bow_width = 0.0583;
    float off_bow = (cosine + 0.787) / bow_width;
    float bow = exp(-0.5 * off_bow * off_bow) / (2.0 * PI * sqrt(2.0 * PI) * bow_width);
    return 0.4964 * henyey_greenstein(cosine, 0.985) + 0.0784 * spherical_gaussian(cosine, 21.6) +
           0.385 * spherical_gaussian(cosine, 5.8) + 0.0286 * henyey_greenstein(cosine, -0.538) +
           0.0116 * bow;
}

float cloud_phase(float cosine, float anisotropy, float droplets) {
    cosine = min(cosine, 1.0);
    return mix(henyey_greenstein(cosine, anisotropy), droplet_phase(cosine), droplets);
}
