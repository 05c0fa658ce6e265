/* Where a layer's cloud is: how much, how high and how far. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>

static const double EARTH_RADIUS = 6371e3;

/* 0 stands for the type's usual one. */
static const double THICKNESSES[] = {0, 50, 20000, 200, 4000};
static const double COVERAGES[] = {0.3, 0.9, 0.1, 0.6};

static void assert_cover_and_base(cumulus_layer layer, int seeds) {
    const layer_extent seen = survey_extent(layer, 0, seeds);
    ck_assert_msg(fabs(seen.cover - layer.coverage) <= 0.05,
                  "type %u, %g m thick, covers %.3f, not %.2f", layer.type, layer.thickness,
                  seen.cover, layer.coverage);
    ck_assert_double_lt(seen.below[0], 0.5);
    ck_assert_double_gt(seen.below[1], 0.5);
}

START_TEST(a_layer_has_its_coverage_within_a_twentieth_and_its_median_base_within_15_m) {
    const int type = _i % TYPE_COUNT;
    const int thickness = _i / TYPE_COUNT % COUNT(THICKNESSES);
    const int round = _i / (TYPE_COUNT * COUNT(THICKNESSES));
    cumulus_layer layer = still_layer(type, COVERAGES[(thickness + round) % COUNT(COVERAGES)]);
    layer.thickness = thickness ? (float)THICKNESSES[thickness] : layer.thickness;
    assert_cover_and_base(layer, runner_repetitions(1, SEEDS_OF_A_SWEEP));
}
END_TEST

/* Where a type's rows are 135 m tall, its floor has been raised but its cloud is not yet lowered
 * onto that. The last two are where a form changes fastest with its thickness. */
static const struct {
    cumulus_cloud_type type;
    float thickness;
} AWKWARD[] = {{CUMULUS_CLOUD_NIMBOSTRATUS, 4000},     {CUMULUS_CLOUD_STRATOCUMULUS, 2770},
               {CUMULUS_CLOUD_TOWERING_CUMULUS, 8300}, {CUMULUS_CLOUD_CUMULONIMBUS, 8400},
               {CUMULUS_CLOUD_CIRROSTRATUS, 980},      {CUMULUS_CLOUD_CUMULONIMBUS, 1000},
               {CUMULUS_CLOUD_CIRROCUMULUS, 2700}};

START_TEST(cover_and_base_hold_at_the_thicknesses_that_are_hardest_to_interpolate) {
    cumulus_layer layer = still_layer(AWKWARD[_i / 2].type, _i % 2 ? 0.6 : 0.1);
    layer.thickness = AWKWARD[_i / 2].thickness;
    assert_cover_and_base(layer, SEEDS_OF_A_SWEEP);
}
END_TEST

/* Wide enough to hold dozens of clouds of each type. */
static const struct {
    cumulus_cloud_type type;
    double width;
} SURVEYS[] = {{CUMULUS_CLOUD_STRATUS, 60e3},       {CUMULUS_CLOUD_STRATOCUMULUS, 30e3},
               {CUMULUS_CLOUD_CUMULUS, 30e3},       {CUMULUS_CLOUD_TOWERING_CUMULUS, 60e3},
               {CUMULUS_CLOUD_CUMULONIMBUS, 240e3}, {CUMULUS_CLOUD_ALTOCUMULUS, 120e3},
               {CUMULUS_CLOUD_ALTOSTRATUS, 120e3},  {CUMULUS_CLOUD_NIMBOSTRATUS, 120e3}};

START_TEST(cover_in_a_picture_from_above_is_within_an_okta_of_what_is_asked) {
    static const double ASKED[] = {0.2, 0.5, 0.85};
    const int type = SURVEYS[_i / COUNT(ASKED)].type;
    const cumulus_layer layer = still_layer(type, ASKED[_i % COUNT(ASKED)]);
    add_layer(layer);
    const picture image =
        view_render(view_from_above(40, above(layer), SURVEYS[_i / COUNT(ASKED)].width), 1);
    const double seen = cover(image, covering_opacity(type));
    ck_assert_msg(fabs(seen - layer.coverage) <= OKTA, "type %d covers %.2f, not %.2f", type, seen,
                  layer.coverage);
}
END_TEST

