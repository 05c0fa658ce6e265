// The profile and traits of one cascade of a layer, a column to an invocation. Cloud stands where
// the thermals exceed a threshold, and the further they do, the higher it heaps up.
#include "core/bindings.h"
#include "field/layout.h"
#include "weather/cascade_record.h"
#include "weather/pattern.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(binding = UNIFORM_SLOT_CASCADE, std140) uniform cascade_block {
    cascade_record cascade;
};
layout(binding = UNIT_NOISE) uniform sampler3D billow_noise;
layout(binding = UNIT_SOURCE) uniform sampler2D coverage_map;
layout(binding = IMAGE_OUTPUT, r16f) writeonly uniform image3D profile_image;
layout(binding = IMAGE_SECOND_OUTPUT, rgba8) writeonly uniform image3D traits_image;

// The profile at the surface that the detail noise then roughens.
const float SURFACE_PROFILE = 0.3;
// The threshold is lowered by this for what the slope of the sides and the detail take away.
const float COVERAGE_MARGIN = 0.25;
const float FRINGE_SLOPE = 0.5;
// The profile rises over this share of the thickness above the base; the coarsest cascade resolves it.
const float BASE_RAMP = 1.0 / 12.0;

struct column {
    float broad;     // the thermals, without their small octaves
    float fine;      // with them
    float threshold;
    float age;       // high in patches that are evaporating
    vec2 billow_place;
};

// From the largest clouds' spacing: the octaves that cluster them, then those that fray them.
const int OCTAVES = 6;
const int OCTAVE_SHIFTS[OCTAVES] = int[](4, 2, 0, -1, -2, -3);
const float OCTAVE_WEIGHTS[OCTAVES] = float[](0.18, 0.3, 0.75, 0.72, 0.52, 0.34);
// Cycles in the 16384 s of life_phase: a cumulus lives some twenty minutes, a fragment a few.
const float OCTAVE_PACES[OCTAVES] = float[](2.0, 3.0, 6.0, 10.0, 16.0, 24.0);
const int BROAD_OCTAVES = 4;

column column_at(ivec2 cell) {
    uvec2 position = (uvec2(cascade.corner + cell) * 2u + 1u) << cascade.level;
    uint seed = uint(cascade.seed) * 16u;
    column found;
    found.age = thermals(position, ivec2(cascade.cloud_shift), seed + 15u, cascade.life_phase, 5.0);
    // Streaks run east, and meander.
    position.y += uint(int(cascade.streak * found.age * 0.12 * float(1 << cascade.cloud_shift)));

    float sum = 0.0;
    float variance = 1e-6;
    for (int i = 0; i < OCTAVES; i++) {
        ivec2 shift = ivec2(cascade.cloud_shift + OCTAVE_SHIFTS[i]);
        shift.y -= i >= 2 ? int(2.0 * cascade.streak) : 0;
        // An octave that the cells cannot resolve is left out, and the rest make up its variance.
        float weight = OCTAVE_WEIGHTS[i] * (i == 0 || shift.y > cascade.level + 1 ? 1.0 : 0.0);
        sum += weight * thermals(position, max(shift, 0), seed + uint(i), cascade.life_phase, OCTAVE_PACES[i]);
        variance += weight * weight;
        found.broad = i < BROAD_OCTAVES ? sum : found.broad;
    }
    found.broad /= sqrt(variance);
    found.fine = sum / sqrt(variance);

    float coverage = cascade.coverage;
    if (cascade.map_per_cell.x > 0.0) {
        coverage *= textureLod(coverage_map, cascade.map_corner + (vec2(cell) + 0.5) * cascade.map_per_cell, 0.0).r;
    }
    if (cascade.is_outermost != 0) {
        coverage *= 1.0 - smoothstep(0.7, 0.95, length(2.0 * vec2(cell) / vec2(cascade.cells.xz) - 1.0));
    }
    found.threshold = threshold_for(coverage) - COVERAGE_MARGIN;
    found.billow_place = vec2(position & ((1u << cascade.billow_shift) - 1u)) / float(1 << cascade.billow_shift);
    return found;
}

float smooth_min(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / (4.0 * width);
}

