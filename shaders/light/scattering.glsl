// How light that has been scattered many times reaches the eye. The weights are a least-absolute-
// error fit to a path tracer; docs/lighting.md has the method.
#include "field/volume_record.h"
#include "light/phase.glsl"

// Cloud as diffuse light sees it: what is only nudged onward counts as not scattered at all (the
// delta-Eddington scaling of Joseph, Wiscombe and Weinman 1976).
struct medium {
    float peak;       // the share of scattering that goes straight on
    float thinned;    // the share of the extinction that is left
    float albedo;     // of that
    float anisotropy; // likewise
    float transport;  // the share of the true extinction that turns light round or absorbs it
};

medium medium_of(volume_record volume) {
    float g = volume.anisotropy;
    float peak = max(g, 0.0) * g;
    float thinned = 1.0 - volume.albedo * peak;
    return medium(peak, thinned, volume.albedo * (1.0 - peak) / thinned, (g - peak) / (1.0 - peak),
                  1.0 - volume.albedo * g);
}

// The first moment of light overstates how it leans once it scatters strongly backward.
float leaning_of(medium cloud) {
    return 3.0 * max(cloud.anisotropy, -0.4);
}

// Light from a source behind an optical depth.
struct beam_light {
    float direct;    // not scattered before
    float nudged;    // scattered a few times, onward
    float depth_cue; // falls from 1 as the diffuse light near a surface does
};

// `local_depth` is the part of it within a few cells.
beam_light beam_through(volume_record volume, medium cloud, float depth, float local_depth) {
    float direct = exp(-depth);
    float once = volume.albedo * max(volume.anisotropy, 0.0) * depth * direct;
    float onward = exp(-cloud.thinned * depth) - direct;
    // Real billows have a denser skin than a field can hold, so photographs show their shadows more
    // clearly than the fit does. This was set by eye, and leaves a density grid as it is.
    float relief =
        mix(1.0, 0.55 + 0.7 / (1.0 + 0.1 * (depth + 1.5 * local_depth)), volume.edge_sharpening);
    return beam_light(direct, 1.17 * once + 0.52 * onward,
                      relief / (1.0 + 0.2 * cloud.transport * depth));
}

// The phase function, and its spread after a few scatterings.
vec2 phase_lobes(volume_record volume, medium cloud, float cosine) {
    return vec2(cloud_phase(cosine, volume.anisotropy, volume.droplets),
                henyey_greenstein(cosine, cloud.peak));
}

// The solved light is too coarse to know how far a point is from a lit surface.
float diffuse_weight(float depth_cue) {
    return 0.38 + 0.82 * depth_cue;
}

// How a beam that is scattered behind a point goes on to the eye. Dense cells hide more of the beam
// from the filter than thin ones, and it is spread by more than one scattering.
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

// The cheap term, which stands in for the solved light. `chord` is the optical depth of all the
// cloud that the light crosses here: thin cloud holds none in.
float estimated_glow(volume_record volume, medium cloud, float chord, float depth_cue,
                     float cosine) {
    float held = cloud.transport * chord / (cloud.transport * chord + 2.0);
    float lobe = 1.5 / (4.0 * PI) + 0.55 * henyey_greenstein(cosine, cloud.anisotropy);
    // Absorption adds to the transport depth, but turns no light round.
    float turning = (1.0 - volume.anisotropy) * chord;
    return turning / (turning + 2.0) * mix(volume.albedo, survival(volume, cloud), held) * lobe *
           pow(depth_cue, 1.5);
}

// A heap loses light through its sides, but a deck has none, so far more comes through: the
// two-stream transmittance of a layer. It takes over where the heap's own glow has died away.
float deck_glow(float transport_depth, float sun_height, float cover) {
    float height = max(sun_height, 0.0);
    float closed = cover * cover;
    return (0.15 * cover + 0.85 * closed * closed) * height / PI *
           (1.0 - exp(-0.5 * transport_depth)) / (1.3 + 0.75 * transport_depth * height);
}