/* A wide pixel averages their fibres and grains with the gaps, which changes what counts as
 * covered. It must keep the mean. */
START_TEST(a_wide_picture_of_thin_cloud_has_the_mean_opacity_that_queries_find) {
    static const cumulus_cloud_type TYPES[] = {CUMULUS_CLOUD_CIRRUS, CUMULUS_CLOUD_CIRROCUMULUS,
                                               CUMULUS_CLOUD_CIRROSTRATUS};
    const cumulus_layer layer = still_layer(TYPES[_i], 0.6);
    const survey area = {ORIGIN, 160e3};
    scale_solved_light(0.0f);
    add_layer(layer);
    const picture image = view_render(view_from_above(40, above(layer), area.width), 1);
    assert_near(picture_opacity(image), survey_opacity(area), 0.3);
}
END_TEST

START_TEST(no_coverage_is_a_clear_sky_and_full_stratus_has_no_holes) {
    cumulus_layer layers[] = {
        still_layer(CUMULUS_CLOUD_STRATUS, 0), still_layer(CUMULUS_CLOUD_CUMULUS, 0),
        still_layer(CUMULUS_CLOUD_CUMULONIMBUS, 0), still_layer(CUMULUS_CLOUD_CIRRUS, 0)};
    cumulus_weather *weather = add_weather(small_weather(), layers, COUNT(layers));
    view *camera = view_from_above(32, (vector){0, 20e3, 0}, 100e3);
    ck_assert_double_eq(cover(view_render(camera, 1), ROUNDING), 0.0);
    layers[0].coverage = 1.0f;
    assert_ok(cumulus_weather_set_layers(weather, layers, 1, 0.0));
    ck_assert_double_eq(cover(view_render(camera, 1), 0.5), 1.0);
}
END_TEST

START_TEST(no_type_has_cloud_where_its_map_has_no_coverage) {
    const cumulus_layer layer = still_layer(_i, 0.9);
    const cumulus_weather_map map = map_of((const uint8_t[]){0}, 1, 1, 1000);
    assert_ok(cumulus_weather_set_layer_map(add_layer(layer), 0, &map));
    scale_solved_light(0.0f);
    ck_assert_double_eq(cover(view_render(view_from_above(16, above(layer), 100e3), 1), ROUNDING),
                        0.0);
}
END_TEST

static double cover_toward(view *camera, double altitude, void (*look)(view *, vector)) {
    look(camera, (vector){0, altitude, 0});
    return cover(view_render(camera, 1), 0.01);
}

START_TEST(cloud_fills_a_layer_from_its_base_to_its_top_and_no_further) {
    const double base = 2500;
    const double thickness = 2000;
    const double width = 24e3;
    cumulus_layer layer = still_layer(_i, 0.8);
    layer.base = (float)base;
    layer.thickness = (float)thickness;
    add_layer(layer);
    view *camera = view_from_above(24, ORIGIN, width);
    const double margin = 0.02 * thickness;
    const double corner_drop = 0.5 * width * width / (2 * EARTH_RADIUS);
    /* The base is the median one, and ragged cloud sags below it. */
    const double sag = 0.1 * thickness;
    ck_assert_double_eq(cover_toward(camera, base - sag - corner_drop, view_look_down), 0.0);
    ck_assert_double_eq(cover_toward(camera, base + thickness + margin, view_look_up), 0.0);
    /* Only the narrow heads of cirrus reach its upper half. */
    camera = _i == CUMULUS_CLOUD_CIRRUS ? view_from_above(96, ORIGIN, width) : camera;
    view_set_orthographic(camera, _i == CUMULUS_CLOUD_CUMULONIMBUS ? 3 * width : width);
    ck_assert_double_gt(cover_toward(camera, base + 0.3 * thickness, view_look_down), 0.0);
    ck_assert_double_gt(cover_toward(camera, base + 0.5 * thickness, view_look_up), 0.0);
}
END_TEST

static double optical_depth(picture image) {
    double sum = 0.0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        sum -= log((double)picture_at(image, pixel, 0)[TRANSMITTANCE]);
    }
    return sum / image.width / image.height;
}

