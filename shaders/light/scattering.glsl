// Shading terms for multiply scattered light.
#include "field/volume_record.h"
#include "light/phase.glsl"

// Cloud after delta-Eddington scaling (Joseph, Wiscombe and Weinman 1976), which treats light that
// is scattered into the forward peak as not scattered at all.
struct medium {
    float peak;             // the share of scattering that goes straight on
    float extinction_scale; // the share of the extinction that is left
    float albedo;           // scaled
    float anisotropy;       // scaled
    float transport;        // the transport (reduced) extinction over the true one
};

medium medium_of(volume_record volume) {
    float g = volume.anisotropy;
    float peak = max(g, 0.0) * g;
    float extinction_scale = 1.0 - volume.albedo * peak;
    return medium(peak, extinction_scale, volume.albedo * (1.0 - peak) / extinction_scale,
                  (g - peak) / (1.0 - peak), 1.0 - volume.albedo * g);
}

// The weight of the flux in the P1 approximation, 3 g. It is limited for strong back-scattering,
// which that approximation overstates.
float flux_weight(medium cloud) {
    return 3.0 * max(cloud.anisotropy, -0.4);
}

// A volume's material, as the shading's networks see it.
vec4 material_inputs(volume_record volume) {
    float transport = medium_of(volume).transport;
    return vec4(log2(1.03 - volume.anisotropy), sqrt((1.0 - volume.albedo) / transport),
                log2(transport * volume.extinction_per_m * volume.cell_m + 0.003),
                volume.edge_sharpening);
}

// 1 at a lit surface, and falls with the optical depth to the light as diffuse light does.
float diffuse_falloff(medium cloud, float depth) {
    return 1.0 / (1.0 + 0.2 * cloud.transport * depth);
}

// The shares of a beam that reach an optical depth: unscattered, and scattered forward a few times.
// The weights are a least-absolute-error fit to a path tracer.
vec2 beam_through(volume_record volume, medium cloud, float depth) {
    float direct = exp(-depth);
    float once = volume.albedo * max(volume.anisotropy, 0.0) * depth * direct;
    float onward = exp(-cloud.extinction_scale * depth) - direct;
    return vec2(direct, 1.17 * once + 0.52 * onward);
}

// The phase function for direct light, and the wider one for light scattered forward a few times.
vec2 phase_lobes(volume_record volume, medium cloud, float cosine) {
    return vec2(cloud_phase(cosine, particles(volume.anisotropy, volume.droplets, volume.halo)),
                henyey_greenstein(cosine, cloud.peak));
}

// The share of diffuse light that survives in deep cloud: the reflectance of a deep layer (the
// similarity relation, van de Hulst 1974).
float survival(volume_record volume, medium cloud) {
    float s = sqrt((1.0 - volume.albedo) / cloud.transport);
    return (1.0 - s) / (1.0 + s);
}

// A cheap estimate of the diffuse light, from a diffuse_falloff. `chord` is the optical depth right
// through the cloud along the light: thin cloud scatters little light twice.
float estimated_fluence(volume_record volume, medium cloud, float chord, float falloff) {
    float held = cloud.transport * chord / (cloud.transport * chord + 2.0);
    // Absorption adds to the transport depth but redirects no light, so it is left out here.
    float turning = (1.0 - volume.anisotropy) * chord;
    return turning / (turning + 2.0) * mix(volume.albedo, survival(volume, cloud), held) * falloff *
           sqrt(falloff);
}

// The share of that estimate which a lamp sends to the eye. It is matched to the solver.
float estimate_lobe(medium cloud, float cosine) {
    return 1.5 / (4.0 * PI) + 0.55 * henyey_greenstein(cosine, cloud.anisotropy);
}
