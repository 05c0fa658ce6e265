// One column of a layer: what each form is given, and what it gives back.
//
// A form has two steps. Its *plan* is four numbers that depend only on the place on the ground.
// Its cloud at a height then comes from the plans nearby, so it can lean and overhang.
#include "weather/conditions.glsl"

#pragma resource_set(weather)
uniform sampler3D billow_noise;

struct column {
    conditions asked;
    float threshold; // on a random field, that gives the form its coverage
    float spacing_m; // of the samples; finer features are left out
    float row_m;     // the same upward
    // In the clouds' lattice. The last three are unit vectors.
    uvec3 position;
    vec3 up;
    vec3 across;
    vec3 downwind;
};

// The cloud at a point. Detail noise carves it, as in field/density.glsl.
struct cloud_point {
    float profile;
    float decay;   // from 0, firm and billowy, to 1, wispy
    float density; // a share of the layer's extinction
};

// The same from afar, as a slab that fills part of a pixel. Heights are shares of the thickness.
struct slab {
    float cover;
    float base;
    float top;
    float fill;  // its mean extinction, over the layer's
    float bumps; // from 0 for a level top to 1 for separate heaps
};

// The including kernel defines this: the plan at an offset along the ground, in metres on the axes
// of the clouds' lattice.
vec4 plan_beside(column here, vec3 offset_m);

column column_at(ground under, conditions asked, float spacing_m, float row_m) {
    vec3 up = direction_in(layer.clouds, under.up);
    vec3 across = direction_in(layer.clouds, layer.across);
    // The last term is for the poles of a layer that turns on a globe.
    across = normalize(across - up * dot(across, up) + 1e-4 * cross(up, vec3(0.48, 0.6, 0.64)));
    // Toward no coverage and full coverage, the threshold runs on as it is.
    float threshold = threshold_for(asked.coverage);
    float fitted = clamp(threshold, -3.0, 3.0);
    threshold += fitted * (layer.threshold_fit.x - 1.0) + layer.threshold_fit.y;
    if (FORM == FORM_HEAP || FORM == FORM_STORM) {
        // Cells that are too coarse for bubbles lose the cover that those add.
        threshold -= (max(layer.threshold_fit.y, 0.0) + 0.06) *
                     (1.0 - resolved_share(layer.type.bubble_shift - 2, spacing_m));
    }
    return column(asked, threshold, spacing_m, row_m, position_in(layer.clouds, under.point), up,
                  across, cross(up, across));
}

uvec3 moved(uvec3 position, vec3 offset_m) {
    return position + uvec3(ivec3(round(offset_m * float(LATTICE_UNITS_PER_M))));
}

// Where the air at a height over the base has risen from.
uvec3 risen_position(column here, float height_m) {
    return moved(here.position - uvec3(layer.rise), here.up * height_m);
}

// `purpose` tells apart the fields of one lattice, from 0 to 7.
lattice_point point_for(uvec3 position, int shift, int purpose) {
    return lattice_point_at(position, shift,
                            uint(layer.clouds.seed) * 256u + uint(shift * 8 + purpose));
}

// Billow noise that repeats after 2^shift units: cellular noise in x, and wisps in y. Both are
// higher where there is more cloud, with a mean of 0 and a variance of about 1.
vec2 billows_at(uvec3 position, int shift, float spacing_m) {
    vec3 p = vec3(position & ((1u << shift) - 1u)) / float(1 << shift);
    float level = log2(0.5 * float(DETAIL_NOISE_SIDE) * spacing_m / metres_of(shift));
    vec4 noise = textureLod(billow_noise, p, max(level, 0.0));
    return (vec2(0.42, 0.45) - noise.br) * vec2(4.6, 6.0);
}

// The depth over which the profile rises by 1, across and upward. No ramp is so short that the
// cells would show.
vec2 ramps_m(column here) {
    return max(vec2(layer.type.ramp_m, min(layer.type.ramp_m, 0.2 * here.asked.thickness_m)),
               1.5 * vec2(here.spacing_m, here.row_m));
}

// The profile at a depth under the surface, in ramps. At a depth of 0 the detail noise leaves half
// of the cloud, which takes more of a profile where it is wispy.
float profile_at_depth(float depth, float decay) {
    return mix(0.3, 0.47, decay) + depth;
}

// Thin cloud is only the peaks of its detail noise. Far away that noise is filtered to its mean,
// which would leave nothing. So as `lost` goes to 1, the profile rises clear of the noise, and the
// density falls to keep the mean extinction. `erosion` has the noise's mean and its standard
// deviation.
cloud_point without_detail(cloud_point found, float lost, vec2 erosion) {
    float raised =
        mix(found.profile, max(found.profile, saturate(8.0 * found.profile - 0.5)), lost);
    // The means of what is left of each profile, by the logistic curve of share_below.
    vec2 left = log(
        1.0 + exp(1.7 * (clamp(vec2(found.profile, raised), 0.0, 1.0) - erosion.x) / erosion.y));
    return cloud_point(raised, found.decay, found.density * left.x / left.y);
}