START_TEST(density_multiplies_optical_depth) {
    cumulus_layer layer = deck(1000, 300);
    layer.density = 0.02f;
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_from_above(12, above(layer), 4000);
    const double thin = optical_depth(view_render(camera, 1));
    layer.density = 0.06f;
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0.0));
    ck_assert_double_gt(thin, 0.01);
    assert_near(optical_depth(view_render(camera, 1)), 3 * thin, 0.05);
}
END_TEST

/* Looks north at one elevation, through a lens far narrower than any angle here. */
static double opacity_toward(view *camera, double altitude, double elevation) {
    view_set_lens(camera, 0.01 * DEGREE);
    view_look(camera, (vector){0, altitude, 0},
              (vector){0, altitude + sin(elevation), -cos(elevation)});
    return picture_opacity(view_render(camera, 1));
}

/* How far below the level a sphere at one altitude ends, seen from a greater one. */
static double dip(double eye, double altitude) {
    return acos((EARTH_RADIUS + altitude) / (EARTH_RADIUS + eye));
}

/* Two pixels of a 1080p picture with a 54 degree lens. */
static const double ANGLE_TOLERANCE = 0.1 * DEGREE;

START_TEST(from_the_ground_a_deck_comes_down_to_the_horizon_and_ends_there) {
    scale_solved_light(0.0f);
    const double eye = 20;
    add_layer(deck(_i ? 6000 : 1000, 400));
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    for (int step = 0; step < 6; ++step) {
        const double elevation = ANGLE_TOLERANCE * pow(3, step) - dip(eye, 0);
        ck_assert_double_gt(opacity_toward(camera, eye, elevation), 0.9);
    }
    ck_assert_double_lt(opacity_toward(camera, eye, -dip(eye, 0) - ANGLE_TOLERANCE), ROUNDING);
}
END_TEST

START_TEST(from_above_a_deck_ends_as_far_below_the_level_as_a_round_planet_says) {
    scale_solved_light(0.0f);
    const double eye = _i ? 12000 : 3000;
    add_layer(deck(1000, 400));
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    ck_assert_double_lt(opacity_toward(camera, eye, -dip(eye, 1400) + ANGLE_TOLERANCE), ROUNDING);
    ck_assert_double_gt(opacity_toward(camera, eye, -dip(eye, 1000) - ANGLE_TOLERANCE), 0.9);
}
END_TEST

START_TEST(a_level_ray_meets_a_deck_where_the_planets_curve_brings_it_down) {
    scale_solved_light(0.0f);
    const double eye = 20;
    add_layer(deck(1000, 400));
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 1.0);
    camera->frame.projection[10] = -2 / 1e6; /* a far plane at 1000 km */
    view_look(camera, (vector){0, eye, 0}, (vector){0, eye, -1});
    view_set_wall(camera, 0.97 * sqrt(2 * EARTH_RADIUS * (1000 - eye)));
    ck_assert_double_lt(picture_opacity(view_render(camera, 1)), ROUNDING);
    view_set_wall(camera, sqrt(2 * EARTH_RADIUS * (1400 - eye)));
    ck_assert_double_gt(picture_opacity(view_render(camera, 1)), 0.9);
}
END_TEST

/* Two rays that share a line and meet at the wall cross the same cloud as one whole ray. */
START_TEST(geometry_stops_rays_before_inside_and_behind_a_layer) {
    cumulus_layer layer = deck(1000, 400);
    layer.density = 0.05f;
    add_daylight();
    add_layer(layer);
    view *camera = view_from_above(12, (vector){0, 2000, 0}, 1500);
    const picture whole = view_render(camera, 1);
    view_set_wall(camera, 550);
    ck_assert_double_lt(picture_opacity(view_render(camera, 1)), ROUNDING);
    view_set_wall(camera, 1050);
    assert_alike(view_render(camera, 1), whole, UNSEEN);

    view_set_wall(camera, 850);
    const double upper = optical_depth(view_render(camera, 1));
    camera->frame.depth_texture = 0;
    view_look_down(camera, (vector){0, 1150, 0});
    const double lower = optical_depth(view_render(camera, 1));
    ck_assert_double_gt(fmin(upper, lower), 0.1 * optical_depth(whole));
    assert_near(upper + lower, optical_depth(whole), 0.05);
}
END_TEST

