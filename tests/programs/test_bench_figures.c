/* The benchmark's flight and its measures of difference, against their definitions. */
#include "bench/difference.h"
#include "bench/flicker.h"
#include "bench/flight.h"
#include "bench/lighting_error.h"
#include "support/runner.h"

#include <math.h>
#include <string.h>

static const cumulus_scene_view STARTS[] = {
    {.position = {0.0, 0.0, 0.0}, .target = {0.0, 0.0, -1.0}},
    {.position = {6e6, 900.0, -40.0}, .target = {6e6 + 3000.0, 1200.0, 4000.0}, .time = 1e6},
    {.position = {5.0, 900.0, 5.0}, .target = {5.0, 0.0, 5.0}},
};

static double distance(const double first[3], const double second[3]) {
    return hypot(hypot(first[0] - second[0], first[1] - second[1]), first[2] - second[2]);
}

static double bearing_degrees(const cumulus_scene_view *view) {
    return atan2(view->target[0] - view->position[0], view->position[2] - view->target[2]) * 180.0 /
           M_PI;
}

START_TEST(the_flight_loops_at_50_metres_a_second_near_its_start) {
    const cumulus_scene_view *start = &STARTS[_i];
    cumulus_scene_view before = *start;
    for (int index = 1; index <= FRAMES_PER_LOOP; ++index) {
        const cumulus_scene_view view = flight_view(start, index);
        ck_assert_double_eq_tol(distance(view.position, before.position), 50.0 / 60.0, 1e-3);
        ck_assert_double_eq_tol(view.time - before.time, 1.0 / 60.0, 1e-6);
        ck_assert_double_lt(distance(view.position, start->position), 100.0);
        before = view;
    }
    ck_assert_double_lt(distance(before.position, start->position), 1e-6);
    ck_assert_double_lt(distance(before.target, start->target), 1e-6);
}
END_TEST

START_TEST(the_flight_starts_forward_and_to_the_right_turning_4_degrees_a_second) {
    const cumulus_scene_view east = {.target = {100.0, 0.0, 0.0}};
    const cumulus_scene_view view = flight_view(&east, 1);
    const double each_way = 50.0 / 60.0 * sqrt(0.5);
    ck_assert_double_eq_tol(view.position[0], each_way, 0.01);
    ck_assert_double_eq_tol(view.position[2], each_way, 0.01);
    ck_assert_double_eq_tol(fabs(bearing_degrees(&view) - 90.0) * 60.0, 4.0, 0.01);
}
END_TEST

START_TEST(the_straight_flight_is_level_and_goes_250_metres_a_second_ahead) {
    const cumulus_scene_view start = {.position = {0.0, 7.0, 0.0}, .target = {30.0, 50.0, 40.0}};
    const cumulus_scene_view view = flight_straight_view(&start, 120);
    ck_assert_double_lt(distance(view.position, (const double[]){300.0, 7.0, 400.0}), 1e-6);
    const cumulus_scene_view circling = flight_view(&start, 120);
    ck_assert_double_eq_tol(bearing_degrees(&view), bearing_degrees(&circling), 1e-6);
}
END_TEST

START_TEST(the_violent_flight_goes_250_metres_and_turns_90_degrees_in_a_second) {
    const cumulus_scene_view east = {.position = {0.0, 7.0, 0.0}, .target = {30.0, 7.0, 0.0}};
    const cumulus_scene_view view = flight_violent_view(&east, 60);
    ck_assert_double_lt(distance(view.position, (const double[]){250.0, 7.0, 0.0}), 1e-6);
    ck_assert_double_lt(distance(view.target, (const double[]){250.0, 7.0, 30.0}), 1e-6);
    ck_assert_double_eq_tol(view.time, 1.0, 1e-9);
}
END_TEST

/* Any tone curve takes 0 to 0, and these bright values to 1. */
START_TEST(differences_leave_out_empty_sky_and_count_ghosts) {
    float got[4][4] = {{1e6f, 1e6f, 1e6f}, {2e6f, 0.0f, 0.0f}, {0.0f, 0.0f, 1e6f}};
    float wanted[4][4] = {{4e6f, 1e6f, 0.0f}, [2] = {0.0f, 0.0f, 1e6f}};
    float sky[4][4] = {[2] = {0.0f, 0.0f, 1e6f}};
    picture image = {2, 2, got};
    const picture reference = {2, 2, wanted};
    difference sums = {0};
    difference_add(&sums, &image, &reference, &(picture){2, 2, sky});

    const double mean_squared_error = 2.0 / 6.0;
    ck_assert_double_eq_tol(difference_psnr_db(&sums), -10.0 * log10(mean_squared_error), 0.01);
    ck_assert_double_eq_tol(difference_relative(&sums), (3.0 + 1.0 + 2.0) / (4.0 + 1.0), 1e-4);
    ck_assert_double_eq(difference_cloud_share(&sums), 0.25);
}
END_TEST

