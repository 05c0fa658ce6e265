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

// The weights and scales below are a least-absolute-error fit to a path tracer, over 15 views of
// three clouds, thick and thin, with anisotropy from 0.6 to 0.85.

// The diffuse light at a transport depth toward the sun. It falls off as a power, not as an
// exponential, because light that is scattered is not lost.
float diffuse_sunlight(float transport_depth) {
    float x = 1.0 + 0.375 * transport_depth;
    return 0.72 / (x * x);
}

// The share of diffuse light that cloud of this transport depth holds in, and so lets build up.
float retention(float transport_depth) {
    return transport_depth / (transport_depth + 4.0);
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
// `relief` is added to the optical depth of the broadest beam.
float in_scattered_light(vec3 lobes, float optical_depth, float relief, float anisotropy,
                         float glow, float enclosure) {
    float forward = max(anisotropy, 0.0);
    float nudged = exp((forward * forward - 1.0) * optical_depth) - exp(-optical_depth);
    float spread = exp(-transport_share(anisotropy) * (optical_depth + relief));
    return lobes.y * nudged + 2.4 * lobes.z * spread * enclosure / (enclosure + 0.4) + glow;
}

// A heap loses light through its sides, but a deck has none, so far more comes through: the
// two-stream transmittance of a layer. It is added where the heap's own glow has died away.
float deck_glow(float transport_depth, float sun_height, float cover) {
    float height = max(sun_height, 0.0);
    float closed = cover * cover;
    return (0.15 * cover + 0.85 * closed * closed) * height / PI * (1.0 - exp(-0.5 * transport_depth)) /
           (1.3 + 0.75 * transport_depth * height);
}
