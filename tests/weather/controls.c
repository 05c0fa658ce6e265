/* What a layer's size, clustering, raggedness and shear do, and the halo of ice. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>

static cumulus_layer heaps(void) {
    return still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
}

/* From so far up that there is only the shell. */
static picture seen_from_orbit(cumulus_layer layer, double width) {
    cumulus_weather *weather = add_layer(layer);
    const picture image = view_render(view_from_above(96, (vector){0, 300e3, 0}, width), 1);
    cleanup_now(weather);
    return image;
}

static double likeness_of_neighbours(picture image, int pixels) {
    return correlation(image, image, TRANSMITTANCE, pixels, 0);
}

START_TEST(twice_the_size_looks_the_same_from_twice_as_far) {
    scale_solved_light(0.0f);
    cumulus_layer layer = still_layer(_i ? CUMULUS_CLOUD_ALTOCUMULUS : CUMULUS_CLOUD_CUMULUS, 0.5);
    layer.clustering = 0;
    layer.shear = 0;
    const double width = _i ? 150e3 : 20e3;
    const double usual = likeness_of_neighbours(seen_from_orbit(layer, width), 2);
    layer.size = 2;
    ck_assert_double_gt(likeness_of_neighbours(seen_from_orbit(layer, width), 2), usual + 0.1);
    ck_assert_double_eq_tol(likeness_of_neighbours(seen_from_orbit(layer, 2 * width), 2), usual,
                            0.1);
}
END_TEST

START_TEST(clustering_makes_places_that_are_kilometres_apart_alike) {
    scale_solved_light(0.0f);
    cumulus_layer layer = heaps();
    layer.clustering = 0;
    ck_assert_double_lt(likeness_of_neighbours(seen_from_orbit(layer, 60e3), 6), 0.1);
    layer.clustering = 1;
    ck_assert_double_gt(likeness_of_neighbours(seen_from_orbit(layer, 60e3), 6), 0.3);
}
END_TEST

START_TEST(no_control_takes_the_coverage_more_than_a_twentieth_from_what_is_asked) {
    static const float EXTREMES[][4] = {{0.25f, 1, 0, 1}, {4, 0, 1, -1}};
    static const cumulus_cloud_type TYPES[] = {CUMULUS_CLOUD_CUMULUS, CUMULUS_CLOUD_STRATOCUMULUS,
                                               CUMULUS_CLOUD_CIRRUS};
    cumulus_layer layer = still_layer(TYPES[_i / 2], 0.4);
    layer.size = EXTREMES[_i % 2][0];
    layer.clustering = EXTREMES[_i % 2][1];
    layer.raggedness = EXTREMES[_i % 2][2];
    layer.shear = EXTREMES[_i % 2][3];
    const int seeds = runner_repetitions(1, SEEDS_OF_A_SWEEP);
    ck_assert_double_eq_tol(survey_extent(layer, 0, seeds).cover, 0.4, 0.05);
}
END_TEST

/* The cloud that is from `height` to 60 m more over the base. */
static picture slice_of(cumulus_layer layer, double height, double width) {
    cumulus_weather *weather = add_at_resolution(layer, 128);
    view *camera = view_from_above(64, (vector){0, layer.base + height + 60, 0}, width);
    view_set_wall(camera, 60);
    const picture image = view_render(camera, 1);
    cleanup_now(weather);
    return image;
}

START_TEST(cloud_leans_downwind_by_its_shear) {
    scale_solved_light(0.0f);
    const double pixel = 80;
    cumulus_layer layer = blown(heaps(), (vector){8, 0, 0});
    layer.shear = _i ? 0.8f : -0.8f;
    const picture base = slice_of(layer, 50, 64 * pixel);
    const picture aloft = slice_of(layer, 450, 64 * pixel);
    int best = 0;
    for (int shift = -8; shift <= 8; ++shift) {
        if (correlation(base, aloft, TRANSMITTANCE, shift, 0) >
            correlation(base, aloft, TRANSMITTANCE, best, 0)) {
            best = shift;
        }
    }
    ck_assert_double_eq_tol(best * pixel, 400 * layer.shear, 1.5 * pixel);
}
END_TEST

