// One column of a layer: what each form is given, and what it gives back. Heights are shares of the
// column's own thickness, from its own base.
#include "weather/conditions.glsl"

// The fields have mean 0 and variance 1, so a threshold gives the coverage.
struct column {
    conditions asked;
    float spacing_m; // of the samples, across and up; finer features are left out
    float rows;      // in its thickness
    // In the clouds' lattice.
    uvec3 position;
    vec3 up;
    vec3 across;

    float threshold;  // that a share `coverage` of a field exceeds
    float fine;       // the thermals
    float broad;      // without their small octaves
    float cluster;    // one octave of four times the clouds' spacing
    float swell;      // one of their spacing
    float ripple;     // one of a quarter of it
    float slope_m;    // `fine` changes by 1 over about this distance
    float unresolved; // the standard deviation of what an averaged column leaves out of `fine`
    float relief;     // the slope of `fine` toward the sun, in its own standard deviations
};

// The cloud of a column. Depths are in ramps, over which the profile rises by 1.
struct body {
    float side; // the depth behind its side, at the base
    float core; // the same higher up, where small thermals have died out
    float base;
    float top;
    float steep; // the rise of the top for each metre across
    float puff;  // how far billows move the side and the top, over billow_m
    float sag;   // and how far the base
    float decay; // 0 is firm and billowy, 1 wispy and thin
};

const body NO_BODY = body(-100.0, -100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);

// The same from afar, as a slab that fills part of a pixel.
struct slab {
    float cover;
    float base;
    float top;
    float fill;  // its mean extinction, over the layer's
    float bumps; // from 0 for a level top to 1 for separate heaps
};

// No ramp is so short that the cells would show.
float side_ramp_m(column here) {
    return max(layer.type.ramp_m, 1.5 * here.spacing_m);
}

// How far billows move a surface, in ramps.
float billow_reach(column here) {
    return min(layer.type.billow_m, 0.3 * here.asked.thickness_m) / side_ramp_m(here);
}

// The depth behind the line on which the thermals cross the threshold, for each unit of excess.
float ramps_per_excess(column here) {
    return max(here.slope_m / side_ramp_m(here), 0.8);
}

// The share of an averaged column in which the thermals exceed the threshold.
float thermal_cover(column here) {
    return share_below((here.fine - here.threshold) / length(vec2(here.unresolved, 0.08)));
}

// The mean of that excess, where there is any.
float mean_excess(column here, float excess) {
    return 0.5 * (excess + length(vec2(excess, 1.6 * here.unresolved)));
}

// The wind draws clouds out into streets: waves across it, on the clusters' lattice. With this
// weight, the squares of the octaves' add up to 1.
const float STREET_WEIGHT = 0.21;
const float STREETS_PER_SIDE = 1.8;

lattice_point point_for(column here, int shift, int purpose) {
    return lattice_point_at(here.position, layer.type.cloud_shift + shift,
                            uint(layer.clouds.seed) * 32u + uint(purpose));
}

// Octaves that samples `spacing_m` apart cannot hold are left out. With `is_averaged`, the column
// stands for all that lies between samples. Otherwise the clouds' own octaves make up the lost
// variance, so that the larger clouds cover what all did. `to_sun` is in the level frame.
column column_at(ground under, conditions asked, float spacing_m, float row_m, bool is_averaged,
                 vec3 to_sun) {
    column found =
        column(asked, spacing_m, asked.thickness_m / row_m, position_in(layer.clouds, under.point),
               direction_in(layer.clouds, under.up),
               direction_in(layer.clouds, layer.across - under.up * dot(layer.across, under.up)),
               threshold_for(asked.coverage), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    to_sun = direction_in(layer.clouds, to_sun);
    float street_weight = STREET_WEIGHT * resolved_share(layer.type.cloud_shift, spacing_m);
    // These are of `fine` and of `broad`.
    vec2 clusters = vec2(0.0);
    if (street_weight > 0.0) {
        clusters += street_weight * waves(point_for(found, 2, THERMAL_OCTAVES),
                                          wave_shape(0.3, STREETS_PER_SIDE * found.across, 0.5),
                                          layer.life_phase, 2.0);
    }
    vec2 cluster_variance = vec2(street_weight * street_weight);
    vec2 clouds = vec2(0.0);
    vec2 cloud_variance = vec2(1e-12);
    float squared_gradient = 1e-20;
    for (int i = 0; i < THERMAL_OCTAVES; i++) {
        octave_record octave = layer.octaves[i];
        int shift = octave.shift;
        float kept = resolved_share(layer.type.cloud_shift + shift, spacing_m);
        if (i == CLOUD_OCTAVE && !is_averaged) {
            // Cells that are wider than any cloud get larger clouds, and not none.
            shift = max(int(ceil(log2(spacing_m / metres_of(layer.type.cloud_shift)))), 0);
            kept = 1.0;
        }
        if (kept == 0.0) {
            continue;
        }
        vec2 value = waves_and_slope(point_for(found, shift, i), ANY_WAY, layer.life_phase,
                                     octave.pace, to_sun);
        vec2 weights = kept * vec2(octave.fine_weight, octave.broad_weight);
        if (i < CLOUD_OCTAVE) {
            clusters += weights * value.x;
            cluster_variance += weights * weights;
            found.cluster = i == CLOUD_OCTAVE - 1 ? kept * value.x : 0.0;
        } else {
            clouds += weights * value.x;
            cloud_variance += weights * weights;
            float gradient = WAVE_GRADIENT * weights.x / metres_of(layer.type.cloud_shift + shift);
            squared_gradient += gradient * gradient;
            found.relief += weights.y * value.y * 0.55;
        }
        found.swell = i == CLOUD_OCTAVE ? kept * value.x : found.swell;
        found.ripple = i == CLOUD_OCTAVE + 2 ? kept * value.x : found.ripple;
    }
    vec2 scale = is_averaged ? vec2(1.0) : sqrt((1.0 - cluster_variance) / cloud_variance);
    found.fine = clusters.x + scale.x * clouds.x;
    found.broad = clusters.y + scale.y * clouds.y;
    found.slope_m = inversesqrt(squared_gradient) / scale.x;
    found.unresolved =
        is_averaged ? sqrt(saturate(1.0 - cluster_variance.x - cloud_variance.x)) : 0.0;
    return found;
}
