// Cirrus: patches of curving fibres, and among them mares' tails, each a dense head whose ice falls
// into slower air and trails westward. It is only a few rows deep at any place, since a slanting
// view would smear a deep one.
#include "weather/column.glsl"

// From the patches' spacing: the doublings to the fibres' period, and to a tail's length and width.
const ivec2 FIBRE_SHIFTS = ivec2(2, -1);
const ivec2 TAIL_SHIFTS = ivec2(-1, -2);
// As a share of the thickness.
const float HALF_DEPTH = 0.22;

// About -1 between strands and 1 on them, which lie along x. It fades to 0 where cells are too
// wide.
float strands_at(vec3 p, float period_m) {
    vec2 wisps = textureLod(detail_noise, p, max(level_for_period(period_m) - 0.5, 0.0)).rg;
    return 3.0 * (wisps.x + wisps.y - 0.9);
}

// The strongest tail here: its strength from 0 to 1, and the share of the way from head to end.
vec2 tail_at(column here) {
    ivec2 shift = cascade.cloud_shift + TAIL_SHIFTS;
    vec2 square_m = vec2(metres_of(shift.x), metres_of(shift.y));
    vec2 strongest = vec2(0.0);
    vec3 place = vec3(0.0);
    for (int i = 0; i < 9; i++) {
        vec3 random;
        vec2 offset = offset_to_point(here.position, shift, i, seed_of(OCTAVES), 1.0, random);
        float size = mix(0.5, 1.0, fract(16.0 * random.x));
        float along = 0.5 + 0.5 * offset.x / size;
        float hook = 1.0 - saturate(along);
        hook *= hook * hook;
        float spine = size * (0.7 * hook * hook +
                              (0.1 + 0.3 * fract(16.0 * random.y)) * (0.5 - along) - 0.15);
        float across = (offset.y - spine) / (size * (0.1 + 0.3 * along + 0.2 * hook * hook));
        float strength = smoothstep(0.0, 0.06, along) * (1.0 - smoothstep(0.1, 1.0, along)) *
                         saturate(1.0 - across * across) *
                         (0.75 + 0.25 * swing_of(random, cascade.life_phase, 4.0));
        if (strength > strongest.x) {
            strongest = vec2(strength, along);
            place = random + vec3(0.08 * along, 0.0, 0.25 * across);
        }
    }
    strongest.x *= saturate(0.65 + 0.8 * strands_at(place, square_m.y));
    // Cells as wide as a tail would draw it as a blot.
    strongest.x *= 1.0 - smoothstep(0.1, 0.4, cell_width_m() / square_m.y);
    return strongest;
}

body cirrus_at(column here) {
    ivec2 shift = cascade.cloud_shift + FIBRE_SHIFTS;
    vec2 place = place_in_period(here.position, shift);
    float meander = 0.2 * here.swell + 0.025 * here.ripple;
    float fibres =
        strands_at(vec3(place.x, 0.15 * here.cluster, place.y + meander), metres_of(shift.y));
    float excess = here.fine - here.threshold + 0.35 * fibres;
    float bright = saturate(0.45 + 0.8 * fibres);
    float veil =
        smoothstep(-0.7, 0.25, excess) *
        (0.24 + 0.36 * bright * bright * saturate(0.6 + 0.4 * excess + 0.25 * here.ripple));

    vec2 tail = tail_at(here);
    tail.x *= smoothstep(-1.0, -0.4, here.broad - here.threshold);
    float middle = mix(clamp(0.45 + 0.07 * here.swell, 0.25, 0.75), 0.7 - 0.45 * tail.y,
                       smoothstep(0.0, 0.3, tail.x));
    float profile = mix(veil, 1.0, tail.x);
    return body(profile, profile, middle - HALF_DEPTH, middle + HALF_DEPTH, 0.0, 0.0, 0.0, 1.0);
}

// Ice has no surface: `side` is the profile in the middle, and it fades from there.
float cirrus_profile(body cloud, float h) {
    float from_middle = (h - cloud.base) / HALF_DEPTH - 1.0;
    return cloud.side * saturate(1.0 - from_middle * from_middle);
}
