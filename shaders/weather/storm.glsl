// Cumulonimbus: separate cells, each a tower among lesser turrets, under an anvil of ice that
// spreads downwind. The anvils make up most of the coverage, and in a full sky they merge into one
// shield. Placed storms are such cells too. The plan is a heap's first two fields, raised under
// each tower; then the way in from the anvil's edge, in its radii; and its fibres. The constants
// are set by eye, against photographs.
#include "weather/heap.glsl"

// Cells are the points of a lattice, of this many doublings of the turrets' spacing, that lie
// within the second of its sides from the ground.
const int STORM_SHIFT = 3;
const float STORM_SLAB = 0.7;
// Where the tower meets the stable air, as a share of the thickness.
const float ANVIL_TOP = 0.85;
// Separate anvils cover no more than this.
const float MOST_ANVIL_COVER = 0.55;
// The anvils in a square of the lattice, weighted by their area at each stage of life. Measured.
const float ANVILS_PER_SQUARE = 1.0;
// The thermals in the middle of a mature tower, and of the turrets on its flank.
const vec2 TOWER_THERMALS = vec2(15.0, 5.0);
// Far from any tower, heaps have this share of the coverage.
const float HEAP_SHARE = 0.15;

float storm_coverage(column here) {
    return here.asked.coverage > 0.0 ? share_below(-here.threshold) : 0.0;
}

float storm_threshold(column here) {
    return threshold_for(HEAP_SHARE * storm_coverage(here));
}

// Of a mature anvil. Placed storms have their own, and this is about their mean.
float anvil_radius_m(column here) {
    if (layer.map.kind == MAP_STORMS) {
        return 1.4 * here.asked.thickness_m;
    }
    float cover = min(storm_coverage(here) * (1.0 - 0.8 * HEAP_SHARE), MOST_ANVIL_COVER);
    // Scattered discs would need sqrt(-log(1 - c) / pi), and discs on a lattice sqrt(c / pi).
    return max(metres_of(layer.type.cloud_shift + STORM_SHIFT) *
                   sqrt(mix(cover, -log(1.0 - cover), 0.8) / (PI * ANVILS_PER_SQUARE)),
               1.0);
}

// The cells' parts of the plan.
struct storm_cells {
    float thermal;
    float anvil;
    vec3 from_tower;     // of that anvil, in its radii; with an offset that differs for each
    float precipitation; // in mm/h
};

struct storm_cell {
    vec2 from_axis; // metres downwind and across
    vec3 random;
    float foot_m;   // the tower's radius
    float radius_m; // the anvil's
    float shear;
    // From 0 to 1: how far the tower has grown, and the anvil.
    float size;
    float spread;
    float precipitation;
};

void add_cell(inout storm_cells found, storm_cell cell) {
    vec2 from_axis = cell.from_axis;
    // New turrets grow in a line on the upwind side.
    vec2 line = normalize(vec2(-1.0, 1.2 * cell.random.x));
    vec2 from_flank = from_axis - line * clamp(dot(from_axis, line), 0.0, 1.7 * cell.foot_m);
    vec2 nearness = 1.0 - vec2(length(from_axis), 1.5 * length(from_flank)) / cell.foot_m;
    vec2 thermal = cell.size * TOWER_THERMALS * smoothstep(-0.25, 0.9, nearness);
    thermal.y *= saturate(1.3 + 0.5 * nearness.x);
    found.thermal = max(found.thermal, max(thermal.x, thermal.y));
    found.precipitation =
        max(found.precipitation, cell.precipitation * pow(smoothstep(0.1, 0.75, nearness.x), 2.0));

    float drawn_out = 1.0 + 0.9 * abs(cell.shear);
    vec2 from_middle = from_axis - vec2(cell.spread * cell.radius_m * (drawn_out - 0.95), 0.0) *
                                       clamp(4.0 * cell.shear, -1.0, 1.0);
    from_middle.y += 0.35 * cell.random.y * from_middle.x;
    from_middle *= vec2(1.0 / drawn_out, drawn_out);
    float anvil =
        cell.spread - 4.0 * saturate(1.0 - 4.0 * cell.spread) - length(from_middle) / cell.radius_m;
    if (anvil > found.anvil) {
        found.anvil = anvil;
        found.from_tower = vec3(from_axis / cell.radius_m, cell.random.z);
    }
}

