// The source term of the sun's solve: each cell's extinction, and the direct sunlight that it
// intercepts. Both are summed over its eight half-resolution cells, so that the cells along a sun
// ray conserve its energy.
const bool IS_FOR_LAMPS = false;
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/restart.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;

bool matters_to_group(int index) {
    return is_neighbour(index, 0.0);
}

float scaled_extinction(volume_record volume, vec3 p) {
    return medium_of(volume).extinction_scale * mean_extinction_at(volume, p, traits_at(volume, p));
}

void main() {
    find_region();
    choose_volumes(TILE_CELLS);
    volume_record volume = volumes[region.volume];
    ivec3 cell = group_in_region * TILE + ivec3(gl_LocalInvocationID);
    if (!is_stored(volume, cell)) {
        return;
    }
    int first_other = next_volume(0);
    vec3 centre = in_box(volume, atlas_point_of(volume, vec3(cell) + 0.5));
    // Half the diagonal of a solver's cell is 3.5 of the field's cells.
    bool may_hold_cloud = first_other < MAX_VOLUMES || clearance(traits_at(volume, centre)) < 3.5;

    float extinction_scale = medium_of(volume).extinction_scale;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < (may_hold_cloud ? 8 : 0); i++) {
        vec3 position = vec3(cell) + 0.25 + 0.5 * vec3(i & 1, (i >> 1) & 1, i >> 2);
        vec3 p = atlas_point_of(volume, position);
        float extinction = scaled_extinction(volume, in_box(volume, p));
        for (int index = first_other; index < MAX_VOLUMES; index = next_volume(index + 1)) {
            volume_record other = volumes[index];
            vec3 within = atlas_point(other, world_point_of(volume, position));
            extinction += is_in_box(within, other.box_min, other.box_max)
                              ? scaled_extinction(other, within)
                              : 0.0;
        }
        float across = extinction * volume.light.shadow_step_m;
        float before = max(extinction_scale * sun_depth_at(volume, p) - 0.5 * across, 0.0);
        sum += vec2(across, exp(-before) * (across > 1e-3 ? 1.0 - exp(-across) : across));
    }
    sum *= 4.0 * volume.cell_m / (8.0 * volume.light.shadow_step_m);
    // A cold start gives the sky and the ground 0.5 each. Their sum is then exact for cloud that
    // absorbs nothing, which is as bright as a uniform sky around it.
    restart(volume, cell, 0, region.start, vec4(0.0, 0.5, 0.5, capped(min(sum.x, 1e6))), sum.y);
}
