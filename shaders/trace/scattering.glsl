// Random directions that follow the phase functions of light/phase.glsl, and a matte surface.
#include "light/phase.glsl"
#include "trace/random.glsl"

// A direction at a given angle from `axis`. `around` is the share of a full turn about it. The
// basis is that of Duff et al. 2017.
vec3 deflected(vec3 axis, float cosine, float around) {
    float side = axis.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + axis.z);
    float b = axis.x * axis.y * a;
    vec3 tangent = vec3(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x);
    vec3 bitangent = vec3(b, side + axis.y * axis.y * a, -axis.y);
    float angle = 2.0 * PI * (around - 0.5);
    float sine = sqrt(saturate(1.0 - cosine * cosine));
    return normalize(axis * cosine + (tangent * cos(angle) + bitangent * sin(angle)) * sine);
}

// The inverse of Henyey and Greenstein's distribution, in a form that holds at g = 0.
float henyey_greenstein_cosine(float g, float pick) {
    float isotropic = 2.0 * pick - 1.0;
    float k = 1.0 + g * isotropic;
    return (isotropic + g) / k + 0.5 * g * (1.0 - g * g) * (1.0 - isotropic * isotropic) / (k * k);
}

// Picks one of cloud_phase's lobes by its share, and then a cosine from that.
float sample_cloud_phase(particles kind) {
    float lobe = random();
    float pick = random();
    if (lobe < kind.halo) {
        // The sum of two exponential deviates.
        return max(HALO_COSINE + dot(HALO_WIDTHS, log(vec2(pick, random()))), -1.0);
    }
    if (kind.halo > 0.0) {
        return henyey_greenstein_cosine(
            lobe < mix(ICE_PEAK.x, 1.0, kind.halo) ? ICE_PEAK.y : ICE_SPREAD.y, pick);
    }
    if (lobe >= kind.droplets) {
        return henyey_greenstein_cosine(kind.anisotropy, pick);
    }
    lobe /= kind.droplets;
    if (lobe < DIFFRACTION.x + BACK_SCATTER.x) {
        return henyey_greenstein_cosine(lobe < DIFFRACTION.x ? DIFFRACTION.y : BACK_SCATTER.y,
                                        pick);
    }
    lobe -= DIFFRACTION.x + BACK_SCATTER.x;
    if (lobe < NARROW_REFRACTION.x + WIDE_REFRACTION.x) {
        return max(1.0 + log(pick) /
                             (lobe < NARROW_REFRACTION.x ? NARROW_REFRACTION.y : WIDE_REFRACTION.y),
                   -1.0);
    }
    // Box and Muller's normal deviate.
    return max(FOGBOW.y + FOGBOW_WIDTH * sqrt(-2.0 * log(pick)) * cos(PI * random()), -1.0);
}
