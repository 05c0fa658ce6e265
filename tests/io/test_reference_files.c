/* Files that other people made. The Disney cloud's figures are those of its OpenVDB original. */
#include "grids.h"
#include "scenes.h"

#include "support/runner.h"
#include "support/world.h"

static const char *folder;

static const struct {
    const char *name;
    double tolerance; /* of the sum */
} disney_files[] = {
    {"assets/wdas_cloud_sixteenth.nvdb", 0.05},
    {"assets/wdas_cloud_sixteenth_fp8.nvdb", 188542.1 / 255.0 / 2.0},
};

START_TEST(the_disney_cloud_has_its_box_and_its_mass) {
    const cumulus_grid grid = files_read_grid(files_join(folder, disney_files[_i].name), NULL);
    const double voxel = 10.0 / 3.0;
    assert_cells(grid, 59 + 66 + 1, 64 + 21 + 1, 63 + 90 + 1);
    ck_assert_double_eq_tol(grid.cell_size, voxel, 1e-6);
    assert_same_point(grid_cell_centre(&grid, 0, 0, 0),
                      vector_scale((vector){-66, -21, -90}, voxel), 1e-4);
    assert_same_point(grid_cell_centre(&grid, 125, 85, 153),
                      vector_scale((vector){59, 64, 63}, voxel), 1e-4);
    ck_assert_double_eq_tol(grid_sum(&grid), 188542.1, disney_files[_i].tolerance);
}
END_TEST

static const char *const lighting_cases[] = {
    "disney_back.ini", "disney_below.ini", "disney_front.ini",
    "disney_side.ini", "disney_thin.ini",  "torus_side.ini",
};

START_TEST(a_lighting_case_has_a_red_sun_a_green_sky_and_a_blue_background) {
    const cumulus_scene *scene =
        scenes_load(files_join(files_join(folder, "reference/lighting"), lighting_cases[_i]));
    assert_triple(scenes_light(scene, 0).irradiance, 1, 0, 0);
    assert_triple(scenes_ambient().sky, 0, 1, 0);
    assert_triple(scenes_view(scene).background, 0, 0, 1);
    ck_assert_float_eq(scenes_volume(scene, 0).detail, 0.0F);
    ck_assert_uint_eq(world_memory().volume_count, 1);
}
END_TEST

Suite *test_suite(void) {
    folder = runner_require_reference_folder();
    Suite *suite = suite_create("reference files");
    TCase *group = runner_add_group(suite, "reading");
    tcase_add_loop_test(group, the_disney_cloud_has_its_box_and_its_mass, 0, COUNT(disney_files));
    tcase_add_loop_test(group, a_lighting_case_has_a_red_sun_a_green_sky_and_a_blue_background, 0,
                        COUNT(lighting_cases));
    return suite;
}
