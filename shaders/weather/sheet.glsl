// Decks and veils of water cloud, from fog to cirrocumulus. A sheet is deepest in the middle of
// each cell, and thins to a lens at a seam or a gap. Its plan is the field that sets that depth;
// the cells alone; a swell that lifts the whole sheet; and a field as wide as a cluster. The
// constants are set by eye, against photographs, unless they say otherwise.
#include "weather/thermals.glsl"

// The billow noise has this many cells across, as a power of two.
const int CELLS_SHIFT = 2;

// Two sizes of cell are blended. Which they are changes from place to place.
float cells_at(column here, thermals found, out float variance) {
    float level = layer.size + 0.35 * found.vigour;
    float blend = 0.5 * PI * smoothstep(0.15, 0.85, fract(level));
    vec2 weights = vec2(cos(blend), sin(blend));
    float sum = 0.0;
    variance = 0.0;
    for (int i = 0; i < 2; i++) {
        int shift = layer.type.cell_shift + int(floor(level)) + i;
        float weight = weights[i] * resolved_share(shift - 2, here.spacing_m);
        // It is warped, mostly out of its plane, so that it does not tile.
        vec3 warp = random_fields(point_for(here.position, shift + CELLS_SHIFT + 1, 4)).xyz;
        vec3 warp_m = metres_of(shift) * (0.3 * warp + 0.9 * here.up * warp.x);
        uvec3 position = moved(risen_position(here, 0.0), warp_m);
        sum += weight * billows_at(position, shift + CELLS_SHIFT, 0.5 * here.spacing_m).x;
        variance += weight * weight;
    }
    return sum;
}

// The shear rolls a sheet up into billows that lie across the wind, in some places more than
// others.
float rolls_at(column here, out float variance) {
    int shift = layer.type.cell_shift + 3;
    float weight = resolved_share(shift - 4, here.spacing_m);
    variance = weight * weight;
    return weight * waves(point_for(here.position, shift, 5),
                          wave_shape(1.8, 4.5 * here.downwind, 0.45), layer.life_phase, 6.0);
}

vec4 sheet_plan(column here, inout thermals found, bool is_averaged) {
    vec2 variances = vec2(0.0);
    vec2 patterns = vec2(0.0);
    if (resolved_share(layer.type.cell_shift + int(ceil(layer.size)), here.spacing_m) > 0.0) {
        patterns = vec2(cells_at(here, found, variances.x), rolls_at(here, variances.y));
    }
    vec2 weights =
        vec2(layer.type.cell_weight * (1.0 - 0.5 * max(2.0 * layer.raggedness - 1.0, 0.0)),
             min(layer.type.roll_weight * 4.0 * abs(layer.shear) * exp(-0.4 * found.vigour), 0.55));
    float rest = sqrt(1.0 - dot(weights * weights, is_averaged ? vec2(1.0) : variances));
    found.unresolved = sqrt(rest * rest * found.unresolved * found.unresolved +
                            saturate(dot(weights * weights, 1.0 - variances)));
    // However deep in a patch, the cells keep their seams.
    float excess = rest * found.fine - here.threshold;
    float most = (0.4 + 0.6 * max(-here.threshold, 0.0)) / layer.type.cell_weight;
    excess = is_averaged ? excess : smooth_min(excess, most, 1.0);
    found.fine = here.threshold + excess + dot(weights, patterns);
    return vec4(found.fine, patterns.x, found.tendency, found.vigour);
}

// The sheet's depth as a share of the most, from the excess of its field over the threshold. A
// closed deck is thin where a broken one would have a gap.
float sheet_depth(column here, float excess) {
    float closing = max(-here.threshold - 1.6, 0.0);
    float depth =
        1.0 - exp(-max(excess - closing, 0.0) / mix(1.3, 2.6, saturate(-0.5 * here.threshold)));
    return mix(layer.type.least_depth * saturate(excess), 1.0, depth);
}

// Fog fills its layer evenly from the base up. Its top swells gently, and sinks to the base at the
// edge of a bank.
float fog_top(column here, float excess, float swell) {
    float unevenness = min(0.07, 35.0 / here.asked.thickness_m);
    return (1.0 - unevenness * (2.0 - clamp(swell, -3.0, 1.8))) *
           sqrt(saturate(0.25 + 0.9 * excess));
}

