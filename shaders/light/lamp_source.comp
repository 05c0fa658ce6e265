// The source term of the lamps' solves: the direct light that each of the solver's cells
// intercepts. It also stores each cell's optical depth to the lamps, for their shadows.
const bool IS_FOR_LAMPS = true;
#include "light/lamp_depth.glsl"
#include "light/lamp_reach.glsl"
#include "light/restart.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;

// Light that is intercepted within this many cells of a lamp is splatted trilinearly onto the cells
// around it. Sampling the inverse square at their centres would flicker as the lamp moves.
const float CORE_CELLS = 0.75;

// The mean cosine about its axis at which a spot or an area lamp sends that light. Empirical.
const float CORE_MEAN_COSINE = 0.7;
// Falloff and cone are softened to this many cells, against aliasing. Empirical.
const float BLUR_CELLS = 0.7;

float opacity_of(float depth) {
    return depth > 1e-3 ? 1.0 - exp(-depth) : depth;
}

// The light that a cell intercepts from one lamp, per unit of the lamp's colour.
struct interception {
    vec4 beam; // the beam vector, and the beam; see diffuse_light
    float share;
    float depth;
};

interception intercept(lamp_record lamp, volume_record volume, vec3 p, vec3 world,
                       float extinction) {
    float cell_m = 4.0 * volume.cell_m;
    arrival light = arrival_at(lamp, world, BLUR_CELLS * cell_m, vec2(0.5));
    interception found = interception(vec4(0.0), light.share, 0.0);
    float in_core = 0.0;
    if (lamp.type != LAMP_DIRECTIONAL && length(lamp.half_size_m) < cell_m) {
        vec3 tent =
            max(1.0 - 0.25 * abs(atlas_point(volume, lamp.position) - p) * field.atlas_size, 0.0);
        float taken = tent.x * tent.y * tent.z * opacity_of(extinction * CORE_CELLS) *
                      lamp_solid_angle(lamp) / (cell_m * cell_m);
        found.beam =
            vec4(lamp.axis * (lamp.type == LAMP_POINT ? 0.0 : -CORE_MEAN_COSINE), 1.0) * taken;
        in_core = saturate(CORE_CELLS + 0.5 - light.distance_m / cell_m);
    }
    if (light.share > 0.0) {
        found.depth =
            depth_to_lamp(volume, region.volume, p, world, light.to_lamp, light.distance_m);
        float taken = light.share * max(exp(-found.depth) - exp(-DARK_DEPTH), 0.0) *
                      exp(-extinction * in_core) * opacity_of(extinction * (1.0 - in_core));
        found.beam += vec4(light.to_lamp, 1.0) * taken;
    }
    return found;
}

void main() {
    find_region();
    choose_lamps(lighting.lamp_count, TILE_CELLS);
    volume_record volume = volumes[region.volume];
    ivec3 cell = group_in_region * TILE + ivec3(gl_LocalInvocationID);
    if (!is_stored(volume, cell)) {
        return;
    }
    ivec3 texel;
    bool is_solved = find_cell(volume, cell, texel) && is_near_cloud(volume, cell, texel);
    float extinction = is_solved ? uncapped(texelFetch(diffuse_atlas, texel, 0).a) : 0.0;
    vec3 p = atlas_point_of(volume, vec3(cell) + 0.5);
    vec3 world = world_point_of(volume, vec3(cell) + 0.5);

    // A column for each layer: its colour's beam, and its four shadow channels' depths, weighted by
    // irradiance.
    mat3x4 beams = mat3x4(0.0);
    mat3x4 depths = mat3x4(0.0);
    mat3x4 weights = mat3x4(0.0);
    float extinction_scale = medium_of(volume).extinction_scale;
    bool is_reached = is_reached_by_lamps(volume, cell);
    for (int i = is_reached && is_solved ? next_lamp(0) : MAX_LAMPS; i < MAX_LAMPS;
         i = next_lamp(i + 1)) {
        interception taken = intercept(lamps[i], volume, p, world, extinction);
        vec3 colour = lamps[i].colour / volume.light.lamp_scale;
        beams += outerProduct(taken.beam, colour);
        mat3x4 channel =
            outerProduct(vec4(equal(ivec4(lamps[i].shadow_channel & 3), ivec4(0, 1, 2, 3))),
                         vec3(equal(ivec3(lamps[i].shadow_channel >> 2), ivec3(0, 1, 2))));
        channel *= sum_of(colour) * taken.share;
        depths += channel * (taken.depth / extinction_scale);
        weights += channel;
    }
    for (int layer = 0; layer < LAMP_LAYERS; layer++) {
        vec4 means = min(depths[layer] / max(weights[layer], 1e-37), 60000.0);
        means.a = layer < LAMP_LAYERS - 1 ? means.a : float(is_reached);
        for (int copy = 0; copy < most_copies(paging_of(volume)); copy++) {
            if (find_cell_copy(volume, cell, copy, texel)) {
                imageStore(flux_image, lamp_depth_texel(texel, layer), rounded_to_half(means));
            }
        }
        restart(volume, cell, layer, is_reached ? region.start : START_COLD,
                vec4(0.0, beams[layer].xyz), beams[layer].w);
    }
}