static picture settle_with_skipping(uint32_t skipping, double altitude, uint64_t *samples) {
    view *camera = view_create(32, 24, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, altitude, 0}, (vector){1000, 1500, -4000});
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.skipping = skipping;
    desc.measure = CUMULUS_MEASURE_WORK;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    const picture image = picture_blocks(view_settle(camera), 4);
    *samples = view_stats(camera).samples;
    cleanup_now(camera->pass);
    return image;
}

START_TEST(skipping_changes_the_picture_by_less_than_one_percent) {
    const double altitude = _i ? 3500 : 2;
    add_daylight();
    add_layer(still_layer(CUMULUS_CLOUD_CUMULUS, 0.3));
    uint64_t samples[2];
    const picture stepping = settle_with_skipping(0, altitude, &samples[0]);
    const picture skipping = settle_with_skipping(1, altitude, &samples[1]);
    assert_alike(skipping, stepping, 0.01);
    ck_assert_uint_lt(samples[1], samples[0]);
}
END_TEST

/* Moved along by a pixel, each ray has another pixel's jitter. */
START_TEST(no_dither_shows_where_one_cascade_gives_way_to_the_next) {
    enum { SIDE = 96 };
    cumulus_layer layer = still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.4);
    layer.density = 0.1f;
    add_layer(layer);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){0, 2, 0}, (vector){0, 600, -1000});
    const picture first = view_render(camera, 1);
    camera->frame.projection[8] -= 2.0 / SIDE;
    const picture moved = view_render(camera, 1);
    ck_assert_double_gt(picture_opacity(first), 0.1);
    double worst = 0.0;
    for (int i = 0; i < (SIDE - 1) * SIDE; ++i) {
        const int x = i / SIDE;
        worst = fmax(worst, fabsf(picture_at(first, x, i % SIDE)[TRANSMITTANCE] -
                                  picture_at(moved, x + 1, i % SIDE)[TRANSMITTANCE]));
    }
    ck_assert_double_le(worst, 0.25);
}
END_TEST

void add_extent_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "coverage");
    tcase_add_loop_test(group, cover_in_a_picture_from_above_is_within_an_okta_of_what_is_asked, 0,
                        3 * COUNT(SURVEYS));
    tcase_add_loop_test(
        group, a_layer_has_its_coverage_within_a_twentieth_and_its_median_base_within_15_m, 0,
        TYPE_COUNT * runner_repetitions(3, COUNT(THICKNESSES) * COUNT(COVERAGES)));
    tcase_add_loop_test(group,
                        cover_and_base_hold_at_the_thicknesses_that_are_hardest_to_interpolate, 0,
                        runner_repetitions(2, 2 * COUNT(AWKWARD)));
    tcase_add_loop_test(group, a_wide_picture_of_thin_cloud_has_the_mean_opacity_that_queries_find,
                        0, 3);
    tcase_add_test(group, no_coverage_is_a_clear_sky_and_full_stratus_has_no_holes);
    tcase_add_loop_test(group, no_type_has_cloud_where_its_map_has_no_coverage, 0, TYPE_COUNT);
    tcase_add_test(group, density_multiplies_optical_depth);

    group = runner_add_group(suite, "extent");
    tcase_add_loop_test(group, cloud_fills_a_layer_from_its_base_to_its_top_and_no_further, 0,
                        TYPE_COUNT);
    tcase_add_loop_test(group, from_the_ground_a_deck_comes_down_to_the_horizon_and_ends_there, 0,
                        2);
    tcase_add_loop_test(group, from_above_a_deck_ends_as_far_below_the_level_as_a_round_planet_says,
                        0, 2);
    tcase_add_test(group, a_level_ray_meets_a_deck_where_the_planets_curve_brings_it_down);
    tcase_add_test(group, geometry_stops_rays_before_inside_and_behind_a_layer);
    tcase_add_test(group, no_dither_shows_where_one_cascade_gives_way_to_the_next);

    group = runner_add_group(suite, "skipping");
    tcase_add_loop_test(group, skipping_changes_the_picture_by_less_than_one_percent, 0, 2);
}