cloud_point fog_at(column here, float height_m, vec4 plan) {
    vec2 billows =
        billows_at(risen_position(here, height_m), layer.type.bubble_shift + 1, here.spacing_m);
    float excess = plan.x - here.threshold;
    float top_m = here.asked.thickness_m *
                  fog_top(here, excess, 0.5 * (plan.y + plan.z) + 0.35 * (billows.x + billows.y));
    float depth = min((top_m - height_m) / ramps_m(here).y, height_m / (1.5 * here.row_m));
    return cloud_point(profile_at_depth(min(depth, 3.0 * excess), 1.0), 1.0, 1.0);
}

cloud_point sheet_at(column here, float height_m, vec4 plan) {
    if (layer.type.is_fog != 0) {
        return fog_at(here, height_m, plan);
    }
    float thickness_m = here.asked.thickness_m;
    uvec3 position = risen_position(here, height_m);
    vec2 billows = billows_at(position, layer.type.bubble_shift + 1, here.spacing_m);
    // A very thick sheet has steeper sides, or it would be all bulges with nothing under them.
    float steepness = clamp(thickness_m / 2000.0, 1.0, 8.0);
    float excess = plan.x - here.threshold;
    float depth = sheet_depth(here, excess + 0.3 * billows.y);

    // The middling column is to have the asked base.
    float usual = sheet_depth(here, threshold_for(0.5 * here.asked.coverage) - here.threshold);
    float sag_m = min(layer.type.sag_m, 0.12 * thickness_m);
    float base_m =
        min(2.5 * sag_m, 130.0) * (usual - depth) -
        sag_m * (clamp(0.6 * billows.y + 0.6 * (1.0 - layer.type.decay) * billows.x + 0.2 * plan.z,
                       -1.2, 1.5));
    float top_m = base_m + max(0.1 + 0.75 * depth,
                               min(2.4 * here.row_m / thickness_m, 0.8) * saturate(excess)) *
                               (thickness_m - max(base_m, 0.0));
    vec2 ramps = ramps_m(here);
    float decay = saturate(layer.type.decay + 1.2 * (layer.raggedness - 0.5) + 0.6 * (0.4 - depth));
    float billow =
        min(layer.type.billow_m, 0.06 * thickness_m) / ramps.y * mix(billows.x, billows.y, decay);
    // However gentle its edge, it ends.
    float side = (excess + 0.25 * billows.y / steepness) * layer.type.edge_rate * steepness +
                 0.25 * min(excess + 0.8, 0.0);
    float upright = min((top_m - height_m) / ramps.y + billow * depth,
                        (height_m - base_m) / max(0.6 * ramps.y, 1.5 * here.row_m));
    float is_low = 1.0 - saturate((height_m - base_m) / ramps.y);
    decay = max(decay, is_low * saturate(2.0 * layer.type.decay + 0.4));
    // The water varies more than the depth does.
    float density =
        mix(0.4, 1.0, saturate(height_m / min(0.6 * thickness_m, 260.0))) * mix(0.45, 1.0, depth);
    if (layer.type.most_profile == 1.0) {
        return cloud_point(profile_at_depth(min(side, upright), decay), decay, density);
    }
    // The grains merge as the sheet closes.
    float most = layer.type.most_profile + 0.3 * saturate(-0.7 * here.threshold - 0.3);
    cloud_point found =
        without_detail(cloud_point(min(profile_at_depth(side, decay), most), decay, density),
                       1.0 - resolved_share(layer.type.cell_shift, here.spacing_m),
                       vec2(mix(0.2, 0.41, decay), 0.14));
    found.profile = min(found.profile, profile_at_depth(upright, decay));
    return found;
}

slab sheet_from_afar(column here, thermals found) {
    sheet_plan(here, found, true);
    if (layer.type.is_fog != 0) {
        return slab(thermal_cover(found, here.threshold), 0.0,
                    fog_top(here, mean_excess(found, found.fine - here.threshold), 0.0), 1.0, 0.0);
    }
    float depth = sheet_depth(here, mean_excess(found, found.fine - here.threshold));
    return slab(thermal_cover(found, here.threshold), 0.0, 0.1 + 0.75 * depth,
                layer.type.far_fill * mix(0.45, 1.0, depth), 0.45 - 0.3 * depth);
}