const storm_cells NO_CELLS = storm_cells(0.0, -4.0, vec3(1.0), 0.0);

storm_cells placed_cells_at(column here) {
    storm_cells found = NO_CELLS;
    for (int i = 0; i < layer.storm_count; i++) {
        storm_record storm = layer.storms[i];
        vec3 offset_m = offset_from_storm_m(i, here.position);
        // Only the antipode is further than this above or below.
        if (abs(dot(offset_m, here.up)) < 0.5 * layer.radius_m) {
            add_cell(found, storm_cell(vec2(dot(offset_m, storm.ahead),
                                            dot(offset_m, cross(storm.ahead, here.up))),
                                       storm.random, storm.tower_radius_m, storm.anvil_radius_m,
                                       storm.shear, storm.size, storm.spread, storm.precipitation));
        }
    }
    return found;
}

storm_cells storm_cells_at(column here) {
    if (layer.map.kind == MAP_STORMS) {
        return placed_cells_at(here);
    }
    int shift = layer.type.cloud_shift + STORM_SHIFT;
    float side_m = metres_of(shift);
    float radius_m = anvil_radius_m(here);
    float foot_m = min(0.62 * here.asked.thickness_m * exp2(0.5 * layer.size), 0.75 * radius_m);
    storm_cells found = NO_CELLS;
    lattice_point at = point_for(here.position, shift, 4);
    for (int i = 0; i < 27; i++) {
        uint bits;
        vec3 offset = offset_to_point(at, i, bits);
        float presence = saturate(20.0 * (STORM_SLAB - abs(dot(offset, here.up))));
        if (presence == 0.0) {
            continue;
        }
        vec2 from_axis = -side_m * vec2(dot(offset, here.downwind), dot(offset, here.across));
        vec3 random = vector_of(scrambled(bits));
        // A cell rests as a low heap for part of its life, which opens the sky.
        float life = mix(-1.0, sin(2.0 * PI * cycle_of(bits, layer.life_phase, 2.0)), presence);
        float size = presence * mix(0.25, 1.0, smoothstep(-0.85, -0.45, life));
        float spread = sqrt(smoothstep(-0.65, -0.1, life));
        add_cell(found, storm_cell(from_axis, random, foot_m, radius_m, layer.shear, size, spread,
                                   layer.precipitation * spread));
    }
    return found;
}

// Ice streams out from the tower, so these run along its radii.
float anvil_fibres(column here, storm_cells cells) {
    float reach = length(cells.from_tower.xy);
    vec3 polar =
        vec3(cells.from_tower.xy / max(reach, 1e-3) * 5.0, 0.8 * reach + 20.0 * cells.from_tower.z);
    uvec3 position = uvec3(ivec3(polar * 1024.0));
    float width_m = 0.2 * reach * anvil_radius_m(here);
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += saturate(width_m / here.spacing_m - 1.5) * (0.4 + 0.06 * float(i)) *
               random_fields(point_for(position, 10 - i, 5)).x;
        width_m *= 0.5;
    }
    return sum;
}

vec4 storm_plan(column here, thermals found) {
    storm_cells cells = storm_cells_at(here);
    float anvil_cover = min(storm_coverage(here), MOST_ANVIL_COVER / (1.0 - 0.8 * HEAP_SHARE));
    float shield_cover = 1.0 - (1.0 - storm_coverage(here)) / (1.0 - anvil_cover);
    float shield = 0.3 * (found.vigour - 1.2 * threshold_for(shield_cover));
    float fibres = anvil_fibres(here, cells);
    // With little coverage, or none, towers sink away before they are thin.
    float presence = smoothstep(0.0, 0.08, here.asked.coverage);
    vec2 raised =
        presence * cells.thermal + vec2(found.fine, found.broad) * (1.0 + 0.17 * cells.thermal);
    return vec4(
        raised,
        max(cells.anvil + 0.14 * found.vigour + 0.06 * found.broad + 0.05 * fibres, shield) - 2.0 +
            2.0 * presence,
        fibres * saturate(4.0 * (cells.anvil - shield)));
}

