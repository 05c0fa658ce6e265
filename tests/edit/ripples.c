/* Waves that move cloud. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/weather.h"

#include <math.h>

/* As docs/disturbing.md has it. */
static double wave_at(const cumulus_ripple_desc *ripple, double distance, double time) {
    const double behind =
        (ripple->speed * (time - ripple->start_time) - distance) / ripple->wavelength;
    if (behind < 0 || behind > ripple->waves || distance > ripple->range) {
        return 0;
    }
    return sin(2 * PI * behind) * sin(PI * behind / ripple->waves) * (1 - distance / ripple->range);
}

/* The wall's density rises evenly along an axis, so its depth says where its cloud came from. */
static void add_ramp(int axis) {
    const cumulus_grid grid = grid_box((vector){WALL_SIDE, WALL_SIDE, 16}, WALL_CELL, 1.0f);
    for (size_t i = 0; i < grid_cell_count(&grid); ++i) {
        const size_t cell = (axis ? i / grid.cells[0] : i) % grid.cells[axis];
        grid_values(&grid)[i] *=
            (float)(1 + ((double)cell + 0.5 - 0.5 * grid.cells[axis]) * WALL_CELL / WALL_SIDE);
    }
    add_grid(grid, plain_medium(1.0 / 16, matrix_identity()));
}

START_TEST(cloud_moves_as_the_wave_says) {
    const int axis = _i % 2;
    const double time = _i / 2 ? 1e7 + 3.5 : 3.5;
    cumulus_ripple_desc ripple = default_ripple();
    ripple.position[0] = -30000;
    ripple.start_time = time - 3.5;
    ripple.speed = 8614.0f;
    ripple.wavelength = 120.0f;
    ripple.waves = 2.0f;
    ripple.range = 90000.0f;
    ripple.push = axis == 0 ? 24.0f : 0.0f;
    ripple.lift = axis == 1 ? 24.0f : 0.0f;
    add_ramp(axis);
    view *camera = view_of_wall();
    const picture still = fresh_frame(camera, time);
    add_ripple(ripple);
    const picture image = fresh_frame(camera, time);
    for (int column = 0; column < 48; ++column) {
        const double x = -117.5 + 5 * column;
        const double moved = (1 - depth_at(image, x, 2.5) / depth_at(still, x, 2.5)) *
                             (WALL_SIDE + (axis ? 2.5 : x));
        ck_assert_double_eq_tol(moved, 24 * wave_at(&ripple, x + 30000, time), 1.5);
    }
}
END_TEST

static cumulus_ripple_desc strong_ripple(void) {
    cumulus_ripple_desc ripple = default_ripple();
    ripple.start_time = 5;
    ripple.wavelength = 90.0f;
    ripple.range = 1000.0f;
    ripple.push = ripple.lift = 45.0f;
    return ripple;
}

/* In a box with room to spare. */
static void add_small_ball(void) {
    const cumulus_grid grid = grid_empty(64, 64, 64, 5);
    grid_draw_ball(&grid, ORIGIN, 60);
    add_grid(grid, plain_medium(0.02, matrix_identity()));
}

START_TEST(the_cloud_is_as_it_was_before_and_after) {
    add_small_ball();
    view *camera = view_of_wall();
    const picture still = fresh_frame(camera, 0);
    cumulus_ripple *ripple = add_ripple(strong_ripple());
    ck_assert(picture_equals(fresh_frame(camera, 5), still));
    ck_assert_double_gt(picture_error(fresh_frame(camera, 7), still, TRANSMITTANCE), 0.2);
    if (_i) {
        cleanup_now(ripple);
    }
    ck_assert(picture_equals(fresh_frame(camera, _i ? 7 : 20), still));
}
END_TEST

START_TEST(rays_do_not_skip_cloud_that_has_moved_into_empty_air) {
    add_small_ball();
    add_ripple(strong_ripple());
    view *camera = view_of_wall();
    for (int step = 0; step < 4; ++step) {
        cumulus_pass_desc desc = view_pass_desc(camera);
        desc.skipping = 1;
        assert_ok(cumulus_pass_set(camera->pass, &desc));
        const picture skipping = fresh_frame(camera, 6.8 + 0.23 * step);
        desc.skipping = 0;
        assert_ok(cumulus_pass_set(camera->pass, &desc));
        assert_channel_alike(skipping, fresh_frame(camera, 6.8 + 0.23 * step), TRANSMITTANCE,
                             0.002);
    }
}
END_TEST

START_TEST(a_lift_carries_the_whole_cloud_into_empty_air) {
    cumulus_ripple_desc ripple = default_ripple();
    ripple.position[2] = -1e4;
    ripple.speed = 1e4f;
    ripple.wavelength = 8000.0f;
    ripple.waves = 100.5f;
    ripple.range = 1e6f;
    ripple.push = 0.0f;
    ripple.lift = 40.0f;
    const double time = 1 + 0.8 * 50.25;
    add_small_ball();
    view *camera = view_of_wall();
    const picture still = fresh_frame(camera, 0);
    add_ripple(ripple);
    ck_assert_double_eq_tol(wave_at(&ripple, 1e4, time), 0.99, 1e-3);
    assert_channel_alike(picture_crop(fresh_frame(camera, time), 0, 8, 64, 56),
                         picture_crop(still, 0, 0, 64, 56), TRANSMITTANCE, 0.02);
}
END_TEST

START_TEST(a_ripple_travels_through_weather) {
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.5);
    cumulus_ripple_desc ripple = default_ripple();
    ripple.position[1] = layer.base;
    ripple.wavelength = 400.0f;
    ripple.waves = 1.0f;
    ripple.push = 200.0f;
    scale_solved_light(0.0f);
    add_layer(layer);
    view *camera = view_from_above(32, above(layer), 1600);
    const picture still = view_at_time(camera, 0);
    add_ripple(ripple);
    const picture image = view_at_time(camera, 5);
    ck_assert_double_gt(picture_worst_difference(image, still, TRANSMITTANCE), 0.5);
    ck_assert_double_eq(picture_worst_difference(picture_crop(image, 0, 0, 32, 4),
                                                 picture_crop(still, 0, 0, 32, 4), TRANSMITTANCE),
                        0);
}
END_TEST

void add_ripple_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "ripples");
    tcase_add_loop_test(group, cloud_moves_as_the_wave_says, 0, 4);
    tcase_add_loop_test(group, the_cloud_is_as_it_was_before_and_after, 0, 2);
    tcase_add_test(group, rays_do_not_skip_cloud_that_has_moved_into_empty_air);
    tcase_add_test(group, a_lift_carries_the_whole_cloud_into_empty_air);
    tcase_add_test(group, a_ripple_travels_through_weather);
}
