// Cumulonimbus: separate cells, each a tower among lesser turrets, under an anvil that spreads
// eastward. The anvils make up the coverage.
#include "weather/column.glsl"

// Cells lie one to a square of this many doublings of the turrets' spacing.
const int STORM_SHIFT = 2;
// As shares of the thickness: where the tower meets the stable air, and the anvil's rim below that.
const float ANVIL_TOP = 0.87;
const float ANVIL_RIM = 0.035;
// A tower rises this far for each metre in from its foot.
const float TOWER_STEEPNESS = 3.0;

// The radius, in squares, at which the anvils cover that share. Scattered discs would need
// sqrt(-log(1 - c) / pi), and discs on a lattice sqrt(c / pi); these lie between.
float anvil_radius(float coverage) {
    float scattered = -log(1.0 - min(coverage, 0.995));
    return sqrt(mix(coverage, scattered, 0.45) / PI) + 10.0 * max(coverage - 0.95, 0.0);
}

void storm_at(column here, out body tower, out body anvil) {
    int shift = cascade.cloud_shift + STORM_SHIFT;
    float square_m = metres_of(shift);
    float radius_m = square_m * anvil_radius(here.coverage);
    float foot_m = min(0.56 * cascade.thickness_m, 0.75 * radius_m);
    // Metres in from the nearest edge of each.
    float in_tower = -square_m;
    float in_flank = -square_m;
    float in_anvil = -square_m;
    for (int i = 0; i < 9; i++) {
        vec3 random;
        vec2 from_axis = -square_m * offset_to_point(here.position, ivec2(shift), i,
                                                     seed_of(OCTAVES), 0.7, random);
        // A cell rests as a low heap for part of its life, which opens the sky. A full sky has no
        // rest.
        float life =
            swing_of(random, cascade.life_phase, 2.0) + 2.0 * here.coverage * here.coverage;
        float size = mix(0.3, 1.0, smoothstep(-0.75, -0.25, life));
        float spread = mix(1.32, 0.88, here.coverage) * sqrt(smoothstep(-0.45, 0.1, life));
        in_tower = max(in_tower, size * foot_m - length(from_axis));
        // New turrets grow on the upwind side.
        vec2 flank = size * foot_m * vec2(-0.9, 1.6 * fract(32.0 * random.y) - 0.8);
        in_flank = max(in_flank, 0.75 * size * foot_m - length(from_axis - flank));
        vec2 from_middle = (from_axis - vec2(0.35 * spread * min(radius_m, 0.4 * square_m), 0.0));
        from_middle.y += (fract(32.0 * random.z) - 0.5) * 0.7 * from_middle.x;
        from_middle *= vec2(0.87, 1.15);
        in_anvil = max(in_anvil, spread * radius_m - (1.0 - min(4.0 * spread, 1.0)) * square_m -
                                     length(from_middle));
    }

    float turrets_m = 0.11 * foot_m * here.fine;
    float foot = max(in_tower, in_flank) + 1.4 * turrets_m;
    float top_m = max(TOWER_STEEPNESS * (in_tower - 0.15 * foot_m + turrets_m), 0.9 * foot + 400.0);
    // With little coverage, or none, towers sink away before they are thin.
    float presence = smoothstep(0.0, 0.08, here.coverage);
    float side = foot / side_ramp_m() - 2.0 * (1.0 - presence);
    tower =
        body(side, side, LEVEL_BASE, top_m / cascade.thickness_m, TOWER_STEEPNESS, 1.0, 0.006, 0.0);

    float inset_m =
        in_anvil + min(radius_m, 0.4 * square_m) * (0.025 * here.fine + 0.09 * here.swell);
    float is_inner = saturate(inset_m / max(radius_m, 1.0));
    float flare = smoothstep(-0.9 * foot_m - 1.0, 0.7 * foot_m, in_tower);
    float top = ANVIL_TOP - 0.03 * (1.0 - is_inner);
    float rim = max(ANVIL_RIM, 1.6 / float(cascade.cells.y));
    side = inset_m / side_ramp_m() - 2.0 * (1.0 - presence);
    anvil = body(side, side, top - rim - 0.11 * is_inner - 0.2 * flare * flare, top, 0.0, 0.06,
                 0.012 * is_inner, 0.85);
}
