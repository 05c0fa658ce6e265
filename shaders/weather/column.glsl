// One column of a cascade: what each form is given, and what it gives back.
#include "weather/cascade_record.h"
#include "weather/pattern.glsl"

layout(std140) uniform cascade_block {
    cascade_record cascade;
};
uniform sampler3D detail_noise;

// The share of the thickness at which a level base lies: the lowest that 16 rows can place.
const float LEVEL_BASE = 0.035;

// The fields have mean 0 and variance 1 in every cascade, so a threshold gives the same cover.
struct column {
    uvec2 position; // in units
    float coverage;
    float threshold; // that a share `coverage` of a field exceeds
    float fine;      // the thermals
    float broad;     // without their small octaves
    float cluster;   // one octave of four times the clouds' spacing
    float swell;     // one of their spacing
    float ripple;    // one of a quarter of it
    float slope_m;   // `fine` changes by 1 over about this distance
};

// The cloud of a column. Depths are in ramps, over which the profile rises by 1.
struct body {
    float side;  // the depth behind its side, at the base
    float core;  // the same higher up, where small thermals have died out
    float base;  // as a share of the thickness
    float top;   // likewise
    float steep; // the rise of the top for each metre across
    float puff;  // how far billows move the side and the top, over billow_m
    float sag;   // and how far the base, as a share of the thickness
    float decay; // 0 is firm and billowy, 1 wispy and thin
};

const body NO_BODY = body(-100.0, -100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);

float metres_of(int shift) {
    return cascade.unit_m * float(1 << shift);
}

float cell_width_m() {
    return metres_of(cascade.level + 1);
}

// No ramp is so short that the cells would show.
float side_ramp_m() {
    return max(cascade.ramp_m, 1.5 * cell_width_m());
}

// From 0 to 1 over 2^shift units.
vec2 place_in_period(uvec2 position, ivec2 shift) {
    return vec2(position & ((uvec2(1u) << uvec2(shift)) - 1u)) / vec2(ivec2(1) << shift);
}

// The mip level at which a texel of the noise is as wide as a cell. It has 2^7 texels a side.
float level_for_period(float period_m) {
    return log2(128.0 * cell_width_m() / period_m);
}

// The depth behind the line on which the thermals cross the threshold.
float side_of_thermals(column here) {
    return (here.fine - here.threshold) * max(here.slope_m / side_ramp_m(), 0.8);
}

// From the largest clouds' spacing: two octaves that cluster them, then the clouds and what frays
// them. The weights fall slowly, which gives many small clouds for each large one.
const int OCTAVES = 7;
const int CLOUD_OCTAVE = 2;
const int OCTAVE_SHIFTS[OCTAVES] = int[](4, 2, 0, -1, -2, -3, -4);
const float OCTAVE_WEIGHTS[OCTAVES] = float[](0.14, 0.24, 0.55, 0.58, 0.55, 0.46, 0.3);
const float BROAD_WEIGHTS[OCTAVES] = float[](0.14, 0.24, 0.58, 0.58, 0.27, 0.0, 0.0);
// Doublings eastward, as the wind draws real clouds out into streets.
const int OCTAVE_STRETCHES[OCTAVES] = int[](0, 0, 0, 1, 0, 0, 0);
// Cycles in the 16384 s of life_phase: a cumulus lives some twenty minutes, a fragment a few.
const float OCTAVE_PACES[OCTAVES] = float[](2.0, 3.0, 6.0, 10.0, 16.0, 24.0, 32.0);
// The root mean square of the gradient of `thermals`, for squares of side 1.
const float THERMAL_GRADIENT = 2.58;

uint seed_of(int purpose) {
    return uint(cascade.seed) * 16u + uint(purpose);
}

// An octave of under two cells a square is left out, and the clouds' own makes up its variance, so
// that far clouds cluster as near ones do. That one stays, and is never smaller than a cell.
column column_at(uvec2 position, float coverage) {
    column found =
        column(position, coverage, threshold_for(coverage), 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    int least_shift = cascade.level + 2;
    vec2 clusters = vec2(0.0); // fine and broad
    vec2 cluster_variance = vec2(0.0);
    vec2 clouds = vec2(0.0);
    vec2 cloud_variance = vec2(0.0);
    float squared_gradient = 0.0;
    for (int i = 0; i <= CLOUD_OCTAVE ||
                    (i < OCTAVES && cascade.cloud_shift + OCTAVE_SHIFTS[i] >= least_shift);
         i++) {
        int shift = max(cascade.cloud_shift + OCTAVE_SHIFTS[i], least_shift - 1);
        float value = thermals(position, ivec2(shift + OCTAVE_STRETCHES[i], shift), seed_of(i),
                               cascade.life_phase, OCTAVE_PACES[i]);
        vec2 weights = vec2(OCTAVE_WEIGHTS[i], BROAD_WEIGHTS[i]);
        if (i < CLOUD_OCTAVE) {
            clusters += weights * value;
            cluster_variance += weights * weights;
            found.cluster = value;
        } else {
            clouds += weights * value;
            cloud_variance += weights * weights;
            float gradient = THERMAL_GRADIENT * weights.x / metres_of(shift);
            squared_gradient += gradient * gradient;
        }
        found.swell = i == CLOUD_OCTAVE ? value : found.swell;
        found.ripple = i == CLOUD_OCTAVE + 2 ? value : found.ripple;
    }
    vec2 scale = sqrt((1.0 - cluster_variance) / cloud_variance);
    found.fine = clusters.x + scale.x * clouds.x;
    found.broad = clusters.y + scale.y * clouds.y;
    found.slope_m = inversesqrt(squared_gradient) / scale.x;
    return found;
}