/* Of the pixels that have any cloud. */
static double translucent_share(picture image) {
    return 1 - cover(image, 0.9) / cover(image, 0.05);
}

START_TEST(ragged_cloud_has_more_that_is_translucent) {
    scale_solved_light(0.0f);
    cumulus_layer layer = heaps();
    layer.raggedness = 0;
    const double firm = translucent_share(slice_of(layer, 400, 5000));
    layer.raggedness = 1;
    ck_assert_double_gt(translucent_share(slice_of(layer, 400, 5000)), 1.2 * firm);
}
END_TEST

/* That far from an overhead sun. */
static picture seen_at(view *camera, double degrees) {
    view_look(camera, (vector){0, 2, 0},
              (vector){sin(degrees * DEGREE), 2 + cos(degrees * DEGREE), 0});
    return view_render(camera, 1);
}

/* Light that is scattered once, over the opacity. */
static double scattered_at(view *camera, double degrees) {
    return brightness(seen_at(camera, degrees), SUNLIGHT);
}

static view *view_of_veil(bool is_ice) {
    cumulus_layer layer =
        still_layer(is_ice ? CUMULUS_CLOUD_CIRROSTRATUS : CUMULUS_CLOUD_ALTOSTRATUS, 1.0);
    layer.density = is_ice ? 0.2f : 0.01f;
    add_layer(layer);
    scale_solved_light(0.0f);
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 0.1 * DEGREE);
    return camera;
}

START_TEST(ice_has_a_halo_at_22_degrees_and_water_has_none) {
    add_sun((vector){0, 1, 0});
    view *camera = view_of_veil(_i);
    const double ring = scattered_at(camera, 22.4);
    ck_assert_int_eq(ring > 1.1 * scattered_at(camera, 20.5), _i);
    ck_assert_double_gt(ring, scattered_at(camera, 24.5));
}
END_TEST

static double red_over_blue_at(view *camera, double degrees) {
    const picture image = seen_at(camera, degrees);
    return picture_mean(image, RED) / picture_mean(image, BLUE);
}

/* A prism of 60 degrees turns light by at least 2 asin(n / 2) - 60 degrees, and ice's n is 1.307 in
 * red and 1.316 in blue. Between those two edges the halo has only its red. */
START_TEST(the_halo_is_red_inside_and_bluish_outside) {
    cumulus_light_desc sun = red_sun((vector){0, 1, 0});
    sun.irradiance[GREEN] = sun.irradiance[BLUE] = 1;
    world_add_light(&sun);
    view *camera = view_of_veil(_i);
    camera->background[BLUE] = 0;
    const double red_edge = 2 * asin(1.307 / 2) / DEGREE - 60;
    const double blue_edge = 2 * asin(1.316 / 2) / DEGREE - 60;
    ck_assert_int_eq(red_over_blue_at(camera, red_edge) > 1.2, _i);
    ck_assert_int_eq(red_over_blue_at(camera, blue_edge + 1) < 0.95, _i);
    assert_near(red_over_blue_at(camera, red_edge - 1), 1, 0.01);
    assert_near(red_over_blue_at(camera, 30), 1, 0.01);
}
END_TEST

void add_control_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "controls");
    tcase_add_loop_test(group, twice_the_size_looks_the_same_from_twice_as_far, 0, 2);
    tcase_add_test(group, clustering_makes_places_that_are_kilometres_apart_alike);
    tcase_add_loop_test(group,
                        no_control_takes_the_coverage_more_than_a_twentieth_from_what_is_asked, 0,
                        runner_repetitions(2, 6));
    tcase_add_loop_test(group, cloud_leans_downwind_by_its_shear, 0, 2);
    tcase_add_test(group, ragged_cloud_has_more_that_is_translucent);
    tcase_add_loop_test(group, ice_has_a_halo_at_22_degrees_and_water_has_none, 0, 2);
    tcase_add_loop_test(group, the_halo_is_red_inside_and_bluish_outside, 0, 2);
}
