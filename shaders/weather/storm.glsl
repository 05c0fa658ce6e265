// Cumulonimbus: separate cells, each a tower among lesser turrets, under an anvil that spreads
// downwind. The anvils make up the coverage, and in a full sky they merge into one shield.
#include "weather/column.glsl"

// Cells are the points of a lattice, of this many doublings of the turrets' spacing, that lie
// within the second of its sides from the ground.
const int STORM_SHIFT = 2;
const float STORM_SLAB = 0.7;
// As shares of the thickness: where the tower meets the stable air, and the anvil's rim below that.
const float ANVIL_TOP = 0.87;
const float ANVIL_RIM = 0.035;
// A tower rises this far for each metre in from its foot.
const float TOWER_STEEPNESS = 3.0;
// Separate anvils cover no more than this.
const float MOST_ANVIL_COVER = 0.55;
// The anvils in a square of the lattice, weighted by their area at each stage of life. Measured.
const float ANVILS_PER_SQUARE = 1.0;

// Metres in from the nearest edge of each part.
struct storm_insets {
    float tower;
    float flank;
    float anvil;
    float radius_m; // of a mature anvil
    float foot_m;   // and of its tower
};

storm_insets insets_at(column here) {
    float side_m = metres_of(layer.type.cloud_shift + STORM_SHIFT);
    float anvil_cover = min(here.asked.coverage, MOST_ANVIL_COVER);
    // Scattered discs would need sqrt(-log(1 - c) / pi), and discs on a lattice sqrt(c / pi).
    float radius_m =
        side_m * sqrt(mix(anvil_cover, -log(1.0 - anvil_cover), 0.8) / (PI * ANVILS_PER_SQUARE));
    float foot_m = min(0.56 * here.asked.thickness_m, 0.55 * radius_m);
    storm_insets found = storm_insets(-side_m, -side_m, -side_m, radius_m, foot_m);
    lattice_point at = point_for(here, STORM_SHIFT, THERMAL_OCTAVES + 1);
    vec3 across = normalize(here.across + 1e-4 * cross(here.up, vec3(0.48, 0.6, 0.64)));
    vec3 downwind = cross(here.up, across);
    for (int i = 0; i < 27; i++) {
        uint bits;
        vec3 offset = offset_to_point(at, i, bits);
        float presence = saturate(20.0 * (STORM_SLAB - abs(dot(offset, here.up))));
        if (presence == 0.0) {
            continue;
        }
        vec2 from_axis = -side_m * vec2(dot(offset, downwind), dot(offset, across));
        vec3 random = vector_of(scrambled(bits));
        // A cell rests as a low heap for part of its life, which opens the sky.
        float life = mix(-1.0, sin(2.0 * PI * cycle_of(bits, layer.life_phase, 2.0)), presence);
        float size = presence * mix(0.3, 1.0, smoothstep(-0.85, -0.45, life));
        float spread = sqrt(smoothstep(-0.65, -0.1, life));
        float absence_m = (1.0 - presence) * foot_m;
        found.tower = max(found.tower, size * foot_m - absence_m - length(from_axis));
        // New turrets grow on the upwind side.
        vec2 flank = size * foot_m * vec2(-0.9, 0.8 * random.x);
        found.flank =
            max(found.flank, 0.75 * size * foot_m - absence_m - length(from_axis - flank));
        vec2 from_middle = from_axis - vec2(0.35 * spread * radius_m, 0.0);
        from_middle.y += 0.35 * random.y * from_middle.x;
        from_middle *= vec2(0.87, 1.15);
        found.anvil = max(found.anvil, spread * radius_m - (1.0 - min(4.0 * spread, 1.0)) * side_m -
                                           length(from_middle));
    }
    float shield_cover = 1.0 - (1.0 - here.asked.coverage) / (1.0 - anvil_cover);
    float shield = 0.8 * here.cluster + 0.6 * here.swell - 1.2 * threshold_for(shield_cover);
    found.anvil = max(found.anvil + radius_m * (0.025 * here.fine + 0.09 * here.swell),
                      0.12 * side_m * shield);
    return found;
}

void storm_at(column here, out body tower, out body anvil) {
    storm_insets inside = insets_at(here);
    float foot_m = inside.foot_m;
    float turrets_m = 0.11 * foot_m * here.fine;
    float foot = max(inside.tower, inside.flank) + 1.4 * turrets_m;
    float top_m =
        max(TOWER_STEEPNESS * (inside.tower - 0.15 * foot_m + turrets_m), 0.9 * foot + 400.0);
    // With little coverage, or none, towers sink away before they are thin.
    float absence = 2.0 - 2.0 * smoothstep(0.0, 0.08, here.asked.coverage);
    float side = foot / side_ramp_m(here) - absence;
    tower = body(side, side, 0.0, top_m / here.asked.thickness_m, TOWER_STEEPNESS, 1.0, 0.006, 0.0);

    float is_inner = saturate(inside.anvil / max(inside.radius_m, 1.0));
    float flare = smoothstep(-0.9 * foot_m - 1.0, 0.7 * foot_m, inside.tower);
    float top = ANVIL_TOP - 0.03 * (1.0 - is_inner);
    // In a shallow layer, the rim must still hide the ground.
    float rim = max(max(ANVIL_RIM, 1.6 / here.rows), min(330.0 / here.asked.thickness_m, 0.8));
    side = inside.anvil / side_ramp_m(here) - absence;
    anvil = body(side, side, max(top - rim - 0.11 * is_inner - 0.2 * flare * flare, 0.0), top, 0.0,
                 0.06, 0.012 * is_inner, 0.85);
}

// `height` is where the ray is, since a column may have a tower and an anvil with air between.
slab storm_from_afar(column here, float height) {
    body tower;
    body anvil;
    storm_at(here, tower, anvil);
    bool is_tower = tower.side > 0.0 && (tower.top > anvil.base || anvil.side < 0.0 ||
                                         height < 0.5 * (tower.top + anvil.base));
    body cloud = is_tower ? tower : anvil;
    // Cells that are smaller than a pixel leave only their mean.
    float resolved = resolved_share(layer.type.cloud_shift, here.spacing_m);
    float cover = mix(here.asked.coverage, saturate(0.5 + 1.2 * cloud.side), resolved);
    float top = is_tower && anvil.side > 0.0 && tower.top > anvil.base ? 1.0 : cloud.top;
    return slab(cover, cloud.base, min(top, ANVIL_TOP + 0.03), is_tower ? 0.8 : 0.7,
                is_tower ? 0.7 : 0.1);
}