START_TEST(wires_have_a_psnr_of_their_own) {
    float got[3][4] = {{1e6f, 1e6f, 0.0f}, {1e6f, 1e6f, 1e6f}, {0.0f}};
    float wanted[3][4] = {{1e6f, 1e6f, 1e6f, 0.0f}, {1e6f, 1e6f, 1e6f, 1.0f}, {0.0f}};
    float sky[3][4] = {{0.0f}};
    difference sums = {0};
    difference_add(&sums, &(picture){3, 1, got}, &(picture){3, 1, wanted}, &(picture){3, 1, sky});

    ck_assert_double_eq_tol(difference_wire_psnr_db(&sums), 10.0 * log10(3.0), 0.01);
    ck_assert_double_eq_tol(difference_psnr_db(&sums), 10.0 * log10(6.0), 0.01);
    ck_assert_float_eq_tol(got[0][2], -1.0f, 1e-4f);
    ck_assert_float_eq(got[1][ERROR_HAS_CLOUD], 1.0f);
    ck_assert_float_eq(got[2][ERROR_HAS_CLOUD], 0.0f);
}
END_TEST

enum { STRIP_WIDTH = 64 };
static const double STRIP_PIXEL_RAD = 1e-3;

/* The flicker of a picture one pixel high, while the camera turns right by some pixels. */
static double flicker_of_strip(float before[][4], float now[][4], int turn_pixels) {
    const cumulus_scene_view north = {.target = {0.0, 0.0, -1.0}, .fov_y = STRIP_PIXEL_RAD};
    cumulus_scene_view turned = north;
    turned.target[0] = tan(turn_pixels * STRIP_PIXEL_RAD);
    flicker sums = {0};
    flicker_add(&sums, &(picture){STRIP_WIDTH, 1, before}, &north, &(picture){STRIP_WIDTH, 1, now},
                &turned);
    return flicker_levels(&sums);
}

START_TEST(an_error_that_stays_on_the_cloud_is_no_flicker_as_the_camera_turns) {
    enum { TURN = 5 };
    float errors[STRIP_WIDTH + TURN][4];
    for (int pixel = 0; pixel < STRIP_WIDTH + TURN; ++pixel) {
        const float ramp = (float)pixel / 255.0f;
        memcpy(errors[pixel], (const float[]){ramp, ramp, ramp, 1.0f}, sizeof errors[pixel]);
    }
    ck_assert_double_eq(flicker_of_strip(errors, errors + TURN, TURN), 0.0);
    ck_assert_double_eq_tol(flicker_of_strip(errors, errors, TURN), TURN, 1e-3);
}
END_TEST

START_TEST(flicker_is_the_root_mean_square_change_where_either_frame_has_cloud) {
    const float level = 1.0f / 255.0f;
    float before[STRIP_WIDTH][4] = {{3.0f * level, 3.0f * level, 3.0f * level, 1.0f}};
    float now[STRIP_WIDTH][4] = {
        {-4.0f * level, -4.0f * level, -4.0f * level}, {level, level, level, 1.0f}, {level}};
    ck_assert_double_eq_tol(flicker_of_strip(before, now, 0), sqrt((49.0 + 1.0) / 2.0), 1e-4);
}
END_TEST

/* Three blocks: one too bright, one too dark, and one with no cloud. */
START_TEST(the_lighting_error_is_of_the_means_of_blocks_with_cloud) {
    enum { WIDTH = 3 * LIGHTING_BLOCK_SIDE };
    float got[WIDTH][4] = {{0.0f}};
    float traced[WIDTH][4] = {{0.0f}};
    float sky[WIDTH][4] = {{0.0f}};
    for (int pixel = 0; pixel < WIDTH; ++pixel) {
        const int block = pixel / LIGHTING_BLOCK_SIDE;
        got[pixel][0] = block == 0 ? 1.3f : 0.9f;
        const float noise = pixel % 2 == 0 ? -0.5f : 0.5f;
        traced[pixel][0] = block < 2 ? 1.0f + noise : 0.0f;
    }
    const lighting_error error = lighting_error_of(
        &(picture){WIDTH, 1, got}, &(picture){WIDTH, 1, traced}, &(picture){WIDTH, 1, sky});
    ck_assert_double_eq_tol(error.absolute, (0.3 + 0.1) / 2.0, 1e-6);
    ck_assert_double_eq_tol(error.bias, (0.3 - 0.1) / 2.0, 1e-6);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("bench figures");
    TCase *group = runner_add_group(suite, "figures");
    tcase_add_loop_test(group, the_flight_loops_at_50_metres_a_second_near_its_start, 0,
                        COUNT(STARTS));
    tcase_add_test(group, the_flight_starts_forward_and_to_the_right_turning_4_degrees_a_second);
    tcase_add_test(group, the_straight_flight_is_level_and_goes_250_metres_a_second_ahead);
    tcase_add_test(group, differences_leave_out_empty_sky_and_count_ghosts);
    tcase_add_test(group, the_violent_flight_goes_250_metres_and_turns_90_degrees_in_a_second);
    tcase_add_test(group, wires_have_a_psnr_of_their_own);
    tcase_add_test(group, an_error_that_stays_on_the_cloud_is_no_flicker_as_the_camera_turns);
    tcase_add_test(group, flicker_is_the_root_mean_square_change_where_either_frame_has_cloud);
    tcase_add_test(group, the_lighting_error_is_of_the_means_of_blocks_with_cloud);
    return suite;
}