// The way in from its edge. Where there is no coverage an anvil has no radius, and must still be
// far off.
float anvil_inset_m(column here, vec4 plan) {
    return plan.z * max(anvil_radius_m(here), 8.0 * here.spacing_m);
}

// Its underside and its top, as shares of the thickness. It flares out from the tower.
vec2 anvil_heights(column here, vec4 plan) {
    float inner = saturate(plan.z);
    float flare = smoothstep(0.0, 0.8 * TOWER_THERMALS.x, plan.y);
    float top = ANVIL_TOP - 0.04 * (1.0 - inner) * (1.0 - inner) + 0.012 * clamp(plan.y, -2.0, 2.0);
    // In a shallow layer, the rim must still hide the ground.
    float rim = min(max(max(330.0, 1.6 * here.row_m) / here.asked.thickness_m, 0.035), 0.8);
    return vec2(max(top - rim - inner * (0.36 + 0.02 * plan.w) - 0.12 * flare, 0.0), top);
}

cloud_point anvil_at(column here, float height_m, vec4 plan, vec4 eddies) {
    vec2 heights_m = anvil_heights(here, plan) * here.asked.thickness_m;
    float inset_m = anvil_inset_m(here, plan);
    vec2 depths_m = vec2(height_m - heights_m.x, heights_m.y - height_m) +
                    min(0.004 * here.asked.thickness_m, 50.0) * eddies.xy * vec2(1.0, 0.5);
    float depth =
        min(inset_m / (1.5 * here.spacing_m), min(depths_m.x, depths_m.y) / (1.5 * here.row_m));
    // Ice fades out, and has no surface.
    float thinnest = max(0.012, 2.5 / (layer.extinction_per_m * (heights_m.y - heights_m.x)));
    float fading_m = min(300.0 + 0.2 * max(inset_m, 0.0), 0.5 * (heights_m.y - heights_m.x));
    float fade = saturate(0.03 + inset_m / min(3500.0, 0.35 * here.asked.thickness_m)) *
                 saturate(0.1 + depths_m.x / fading_m);
    float density = fade * exp(0.7 * plan.w + 0.3 * eddies.w) *
                    (thinnest + 0.12 * fade * saturate(1.5 * plan.z));
    return cloud_point(profile_at_depth(depth, 1.0), 1.0, min(density, 1.0));
}

// The tower's top turns to ice, and loses its edges.
float tower_age(column here, float height_m) {
    return 0.7 * smoothstep(0.62, 0.8, height_m / here.asked.thickness_m) - 0.3;
}

cloud_point with_anvil(column here, float height_m, vec4 plan, vec4 eddies, cloud_point tower) {
    cloud_point anvil = anvil_at(here, height_m, plan, eddies);
    float underside_m = anvil_heights(here, plan).x * here.asked.thickness_m;
    float is_anvil = smoothstep(-5.0, -3.0, (height_m - underside_m) / here.row_m) *
                     (1.0 - smoothstep(-0.4, 0.3, tower.profile)) * saturate(3.0 + 6.0 * plan.z);
    return cloud_point(max(tower.profile, anvil.profile), mix(tower.decay, 1.0, is_anvil),
                       mix(tower.density, anvil.density, is_anvil));
}

// `height` is where the ray is, since a column may have a heap and an anvil with air between.
slab storm_from_afar(column here, thermals found, float height) {
    vec4 plan = storm_plan(here, found);
    // Cells that are smaller than a pixel leave only their mean.
    float resolved = resolved_share(layer.type.cloud_shift + 1, here.spacing_m);
    float anvil_cover =
        mix(here.asked.coverage, saturate(0.5 + anvil_inset_m(here, plan) / (1.5 * here.spacing_m)),
            resolved);
    vec2 anvil = anvil_heights(here, plan);
    found.fine = plan.x;
    found.broad = plan.y;
    here.threshold = storm_threshold(here);
    slab tower = heap_from_afar(here, found);
    bool is_tower =
        tower.top > anvil.x || anvil_cover < 0.2 || height < 0.5 * (tower.top + anvil.x);
    tower.top = tower.top > anvil.x && anvil_cover > 0.5 ? max(tower.top, anvil.y) : tower.top;
    return is_tower ? tower
                    : slab(anvil_cover, anvil.x, anvil.y, 0.04 + 0.06 * saturate(plan.z), 0.1);
}
