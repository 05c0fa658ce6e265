// Cirrus and cirrostratus: patches of fibres that meander along the wind, and among them mares'
// tails, each a dense head whose ice falls into slower air and trails upwind. The detail noise,
// which is drawn out along the wind and warped by the meander, makes the finest fibres. The cloud
// is only a few rows deep at any place, since a slanting view would smear a deep one.
//
// The plan is the profile in the middle of that depth, the middle's height, the density and the
// meander. The constants are set by eye, against photographs, unless they say otherwise.
#include "weather/thermals.glsl"

// Cells as wide as this lattice are so far away that the fibres have merged.
const int FIBRE_SHIFT = 11;
// The mean optical depth of the tails and the brightest bundles, over that of the rest. Measured.
const float FAR_TAILS = 1.1;
// In a thicker layer, tails fall no further than in this one.
const float TALLEST_TAILS_M = 1500.0;
// From the patches' spacing, the doublings to the lattice of the tails.
const int TAIL_SHIFT = -1;
// Waves across the wind in each side of their lattice, for every octave of the fibres.
const float FIBRES_PER_SIDE = 5.0;

// As a share of the thickness. A veil with no tails has no sharp features to smear.
float half_depth() {
    return layer.type.cell_weight > 0.0 ? 0.19 : 0.4;
}

// How far the fibres here are displaced across the wind.
float meander_at(column here) {
    float sum_m = 0.0;
    for (int i = 0; i < 5; i++) {
        int shift = layer.type.cloud_shift - i;
        sum_m += metres_of(shift) * resolved_share(shift - 2, here.spacing_m) *
                 (0.05 - 0.009 * float(i)) * random_fields(point_for(here.position, shift, 4)).x;
    }
    return sum_m * (0.4 + 1.2 * layer.raggedness);
}

// Bundles of fibres. The second is their variance, which falls from 1 where samples are far apart.
vec2 bundles_at(column here, float meander_m) {
    uvec3 position = moved(here.position, here.across * meander_m);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 3; i++) {
        int shift = layer.type.cloud_shift - i;
        float kept = (0.7 - 0.13 * float(i)) * resolved_share(shift - 4, here.spacing_m);
        if (kept == 0.0) {
            break;
        }
        sum += kept * vec2(waves(point_for(position, shift, 5),
                                 wave_shape(0.5, FIBRES_PER_SIDE * here.across, 0.7),
                                 layer.life_phase, 3.0),
                           kept);
    }
    return sum;
}

struct tails {
    float strength; // from 0 to 1
    float fall;     // from 0 at the head to 1 at the end
    float bend_m;   // which adds to the meander
};

tails tails_at(column here, float meander_m) {
    int shift = layer.type.cloud_shift + TAIL_SHIFT;
    // Samples as far apart as a tail is wide would draw it as a blot.
    float resolved = resolved_share(shift - 3, here.spacing_m) * layer.type.cell_weight;
    lattice_point at = point_for(moved(here.position, here.across * meander_m), shift, 6);
    tails found = tails(0.0, 0.0, 0.0);
    for (int i = 0; i < 27 && resolved > 0.0; i++) {
        uint bits;
        vec3 offset = offset_to_point(at, i, bits);
        float presence = saturate(10.0 * (0.6 - abs(dot(offset, here.up))));
        if (presence == 0.0) {
            continue;
        }
        vec3 random = vector_of(scrambled(bits));
        float size = 0.62 + 0.18 * random.x;
        float along = 0.5 + 0.5 * dot(offset, here.downwind) / size;
        float hook = 1.0 - saturate(along);
        hook *= hook * hook;
        float spine = (0.4 + 0.25 * random.y) * hook * min(4.0 * abs(layer.shear), 1.3);
        float across = dot(offset, here.across) / size - spine + 0.15;
        float width = 0.035 + 0.05 * random.z * random.z + 0.13 * hook;
        float ends = smoothstep(-0.05, 0.1, along) * (1.0 - smoothstep(0.0, 1.0, along));
        float strength = presence * ends * exp(-across * across / (width * width)) *
                         (0.75 + 0.25 * sin(2.0 * PI * cycle_of(bits, layer.life_phase, 4.0)));
        found.fall = strength > found.strength ? along : found.fall;
        found.strength = max(found.strength, strength);
        found.bend_m += presence * smoothstep(-0.25, 0.0, along) *
                        (1.0 - smoothstep(1.4 * width, 3.0 * width, abs(across))) * spine * size;
    }
    return tails(resolved * found.strength, found.fall, resolved * found.bend_m * metres_of(shift));
}

// Unless `is_averaged`, the patches make up the variance that the bundles have lost.
float cirrus_excess(column here, thermals found, float meander_m, bool is_averaged) {
    vec2 bundles = bundles_at(here, meander_m);
    float patches = 0.45 * found.vigour + 0.5 * found.fine;
    return patches * (is_averaged ? 1.0 : sqrt(2.1 - 1.1 * bundles.y)) + 0.7 * bundles.x -
           here.threshold;
}

vec4 cirrus_plan(column here, thermals found) {
    float meander_m = meander_at(here);
    tails tail = tails_at(here, meander_m);
    float presence = smoothstep(-0.9, 0.1, 0.6 * found.vigour + 0.5 * found.broad - here.threshold);
    tail.strength *= presence;
    meander_m += tail.bend_m;
    float excess = cirrus_excess(here, found, meander_m, false);
    float spread = 0.7 + found.unresolved;
    float veil = smoothstep(-1.9 * spread, 0.9 * spread, excess) * layer.type.least_depth;
    float bright = smoothstep(-0.9, 1.9, excess + 0.85 * min(here.threshold + 1.0, 0.0));
    float middle =
        0.65 * half_depth() + mix(0.015 * clamp(found.tendency, -2.0, 2.0), 0.6 - 0.55 * tail.fall,
                                  smoothstep(0.0, 0.4, tail.strength)) *
                                  min(TALLEST_TAILS_M / here.asked.thickness_m, 1.0);
    return vec4(mix(veil * (1.0 + 0.3 * bright + 0.25 * saturate(-0.7 * here.threshold)), 0.7,
                    tail.strength),
                middle, mix(mix(layer.type.decay, 0.7, bright * bright), 1.0, tail.strength),
                0.5 + meander_m / layer.type.most_meander_m);
}

// Ice has no surface: it fades from the middle.
cloud_point cirrus_at(column here, float height_m, vec4 plan) {
    float from_middle = (height_m / here.asked.thickness_m - plan.y) / half_depth();
    float is_far = 1.0 - resolved_share(FIBRE_SHIFT, here.spacing_m);
    // From afar the veil stands in for the tails too.
    float density = plan.z * (1.0 + FAR_TAILS * is_far * layer.type.cell_weight);
    // Fibres also merge in the depth of a very thick layer.
    cloud_point found =
        without_detail(cloud_point(plan.x, 1.0, density),
                       max(is_far, smoothstep(3000.0, 6000.0, here.asked.thickness_m)),
                       layer.type.detail * vec2(0.45, 0.15));
    found.profile *= saturate(1.3 - 1.3 * from_middle * from_middle);
    return found;
}

slab cirrus_from_afar(column here, thermals found) {
    float spread = 0.85 + found.unresolved;
    float excess = cirrus_excess(here, found, meander_at(here), true);
    return slab(1.0, 0.0, 2.0 * half_depth(),
                layer.type.far_fill * smoothstep(-0.6 * spread, 1.6 * spread, excess), 0.0);
}
