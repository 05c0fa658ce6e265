// The strength of the rising air under a layer, as a sum of octaves. A threshold on it gives the
// coverage, with many small clouds for each large one.
#include "weather/column.glsl"

// The first three have mean 0 and variance 1.
struct thermals {
    float fine;
    float broad;    // without the small octaves, which die out as they rise
    float tendency; // the rate of change of that: clouds grow where it is positive
    float vigour;   // another field, as wide as a cluster of clouds
    // The standard deviation of what an averaged column leaves out of `fine`.
    float unresolved;
};

// The wind draws clouds out into streets: this many waves across it in each side of their lattice.
const float STREETS_PER_SIDE = 1.8;

// Samples that are further apart than any clouds get larger clouds, and not none.
int coarsening_for(float spacing_m) {
    return max(int(ceil(log2(spacing_m / metres_of(layer.octaves[CLOUD_OCTAVE + 1].shift)))), 0);
}

// Octaves that the samples cannot hold are left out. With `is_averaged`, the column stands for all
// that lies between samples. Otherwise the clouds' own octaves make up the lost variance, so that
// the larger clouds cover what all did.
thermals thermals_at(column here, bool is_averaged) {
    int street_shift = layer.type.cloud_shift + 2;
    float street_weight = layer.street_weight * resolved_share(street_shift - 2, here.spacing_m);
    // These are of `fine`, `broad` and `tendency`.
    vec3 clusters = vec3(0.0);
    if (street_weight > 0.0) {
        clusters.xy += street_weight * waves(point_for(here.position, street_shift, 1),
                                             wave_shape(0.3, STREETS_PER_SIDE * here.across, 0.5),
                                             layer.life_phase, 2.0);
    }
    vec2 cluster_variance = vec2(street_weight * street_weight);
    vec3 clouds = vec3(0.0);
    vec2 cloud_variance = vec2(1e-12);
    float vigour = 0.0;
    int coarsening = is_averaged ? 0 : coarsening_for(here.spacing_m);
    for (int i = 0; i < THERMAL_OCTAVES; i++) {
        int shift = layer.octaves[i].shift + (i < CLOUD_OCTAVE ? 0 : coarsening);
        vec2 weights = layer.octaves[i].weights * resolved_share(shift, here.spacing_m);
        if (weights.x == 0.0) {
            continue;
        }
        vec4 fields = random_fields(point_for(here.position, shift, 0));
        vec4 turned = layer.octaves[i].turned;
        vec3 value =
            weights.xyy * vec3(vec2(dot(fields, turned)),
                               dot(fields, vec4(-turned.y, turned.x, -turned.w, turned.z)));
        vigour += layer.octaves[i].vigour_weight * dot(fields, turned * vec4(1.0, 1.0, -1.0, -1.0));
        if (i < CLOUD_OCTAVE) {
            clusters += value;
            cluster_variance += weights * weights;
        } else {
            clouds += value;
            cloud_variance += weights * weights;
        }
    }
    vec2 scale = is_averaged ? vec2(1.0) : sqrt((1.0 - cluster_variance) / cloud_variance);
    vec3 sum = clusters + scale.xyy * clouds;
    return thermals(sum.x, sum.y, sum.z, vigour,
                    is_averaged ? sqrt(saturate(1.0 - cluster_variance.x - cloud_variance.x))
                                : 0.0);
}

// How much `fine` and `broad` change in a metre, as a root mean square.
vec2 thermal_gradients(float spacing_m) {
    int coarsening = coarsening_for(spacing_m);
    vec2 variance = vec2(1e-12);
    vec2 squared = vec2(1e-20);
    for (int i = CLOUD_OCTAVE; i < THERMAL_OCTAVES; i++) {
        int shift = layer.octaves[i].shift + coarsening;
        vec2 weights = layer.octaves[i].weights * resolved_share(shift, spacing_m);
        variance += weights * weights;
        squared += weights * weights / (metres_of(shift) * metres_of(shift));
    }
    return FIELD_GRADIENT * sqrt(0.85 * squared / variance);
}

// The share of an averaged column in which the thermals exceed a threshold.
float thermal_cover(thermals found, float threshold) {
    return share_below((found.fine - threshold) / length(vec2(found.unresolved, 0.08)));
}

// The mean of an excess over the threshold, where there is any.
float mean_excess(thermals found, float excess) {
    return 0.5 * (excess + length(vec2(excess, 1.6 * found.unresolved)));
}
