/* Animated volumes. */
#include "suite.h"

#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"

#include <math.h>

static const double EXTINCTION = 0.01;

static cumulus_volume *add_empty_volume(void) {
    const cumulus_volume_desc desc = plain_medium(EXTINCTION, matrix_identity());
    return world_add_volume(&desc);
}

/* A cube of 64 m, whose centre is on the x axis. */
static void add_cube(cumulus_volume *volume, double time, double x, float density) {
    cumulus_grid grid = grid_box((vector){64, 64, 64}, 8, density);
    grid.local_from_grid[12] += x;
    assert_ok(cumulus_volume_add_keyframe(volume, &grid, time));
}

static view *unlit_view(void) {
    scale_solved_light(0);
    return view_create(8, 8, CUMULUS_QUALITY_MEDIUM);
}

static double density_at(view *camera, double time, double x) {
    camera->frame.time = time;
    view_render(camera, 1);
    return ask_and_wait(add_query(), &(vector){x, 0, 0}, NULL, 1).extinctions[0] / EXTINCTION;
}

#define assert_density(camera, time, x, wanted) \
    ck_assert_double_eq_tol(density_at(camera, time, x), wanted, 0.004 * (wanted) + 1e-9)

START_TEST(a_frame_blends_the_two_around_its_time) {
    cumulus_volume *volume = add_empty_volume();
    add_cube(volume, 10, 0, 1);
    add_cube(volume, 12, 0, 300);
    add_cube(volume, 20, 0, 0);
    view *camera = unlit_view();
    static const double WANTED[][2] = {{0, 1},   {10.5, 75.75}, {12, 300},
                                       {18, 75}, {99, 0},       {11, 150.5}};
    for (int i = 0; i < COUNT(WANTED); ++i) {
        assert_density(camera, WANTED[i][0], 0, WANTED[i][1]);
    }
}
END_TEST

START_TEST(a_cloud_that_travels_stays_in_place_and_in_bounded_memory) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    uint64_t early_bytes = 0;
    add_cube(volume, 0, 0, 1);
    for (int step = 1; step < 14; ++step) {
        add_cube(volume, step, 84.0 * step, 1);
        assert_density(camera, step - 0.25, 84.0 * step, 0.75);
        assert_density(camera, step - 0.25, 84.0 * (step - 1), 0.25);
        assert_density(camera, step - 0.25, 84.0 * (step - 2), 0);
        early_bytes = step == 6 ? world_memory().gpu_field_bytes : early_bytes;
    }
    ck_assert_uint_le(world_memory().gpu_field_bytes, early_bytes + early_bytes / 4);
}
END_TEST

START_TEST(an_earlier_time_or_other_content_ends_it) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    add_cube(volume, 5, 0, 1);
    add_cube(volume, 6, 0, 2);
    assert_density(camera, 5, 0, 1);
    add_cube(volume, 6, 0, 7);
    assert_density(camera, 5, 0, 7);
    const cumulus_grid still = grid_box((vector){64, 64, 64}, 8, 3);
    assert_ok(cumulus_volume_set_grid(volume, &still));
    assert_density(camera, 6, 0, 3);
    add_cube(volume, 8, 0, 4);
    assert_density(camera, 7, 0, 4);
}
END_TEST

START_TEST(an_empty_keyframe_takes_no_room_and_a_distant_one_starts_afresh) {
    cumulus_volume *volume = add_empty_volume();
    view *camera = unlit_view();
    add_cube(volume, 0, -5e4, 0);
    assert_density(camera, 0, -5e4, 0);
    add_cube(volume, 1, 0, 2);
    add_cube(volume, 2, 5e4, 0);
    assert_density(camera, 0.5, 0, 1);
    assert_density(camera, 1.75, 0, 0.5);
    add_cube(volume, 3, 5e4, 3);
    add_cube(volume, 4, 5e4, 5);
    assert_density(camera, 1, 0, 0);
    assert_density(camera, 3.5, 5e4, 4);
}
END_TEST