// Metres into the cloud, before billows, at a share `h` of the thickness.
float envelope(column here, float h) {
    // The field changes by 1 over about this distance.
    float slope_m = 0.16 * cascade.unit_m * float(1 << cascade.cloud_shift);
    float strength = mix(here.fine, here.broad, saturate(1.6 * h) * (1.0 - cascade.sheet));

    float dome = (2.9 - min(here.threshold, 1.1)) * h * mix(0.8, 1.0, h);
    float spread = cascade.anvil * smoothstep(0.62, 0.84, h);
    float heap = strength - here.threshold - mix(dome * (1.0 - 0.5 * cascade.anvil), -0.3, spread);
    float lens = strength - here.threshold - 1.2 * (h - 0.3) * (h - 0.3);
    float side_m = slope_m * mix(heap, lens, cascade.sheet);

    float top = mix(0.9, clamp(0.62 + 0.09 * here.fine, 0.3, 0.85), cascade.sheet);
    return smooth_min(side_m, (top - h) * cascade.thickness_m, 0.15 * cascade.thickness_m);
}

// About -1 in the creases, and 1 on the summits.
float billows_at(column here, float h) {
    float period_m = cascade.unit_m * float(1 << cascade.billow_shift);
    vec3 p = vec3(here.billow_place.x, h * cascade.thickness_m / period_m - cascade.rise, here.billow_place.y);
    // The noise has 2^7 texels a side.
    float level = float(cascade.level + 8 - cascade.billow_shift) - 1.0;
    float large = textureLod(billow_noise, p, max(level, 0.0)).b;
    float small = textureLod(billow_noise, 3.0 * p.zyx, max(level + 1.6, 0.0)).b;
    return (0.44 - large) * 2.2 + (0.44 - small) * 1.0;
}

// 0 for rising tops, which are firm and billowy; 1 for what is wispy and thin: rims near the base,
// old patches and ice.
float decay_of(column here, float h) {
    float is_rim = 1.0 - smoothstep(0.2, 1.0, here.fine - here.threshold);
    float low = (1.0 - smoothstep(0.08, 0.35, h) * (1.0 - cascade.sheet)) * mix(0.4, 1.0, is_rim);
    float aged = smoothstep(0.5, 1.6, here.age + is_rim * 0.5);
    float iced = cascade.anvil * smoothstep(0.6, 0.75, h);
    return max(max(cascade.decay, iced), max(low, 0.8 * aged));
}

float profile_of(column here, float h) {
    // Billows grow as the air rises, so small clouds stay flat.
    float reach_m = cascade.billow_m * mix(0.35, 1.0, max(saturate(2.8 * h), cascade.sheet));
    float depth_m = envelope(here, h);
    if (depth_m + 1.5 * reach_m < -SURFACE_PROFILE * cascade.ramp_m / FRINGE_SLOPE) {
        return 0.0;
    }
    float billows = billows_at(here, h);
    float body = (depth_m + reach_m * billows) / cascade.ramp_m;
    // Where it decays the profile is shallow, which leaves the wisps a wide fringe to tear up.
    body = SURFACE_PROFILE + body * mix(1.0, FRINGE_SLOPE, decay_of(here, h) * (1.0 - saturate(body)));
    float sag = mix(0.18, 0.9, cascade.sheet) * billows + 0.1 * here.fine;
    float base = h / BASE_RAMP - max(mix(0.4, 1.0, cascade.sheet) - sag, 0.0);
    float lid = (1.0 - h) / BASE_RAMP;
    // Ice never gets dense enough to fill the gaps between its fibres.
    body = min(body, 1.0 - 0.38 * cascade.streak);
    return saturate(min(smooth_min(body, base, 0.1), lid));
}

vec2 traits_of(column here, float h, float profile) {
    float decay = decay_of(here, h);
    float core = smoothstep(0.35, 0.85, profile) * (1.0 - cascade.streak);
    return vec2(1.0 - 0.9 * decay * (1.0 - 0.5 * core), 1.0 - 0.72 * decay * decay * (1.0 - core) * (1.0 - cascade.streak));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = cascade.cells + 2 * SLOT_MARGIN;
    if (any(greaterThanEqual(texel, size.xz))) {
        return;
    }
    ivec2 cell = texel - SLOT_MARGIN;
    bool is_inside = cell == clamp(cell, ivec2(0), cascade.cells.xz - 1);
    column here = column_at(cell);
    for (int y = 0; y < size.y; y++) {
        float h = (float(y - SLOT_MARGIN) + 0.5) / float(cascade.cells.y);
        float profile = is_inside && h > 0.0 && h < 1.0 ? profile_of(here, h) : 0.0;
        imageStore(profile_image, ivec3(texel.x, y, texel.y), vec4(profile));
        if (((texel.x | texel.y | y) & 1) == 0) {
            imageStore(traits_image, ivec3(texel.x, y, texel.y) / 2, vec4(traits_of(here, h, profile), 0.0, 0.0));
        }
    }
}
