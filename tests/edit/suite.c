#include "suite.h"

#include <math.h>

enum { PIXELS = 64 };

cumulus_volume *add_wall(void) {
    const cumulus_grid grid =
        grid_box((vector){WALL_SIDE, WALL_SIDE, WALL_THICKNESS}, WALL_CELL, 0.5f);
    /* One denser cell in a corner leaves the rest room to get denser. */
    *grid_at(&grid, 0, 0, 0) = 1.0f;
    return add_grid(grid, plain_medium(2 / WALL_THICKNESS, matrix_identity()));
}

view *view_of_wall(void) {
    scale_solved_light(0.0f);
    view *camera = view_create(PIXELS, PIXELS, CUMULUS_QUALITY_HIGH);
    view_set_orthographic(camera, WALL_SIDE);
    return camera;
}

double depth_at(picture image, double x, double y) {
    const int column = (int)((x / WALL_SIDE + 0.5) * image.width);
    const int row = (int)((y / WALL_SIDE + 0.5) * image.height);
    return -log((double)picture_at(image, column, row)[TRANSMITTANCE]);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("edit");
    add_argument_tests(suite);
    add_hole_tests(suite);
    add_ripple_tests(suite);
    add_tunnel_tests(suite);
    add_upkeep_tests(suite);
    add_weather_tests(suite);
    return suite;
}
