// Which of the solver's cells the lamps can light.
#include "light/lamp_set.glsl"
#include "light/solver.glsl"

bool lamp_matters_to_group(int index) {
    return is_near_tile(lamps[index].position, lamps[index].range_m, LAMP_SPREAD_CELLS);
}

bool is_reached_by_lamps(volume_record volume, ivec3 cell) {
    vec3 world = world_point_of(volume, vec3(cell) + 0.5);
    for (int i = next_lamp(0); i < MAX_LAMPS; i = next_lamp(i + 1)) {
        if (distance(world, lamps[i].position) <
            lamps[i].range_m + LAMP_SPREAD_CELLS * volume.cell_m) {
            return true;
        }
    }
    return false;
}
