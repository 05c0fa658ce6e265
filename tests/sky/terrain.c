/* The shadow of the host's terrain on cloud and air. */
#include "suite.h"

#include "support/air.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/terrain.h"

#include <math.h>

enum { ROWS = 32 };

/* The cliff of a plateau is 10 km east of the origin, and the sun is 10 degrees up behind it. Its
 * shadow ends at the origin's altitude, but for the 8 m by which the planet curves. */
static const double CLIFF_M = 10e3;
static const double SUN_ELEVATION = 10;

static double cliff_height_m(void) {
    return CLIFF_M * tan(SUN_ELEVATION * DEGREE);
}

/* What the host would draw from the sun: a row of texels that runs upward, over 4 km. */
static void give_shadow_map(view *camera, bool is_reversed) {
    const vector to_sun = toward(SUN_ELEVATION, 90);
    const vector up = toward(SUN_ELEVATION + 90, 90);
    const double depth_per_m = (is_reversed ? 1 : -1) / 40e3;
    const matrix map = {{up.x / 4e3, 0, to_sun.x * depth_per_m, 0, up.y / 4e3, 0,
                         to_sun.y * depth_per_m, 0, 0, 1e-5, 0, 0, 0.5, 0.5, 0.5, 1}};
    const float depths[] = {(float)(0.5 + CLIFF_M * depth_per_m), is_reversed ? 0.0f : 1.0f};
    matrix_store(map, camera->frame.terrain_shadow_from_world);
    camera->frame.terrain_shadow_texture = add_depth_row(depths, COUNT(depths));
}

/* From a height map, a shadow map, a reversed one, and a height map in the path tracer. */
START_TEST(a_cloud_is_in_shade_below_the_ray_over_a_mountain) {
    const bool is_traced = _i == 3;
    set_green_ambient(0, 0);
    add_sun(toward(SUN_ELEVATION, 90));
    add_ball(ORIGIN, 250, 0.0005);
    view *camera =
        view_create(8, ROWS, is_traced ? CUMULUS_QUALITY_PATH_TRACED : CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 480);
    const int frames = is_traced ? 24 : 1;
    const picture open = view_render(camera, frames);
    if (_i == 1 || _i == 2) {
        give_shadow_map(camera, _i == 2);
    } else {
        set_terrain(plateau(CLIFF_M, cliff_height_m()));
    }
    const picture shaded = view_render(camera, frames);
    const int part = ROWS / 4;
    const int top = ROWS - part;
    ck_assert_double_lt(picture_mean(picture_crop(shaded, 0, 0, 8, part), SUNLIGHT),
                        (is_traced ? 0.2 : 0.01) *
                            picture_mean(picture_crop(open, 0, 0, 8, part), SUNLIGHT));
    assert_near(picture_mean(picture_crop(shaded, 0, top, 8, part), SUNLIGHT),
                picture_mean(picture_crop(open, 0, top, 8, part), SUNLIGHT),
                is_traced ? 0.2 : 0.01);
    assert_near(picture_mean(shaded, SUNLIGHT), 0.5 * picture_mean(open, SUNLIGHT), 0.15);
}
END_TEST

START_TEST(the_air_behind_a_mountain_loses_its_sunlight_and_that_above_keeps_it) {
    set_heavens(add_air(quick_air()), plain_heavens(SUN_ELEVATION, 90));
    view *camera = view_of_sky(1, 1, 0.1);
    view_set_far_wall(camera, 5000);
    double radiances[2][2];
    for (int has_terrain = 0; has_terrain < 2; ++has_terrain) {
        for (int is_high = 0; is_high < 2; ++is_high) {
            view_face(camera, is_high ? 1500 : 500, toward(0, 0));
            radiances[has_terrain][is_high] = view_colour(camera).at[GREEN];
        }
        set_terrain(plateau(CLIFF_M, cliff_height_m() + 1000));
    }
    ck_assert_double_lt(radiances[1][0], 0.5 * radiances[0][0]);
    assert_near(radiances[1][1], radiances[0][1], 0.001);
}
END_TEST

/* The cliff is the edge of the map's last row, which is the only high one. Between the rows are
 * values that would be refused. */
START_TEST(rows_that_are_apart_cast_the_shadow_of_packed_ones) {
    set_green_ambient(0, 0);
    add_sun(toward(SUN_ELEVATION, 90));
    add_ball(ORIGIN, 250, 0.0005);
    view *camera = view_create(8, ROWS, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 480);
    const picture open = view_render(camera, 1);
    const float high = (float)cliff_height_m();
    cumulus_terrain terrain = plateau(CLIFF_M, 0);
    terrain.width = 2;
    terrain.corner[1] = -160e3;
    terrain.altitudes = (const float[]){0, 0, high, high};
    set_terrain(terrain);
    const picture packed = view_render(camera, 1);
    assert_near(picture_mean(packed, SUNLIGHT), 0.5 * picture_mean(open, SUNLIGHT), 0.15);
    terrain.altitudes = (const float[]){0, 0, NAN, 1e9F, NAN, high, high};
    terrain.row_stride = 5 * sizeof(float);
    assert_ok(cumulus_context_set_terrain(world(), &terrain));
    assert_alike(view_render(camera, 1), packed, ROUNDING);
}
END_TEST

START_TEST(a_bad_height_map_is_refused_by_cause) {
    const fixture set = fixture_create();
    cumulus_terrain terrain = plateau(-50e3, 5000);
#define SET cumulus_context_set_terrain(world(), &terrain)
    terrain.altitudes = (const float[]){5000, NAN};
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "altitudes[1]");
    terrain.altitudes = (const float[]){5000, NAN, 50001};
    terrain.row_stride = 2 * sizeof(float);
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "altitudes[2]");
    terrain.row_stride = 6;
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "multiple of 4");
    terrain.row_stride = ((size_t)1 << 30) + 4;
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "row_stride");
    terrain.width = 2;
    terrain.row_stride = sizeof(float);
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "row_stride");
    terrain.altitudes = NULL;
    assert_refused(SET, CUMULUS_ERROR_INVALID_ARGUMENT, "altitudes");
    terrain.width = CUMULUS_MAX_TERRAIN_SIDE + 1;
    assert_refused(SET, CUMULUS_ERROR_LIMIT, "width");
    assert_fixture_unchanged(&set);
}
END_TEST

void add_terrain_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "terrain");
    tcase_add_loop_test(group, a_cloud_is_in_shade_below_the_ray_over_a_mountain, 0, 4);
    tcase_add_test(group, the_air_behind_a_mountain_loses_its_sunlight_and_that_above_keeps_it);
    tcase_add_test(group, rows_that_are_apart_cast_the_shadow_of_packed_ones);
    tcase_add_test(group, a_bad_height_map_is_refused_by_cause);
}
