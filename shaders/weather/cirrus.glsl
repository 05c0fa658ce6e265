// Cirrus: patches of curving fibres, and among them mares' tails, each a dense head whose ice falls
// into slower air and trails upwind. It is only a few rows deep at any place, since a slanting view
// would smear a deep one.
#include "weather/column.glsl"

// As shares of the thickness.
const float HALF_DEPTH = 0.22;
const float VEIL_MIDDLE = 0.155;
// In a thicker layer, tails fall no further than in this one.
const float TALLEST_TAILS_M = 1500.0;
// From the patches' spacing, the doublings to the lattice of the tails.
const int TAIL_SHIFT = -1;
// Waves across the wind in each side of their lattice, for every octave of the fibres.
const float FIBRES_PER_SIDE = 6.0;

// About -1 between fibres and 1 on them. They fade to 0 where samples are too far apart.
float fibres_at(column here, float meander_m) {
    here.position += uvec3(ivec3(here.across * (meander_m * float(LATTICE_UNITS_PER_M))));
    float sum = 0.0;
    for (int i = 0; i < 3; i++) {
        float kept = resolved_share(layer.type.cloud_shift - i - 5, here.spacing_m);
        if (kept == 0.0) {
            break;
        }
        sum += kept * waves(point_for(here, -1 - i, THERMAL_OCTAVES + 2 + i),
                            wave_shape(0.4, FIBRES_PER_SIDE * here.across, 0.6), layer.life_phase,
                            3.0);
    }
    return 0.45 * sum;
}

// The strongest tail here: its strength from 0 to 1, and the share of the way from head to end.
vec2 tail_at(column here) {
    // Samples as far apart as a tail is wide would draw it as a blot.
    float resolved = resolved_share(layer.type.cloud_shift + TAIL_SHIFT - 3, here.spacing_m);
    lattice_point at = point_for(here, TAIL_SHIFT, THERMAL_OCTAVES + 1);
    vec3 side = normalize(here.across + 1e-4 * cross(here.up, vec3(0.48, 0.6, 0.64)));
    vec3 downwind = cross(here.up, side);
    vec2 strongest = vec2(0.0);
    for (int i = 0; i < 27 && resolved > 0.0; i++) {
        uint bits;
        vec3 offset = offset_to_point(at, i, bits);
        float presence = saturate(10.0 * (0.8 - abs(dot(offset, here.up))));
        if (presence == 0.0) {
            continue;
        }
        vec3 random = vector_of(scrambled(bits));
        float size = 0.6 + 0.2 * random.x;
        float along = 0.5 + 0.5 * dot(offset, downwind) / size;
        float hook = 1.0 - saturate(along);
        hook *= hook * hook;
        float spine = 0.7 * hook * hook + (0.25 + 0.15 * random.y) * (0.5 - along) - 0.15;
        float across =
            (3.0 * dot(offset, side) / size - spine) / (0.1 + 0.3 * along + 0.2 * hook * hook);
        float strands =
            sin(3.7 * across + 9.0 * random.z) + sin(8.3 * across + along - 7.0 * random.z);
        float strength = presence * smoothstep(0.0, 0.06, along) *
                         (1.0 - smoothstep(0.1, 1.0, along)) * saturate(1.0 - across * across) *
                         (0.75 + 0.25 * sin(2.0 * PI * cycle_of(bits, layer.life_phase, 4.0))) *
                         saturate(0.7 + 0.25 * strands);
        strongest = strength > strongest.x ? vec2(strength, along) : strongest;
    }
    return vec2(resolved * strongest.x, strongest.y);
}

// `side` is the profile in the middle, and `core` the share of the column that has any.
body cirrus_at(column here) {
    // The fainter edge of a thicker layer still shows. Fitted to the cover that queries report.
    here.threshold = 1.08 * here.threshold + 0.09 * max(log(here.asked.thickness_m / 900.0), 0.0);
    float fibres = fibres_at(here, metres_of(layer.type.cloud_shift) *
                                       (0.05 * here.swell + 0.008 * here.ripple));
    float excess = 0.92 * here.broad + 0.5 * fibres - here.threshold;
    float bright = saturate(0.45 + 0.8 * fibres);
    float cover = smoothstep(-0.6 - here.unresolved, 0.35 + here.unresolved, excess);
    // Where the fibres and the tails are too fine to show, their mean does.
    float blur = 2.0 - resolved_share(layer.type.cloud_shift - 6, here.spacing_m) -
                 resolved_share(layer.type.cloud_shift - 4, here.spacing_m);
    float veil =
        cover * (0.24 + 0.04 * blur +
                 0.36 * bright * bright * saturate(0.6 + 0.4 * excess + 0.25 * here.ripple));

    vec2 tail = tail_at(here);
    tail.x *= smoothstep(-0.6, 0.0, here.broad - here.threshold);
    float middle = VEIL_MIDDLE + mix(0.02 * clamp(here.swell, -2.0, 2.0), 0.6 - 0.55 * tail.y,
                                     smoothstep(0.0, 0.3, tail.x)) *
                                     min(TALLEST_TAILS_M / here.asked.thickness_m, 1.0);
    return body(mix(veil, 1.0, tail.x), cover, middle - HALF_DEPTH, middle + HALF_DEPTH, 0.0, 0.0,
                0.0, 1.0);
}

// Ice has no surface: it fades from the middle.
float cirrus_profile(body cloud, float h) {
    float from_middle = (h - cloud.base) / HALF_DEPTH - 1.0;
    return cloud.side * saturate(1.0 - from_middle * from_middle);
}

slab cirrus_from_afar(column here) {
    body cloud = cirrus_at(here);
    return slab(1.0, 0.0, 2.0 * HALF_DEPTH, 0.75 * max(cloud.side - 0.13 * cloud.core, 0.0), 0.0);
}