START_TEST(a_refused_keyframe_changes_nothing) {
    cumulus_volume *volume = add_empty_volume();
    add_cube(volume, 0, 0, 2);
    cumulus_grid grid = grid_box((vector){64, 64, 64}, 8, 1);
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, NAN), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "time");
    *grid_at(&grid, 1, 2, 3) = -1;
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, 1), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "(1, 2, 3)");
    ck_assert_int_eq(cumulus_volume_add_keyframe(NULL, &grid, 1), CUMULUS_ERROR_NULL_HANDLE);
    assert_density(unlit_view(), 1, 0, 2);
}
END_TEST

/* Its densities are only sampled, and the samples miss its one dense cell. */
START_TEST(a_large_keyframe_keeps_a_lone_peak_and_names_a_lone_fault) {
    cumulus_volume *volume = add_empty_volume();
    cumulus_grid grid = grid_empty(67, 67, 67, 8);
    *grid_at(&grid, 33, 33, 33) = 50;
    *grid_at(&grid, 5, 6, 7) = -0.0f;
    assert_ok(cumulus_volume_add_keyframe(volume, &grid, 0));
    assert_density(unlit_view(), 0, 0, 50);
    *grid_at(&grid, 5, 6, 7) = _i ? NAN : INFINITY;
    assert_refused(cumulus_volume_add_keyframe(volume, &grid, 1), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "(5, 6, 7)");
}
END_TEST

static cumulus_grid ball_under_lid(double lid_x, cumulus_grid_kind kind) {
    cumulus_grid grid = grid_empty(36, 28, 20, 8);
    grid.kind = kind;
    grid_draw_ball(&grid, (vector){0, -45, 0}, 55);
    grid_draw_ball(&grid, (vector){lid_x, 60, 0}, 45);
    return grid;
}

/* In half a second, the upper ball moves over the lower and shades it. */
START_TEST(the_light_keeps_up) {
    add_sun((vector){0, 1, 0});
    cumulus_volume *volume = add_empty_volume();
    cumulus_volume_desc desc = plain_medium(0.03, matrix_identity());
    assert_ok(cumulus_volume_set(volume, &desc));
    const cumulus_grid grids[] = {ball_under_lid(90, _i), ball_under_lid(0, _i)};
    assert_ok(cumulus_volume_add_keyframe(volume, &grids[0], 0));
    assert_ok(cumulus_volume_add_keyframe(volume, &grids[1], 0.5));
    view *camera = view_create(24, 24, CUMULUS_QUALITY_HIGH);
    const picture before = view_render(camera, 2);
    for (int frame = 1; frame < 15; ++frame) {
        camera->frame.time = frame / 30.0;
        view_render(camera, 1);
    }
    camera->frame.time = 0.5;
    camera->frame.camera_cut = 1;
    const picture arrived = view_render(camera, 1);
    assert_ok(cumulus_volume_set_grid(volume, &grids[1]));
    const picture still = view_render(camera, 8);
    ck_assert_double_gt(picture_error(before, still, SUNLIGHT), 0.5);
    assert_channel_alike(arrived, still, TRANSMITTANCE, 0.02);
    assert_channel_alike(arrived, still, SUNLIGHT, 0.06);
}
END_TEST

void add_keyframe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "keyframes");
    tcase_add_test(group, a_frame_blends_the_two_around_its_time);
    tcase_add_test(group, a_cloud_that_travels_stays_in_place_and_in_bounded_memory);
    tcase_add_test(group, an_earlier_time_or_other_content_ends_it);
    tcase_add_test(group, an_empty_keyframe_takes_no_room_and_a_distant_one_starts_afresh);
    tcase_add_test(group, a_refused_keyframe_changes_nothing);
    tcase_add_loop_test(group, a_large_keyframe_keeps_a_lone_peak_and_names_a_lone_fault, 0, 2);
    tcase_add_loop_test(group, the_light_keeps_up, CUMULUS_GRID_DENSITY, CUMULUS_GRID_NUBIS + 1);
}
