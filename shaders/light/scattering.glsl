// How cloud scatters light. Radiance is per unit of irradiance unless a name says otherwise.
#include "core/math.glsl"

// Henyey and Greenstein 1941. `cosine` is 1 when the light goes straight on.
float henyey_greenstein(float cosine, float g) {
    float k = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * k * sqrt(k));
}

// The share of the extinction that turns light round, as opposed to nudging it onward.
float transport_share(float anisotropy) {
    return 1.0 - max(anisotropy, 0.0);
}

// The share of diffuse light that survives in cloud this enclosed. Its limit is the reflectance of
// a deep layer (the similarity relation, van de Hulst 1974).
float survival(float albedo, float anisotropy, float enclosure) {
    float s = sqrt((1.0 - albedo) / (1.0 - albedo * anisotropy));
    return mix(1.0, (1.0 - s) / (1.0 + s), enclosure);
}

// The diffuse radiance at a transport depth toward the sun. It falls off as a power, not as an
// exponential, because light that is scattered is not lost.
float diffuse_sunlight(float transport_depth) {
    float x = 1.0 + transport_depth / 4.0;
    return 1.0 / (x * x);
}

// The phase function, and its spread after a few and after many scatterings.
vec3 phase_lobes(float cosine, float g) {
    return vec3(henyey_greenstein(cosine, g), henyey_greenstein(cosine, g * abs(g)),
                henyey_greenstein(cosine, 0.5 * g));
}

float direct_light(vec3 lobes, float optical_depth) {
    return lobes.x * exp(-optical_depth);
}

// Light that reaches a point by way of other cloud. Each term is weighted by the probability that
// there is cloud to scatter it, so it vanishes in thin cloud, dims at edges and gathers in creases.
float in_scattered_light(vec3 lobes, float optical_depth, float anisotropy, float glow,
                         float enclosure) {
    float beam = exp(-transport_share(anisotropy) * optical_depth);
    float onward = 1.0 * lobes.y * (exp(-0.3 * optical_depth) - exp(-optical_depth) * (1.0 - enclosure));
    float spread = 2.0 * lobes.z * beam * enclosure;
    return onward + spread + glow * (0.35 + 0.25 * beam);
}
