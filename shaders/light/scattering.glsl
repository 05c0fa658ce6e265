// Shading terms for multiply scattered light. The unnamed weights are a least-absolute-error fit to
// a path tracer, which docs/lighting.md describes.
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

// Light from a source behind an optical depth.
struct beam_light {
    float direct;            // not scattered before
    float forward_scattered; // scattered forward a few times
    float depth_cue;         // 1 at a lit surface, and falls with depth as diffuse light does
};

// `depth` is the optical depth to the light, and `local_depth` the part of it within a few cells.
beam_light beam_through(volume_record volume, medium cloud, float depth, float local_depth) {
    float direct = exp(-depth);
    float once = volume.albedo * max(volume.anisotropy, 0.0) * depth * direct;
    float onward = exp(-cloud.extinction_scale * depth) - direct;
    // Real billows have a denser skin than a field can hold, so photographs show their shadows more
    // clearly than the fit does. This was set by eye, and leaves a density grid as it is.
    float relief =
        mix(1.0, 0.55 + 0.7 / (1.0 + 0.1 * (depth + 1.5 * local_depth)), volume.edge_sharpening);
    return beam_light(direct, 1.17 * once + 0.52 * onward,
                      relief / (1.0 + 0.2 * cloud.transport * depth));
}

// The phase function for direct light, and the wider one for light scattered forward a few times.
vec2 phase_lobes(volume_record volume, medium cloud, float cosine) {
    return vec2(cloud_phase(cosine, volume.anisotropy, volume.droplets),
                henyey_greenstein(cosine, cloud.peak));
}

// Restores contrast to the solved light, whose cells are too coarse to resolve a lit surface.
float diffuse_weight(float depth_cue) {
    return 0.38 + 0.82 * depth_cue;
}

// The phase function for direct light that is scattered behind a point and passes through it to the
// eye. It grows with `cell_depth`, because filtering misses more of the beam in dense cells.
float onward_lobe(float cosine, float anisotropy, float cell_depth) {
    return max((1.19 + 2.64 * cell_depth / (cell_depth + 2.0)) *
                       henyey_greenstein(cosine, anisotropy) -
                   0.35 / (4.0 * PI),
               0.0);
}

// The share of diffuse light that survives in deep cloud: the reflectance of a deep layer (the
// similarity relation, van de Hulst 1974).
float survival(volume_record volume, medium cloud) {
    float s = sqrt((1.0 - volume.albedo) / cloud.transport);
    return (1.0 - s) / (1.0 + s);
}

// A cheap estimate of multiple scattering, for where nothing is solved. `chord` is the optical
// depth right through the cloud along the light: thin cloud scatters little light twice.
float estimated_glow(volume_record volume, medium cloud, float chord, float depth_cue,
                     float cosine) {
    float held = cloud.transport * chord / (cloud.transport * chord + 2.0);
    float lobe = 1.5 / (4.0 * PI) + 0.55 * henyey_greenstein(cosine, cloud.anisotropy);
    // Absorption adds to the transport depth but redirects no light, so it is left out here.
    float turning = (1.0 - volume.anisotropy) * chord;
    return turning / (turning + 2.0) * mix(volume.albedo, survival(volume, cloud), held) * lobe *
           pow(depth_cue, 1.5);
}

// The estimate for a layer of cloud: its two-stream transmittance. A single cloud loses light
// through its sides and a layer does not, so deep inside this exceeds estimated_glow and takes
// over.
float deck_glow(float transport_depth, float sun_height, float cover) {
    float height = max(sun_height, 0.0);
    float closed = cover * cover;
    return (0.15 * cover + 0.85 * closed * closed) * height / PI *
           (1.0 - exp(-0.5 * transport_depth)) / (1.3 + 0.75 * transport_depth * height);
}
