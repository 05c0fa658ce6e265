#include "scenes.h"

#include "cleanup.h"
#include "runner.h"

#include <string.h>

cumulus_volume_desc plain_medium(double extinction, matrix transform) {
    cumulus_volume_desc medium;
    cumulus_volume_desc_init(&medium, sizeof medium);
    medium.extinction = (float)extinction;
    medium.anisotropy = 0.8f;
    medium.phase = CUMULUS_PHASE_HENYEY_GREENSTEIN;
    medium.detail = 0.0f;
    matrix_store(transform, medium.transform);
    return medium;
}

cumulus_volume_desc volume_desc_of(const cumulus_volume *volume) {
    cumulus_volume_desc desc;
    cumulus_volume_desc_init(&desc, sizeof desc);
    assert_ok(cumulus_volume_get(volume, &desc));
    return desc;
}

void place_volume(cumulus_volume *volume, matrix transform) {
    cumulus_volume_desc desc = volume_desc_of(volume);
    matrix_store(transform, desc.transform);
    assert_ok(cumulus_volume_set(volume, &desc));
}

cumulus_volume *add_grid(cumulus_grid grid, cumulus_volume_desc medium) {
    cumulus_volume *volume = world_add_volume(&medium);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    return volume;
}

cumulus_volume *add_ball(vector centre, double radius, double extinction) {
    return add_grid(grid_ball(radius, radius / 16),
                    plain_medium(extinction, matrix_translation(centre)));
}

cumulus_volume *add_slab(double extinction) {
    return add_grid(grid_box((vector){1024, 640, SLAB_THICKNESS}, 8.0, 1.0f),
                    plain_medium(extinction, matrix_identity()));
}

cumulus_volume *add_hidden_block(int cells_x, int cells_y, int cells_z) {
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    grid.kind = CUMULUS_GRID_NUBIS;
    grid.format = CUMULUS_FORMAT_UNORM8;
    grid.cells[0] = (uint32_t)cells_x;
    grid.cells[1] = (uint32_t)cells_y;
    grid.cells[2] = (uint32_t)cells_z;
    grid.values = memset(scratch(grid_cell_count(&grid), 1), 255, grid_cell_count(&grid));
    cumulus_volume_desc hidden = plain_medium(0.1, matrix_identity());
    hidden.visible = 0;
    return add_grid(grid, hidden);
}

cumulus_shape small_shape(uint32_t seed) {
    cumulus_shape shape;
    cumulus_shape_init(&shape, sizeof shape);
    shape.seed = seed;
    shape.size[0] = 384.0f;
    shape.size[1] = 256.0f;
    shape.size[2] = 384.0f;
    return shape;
}

cumulus_volume *add_shape(cumulus_shape shape) {
    cumulus_volume *volume = world_add_volume(NULL);
    place_volume(volume, matrix_translation((vector){0, -0.5 * shape.size[1], 0}));
    assert_ok(cumulus_volume_set_shape(volume, &shape));
    return volume;
}

cumulus_light_desc red_sun(vector to_light) {
    cumulus_light_desc desc;
    cumulus_light_desc_init(&desc, sizeof desc);
    desc.type = CUMULUS_LIGHT_DIRECTIONAL;
    desc.to_light[0] = (float)to_light.x;
    desc.to_light[1] = (float)to_light.y;
    desc.to_light[2] = (float)to_light.z;
    desc.irradiance[0] = 1.0f;
    desc.irradiance[1] = desc.irradiance[2] = 0.0f;
    return desc;
}

cumulus_light *add_sun(vector to_light) {
    const cumulus_light_desc sun = red_sun(to_light);
    return world_add_light(&sun);
}

void move_sun(cumulus_light *sun, vector to_light) {
    const cumulus_light_desc desc = red_sun(to_light);
    assert_ok(cumulus_light_set(sun, &desc));
}

void set_green_ambient(double sky, double ground) {
    const cumulus_ambient ambient = {.struct_size = sizeof ambient,
                                     .sky = {0.0f, (float)sky, 0.0f},
                                     .ground = {0.0f, (float)ground, 0.0f}};
    assert_ok(cumulus_context_set_ambient(world(), &ambient));
}

cumulus_light *add_daylight(void) {
    set_green_ambient(0.9, 0.3);
    return add_sun((vector){0.6, 0.7, -0.3});
}

void scale_solved_light(float gain) {
    cumulus_gains gains = world_gains();
    gains.in_scattering = gains.ambient = gain;
    assert_ok(cumulus_context_set_gains(world(), &gains));
}

void solve_light_in_a_full_run(void) {
    scale_solved_light((float)runner_repetitions(0, 1));
}

cumulus_volume *add_lit_lumps(void) {
    add_daylight();
    return add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
}
