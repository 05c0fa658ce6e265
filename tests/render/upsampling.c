/* Thin geometry must leave no halo where there are fewer rays than pixels. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/view.h"

enum { WIDTH = 56, HEIGHT = 42 };

/* The step in transmittance, or in light of radiance 1, at which an outline starts to show. */
static const double VISIBLE_HALO = 0.05;

/* The cloud spans 400 to 800 m: the wires are before it, a little and far inside, and behind. */
static const double WIRE_DISTANCES[] = {100, 480, 600, 1000};

/* Upright, level and slanted wires, spaced so as to fall on every pixel of a 2x2 or 3x3 block. */
static bool is_wire(int x, int y) {
    return x % 7 == 3 || y % 11 == 5 || x - y == 9;
}

static view *view_ball_with_geometry(cumulus_quality quality, double wire, double between) {
    add_daylight();
    add_ball(ORIGIN, 200, 0.005);
    view *camera = view_create(WIDTH, HEIGHT, quality);
    view_set_lens(camera, 15 * DEGREE);
    float *depths = scratch((size_t)WIDTH * HEIGHT, sizeof *depths);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        const double distance = is_wire(pixel % WIDTH, pixel / WIDTH) ? wire : between;
        depths[pixel] = view_depth_at(camera, distance);
    }
    view_set_depth(camera, depths);
    return camera;
}

static void assert_no_halo(view *camera, int frames) {
    const picture wanted = view_reference(camera);
    const picture image = view_render(camera, frames);
    ck_assert_double_gt(picture_opacity(wanted), 0.1);
    ck_assert_double_le(picture_worst_difference(image, wanted, TRANSMITTANCE), VISIBLE_HALO);
    ck_assert_double_le(picture_worst_difference(image, wanted, SKYLIGHT), VISIBLE_HALO);
}

static const double SKY = 1e12;
enum { CASES = CUMULUS_QUALITY_REFERENCE * COUNT(WIRE_DISTANCES) };

static cumulus_quality quality_of(int test_case) {
    return test_case / COUNT(WIRE_DISTANCES);
}

static double distance_of(int test_case) {
    return WIRE_DISTANCES[test_case % COUNT(WIRE_DISTANCES)];
}

START_TEST(one_pixel_wires_match_reference_quality) {
    assert_no_halo(view_ball_with_geometry(quality_of(_i), distance_of(_i), SKY), SETTLING_FRAMES);
}
END_TEST

START_TEST(one_pixel_wires_match_reference_quality_with_no_history) {
    assert_no_halo(view_ball_with_geometry(quality_of(_i), distance_of(_i), SKY), 1);
}
END_TEST

START_TEST(cloud_shows_through_one_pixel_gaps_in_near_geometry) {
    assert_no_halo(view_ball_with_geometry(_i, SKY, 100), SETTLING_FRAMES);
}
END_TEST

void add_upsampling_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "upsampling");
    tcase_add_loop_test(group, one_pixel_wires_match_reference_quality, 0, CASES);
    tcase_add_loop_test(group, one_pixel_wires_match_reference_quality_with_no_history, 0, CASES);
    tcase_add_loop_test(group, cloud_shows_through_one_pixel_gaps_in_near_geometry, 0,
                        CUMULUS_QUALITY_REFERENCE);
}
