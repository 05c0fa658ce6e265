/* Beer-Lambert's law from outside, inside and on the way through. */
#include "suite.h"

#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>

enum { WIDTH = 24, HEIGHT = 18 };

static void assert_slab_within_one_percent(view *camera, double least_z, double extinction) {
    const picture image = view_settle(camera);
    const picture wanted = expected_slab(camera, least_z, SLAB_THICKNESS / 2, extinction);
    assert_near(picture_mean(image, TRANSMITTANCE), picture_mean(wanted, TRANSMITTANCE), 0.01);
    assert_channel_alike(picture_blocks(image, 3), picture_blocks(wanted, 3), TRANSMITTANCE, 0.01);
}

static view *view_of_slab(cumulus_quality quality, double extinction) {
    set_green_ambient(1, 1);
    add_slab(extinction);
    view *camera = view_create(WIDTH, HEIGHT, quality);
    view_set_lens(camera, 20 * DEGREE);
    return camera;
}

static const double OPTICAL_DEPTHS[] = {0.1, 1.0, 3.0};

START_TEST(a_uniform_slab_matches_beer_lambert) {
    const double extinction = OPTICAL_DEPTHS[_i / QUALITY_COUNT] / SLAB_THICKNESS;
    assert_slab_within_one_percent(view_of_slab(_i % QUALITY_COUNT, extinction),
                                   -SLAB_THICKNESS / 2, extinction);
}
END_TEST

START_TEST(a_slab_seen_at_a_slant_matches_beer_lambert) {
    view *camera = view_of_slab(_i, 0.008);
    view_look(camera, (vector){300, 100, 350}, ORIGIN);
    assert_slab_within_one_percent(camera, -SLAB_THICKNESS / 2, 0.008);
}
END_TEST

START_TEST(a_slab_seen_from_twenty_kilometres_matches_beer_lambert) {
    view *camera = view_of_slab(_i, 0.008);
    view_look(camera, (vector){0, 0, 20000}, ORIGIN);
    view_set_lens(camera, 1 * DEGREE);
    assert_slab_within_one_percent(camera, -SLAB_THICKNESS / 2, 0.008);
}
END_TEST

START_TEST(a_slab_seen_from_inside_matches_beer_lambert) {
    view *camera = view_of_slab(_i, 0.012);
    view_look(camera, (vector){0, 0, 21}, ORIGIN);
    assert_slab_within_one_percent(camera, -SLAB_THICKNESS / 2, 0.012);
}
END_TEST

START_TEST(only_the_cloud_before_geometry_counts) {
    view *camera = view_of_slab(_i, 0.012);
    view_set_wall(camera, 613);
    assert_slab_within_one_percent(camera, -13, 0.012);
}
END_TEST

START_TEST(thick_cloud_hides_even_a_very_bright_background) {
    view *camera = view_of_slab(_i, 0.2);
    camera->background[BLUE] = 10000.0f;
    ck_assert_double_le(picture_mean(view_settle(camera), BLUE), 0.01);
}
END_TEST

static const vector HEADINGS[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0},
                                  {0, 0, 1}, {0, 0, -1}, {1, 1, 1}};

/* Two balls overlap, so the flight crosses each box's faces, each cloud's edge, and the overlap. */
static void fly_through_two_balls(cumulus_quality quality, vector heading) {
    enum { STEPS = 130 };
    const double metres_a_step = 2.0;
    const double radius = 64.0;
    const double extinction = 0.005;
    const vector direction = vector_normalize(heading);
    const vector centres[] = {vector_scale(direction, -30), vector_scale(direction, 30)};
    set_green_ambient(1, 1);
    add_ball(centres[0], radius, extinction);
    add_ball(centres[1], radius, extinction);
    view *camera = view_create(6, 6, quality);
    view_set_lens(camera, 2 * DEGREE);

    double previous_error = 0.0;
    for (int step = 0; step < STEPS; ++step) {
        const ray line = {vector_scale(direction, (step - 0.5 * STEPS) * metres_a_step), direction};
        view_look(camera, line.origin, ray_at(line, 1));
        camera->frame.time += 1.0 / 60;
        const double got =
            picture_mean(step == 0 ? view_settle(camera) : view_render(camera, 1), TRANSMITTANCE);
        const double wanted = exp(-extinction * (ray_length_in_ball(line, centres[0], radius) +
                                                 ray_length_in_ball(line, centres[1], radius)));
        const double error = got - wanted;
        ck_assert_msg(fabs(error) <= 0.03 && fabs(error - previous_error) <= 0.01,
                      "step %d: transmittance is %.3f, not %.3f; a step before it was off by %.3f",
                      step, got, wanted, previous_error);
        previous_error = error;
    }
}

START_TEST(transmittance_is_continuous_on_a_flight_through_every_boundary) {
    fly_through_two_balls(CUMULUS_QUALITY_MEDIUM, HEADINGS[_i]);
}
END_TEST

START_TEST(transmittance_is_continuous_on_a_flight_at_each_quality) {
    fly_through_two_balls(_i, (vector){3, -1, 2});
}
END_TEST

void add_transmittance_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "transmittance");
    tcase_add_loop_test(group, a_uniform_slab_matches_beer_lambert, 0,
                        QUALITY_COUNT * COUNT(OPTICAL_DEPTHS));
    tcase_add_loop_test(group, a_slab_seen_at_a_slant_matches_beer_lambert, 0, QUALITY_COUNT);
    tcase_add_loop_test(group, a_slab_seen_from_twenty_kilometres_matches_beer_lambert, 0,
                        QUALITY_COUNT);
    tcase_add_loop_test(group, a_slab_seen_from_inside_matches_beer_lambert, 0, QUALITY_COUNT);
    tcase_add_loop_test(group, only_the_cloud_before_geometry_counts, 0, QUALITY_COUNT);
    tcase_add_loop_test(group, thick_cloud_hides_even_a_very_bright_background, 0, QUALITY_COUNT);
    tcase_add_loop_test(group, transmittance_is_continuous_on_a_flight_through_every_boundary, 0,
                        COUNT(HEADINGS));
    tcase_add_loop_test(group, transmittance_is_continuous_on_a_flight_at_each_quality, 0,
                        QUALITY_COUNT);
}
