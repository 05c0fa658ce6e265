/* Weather round a whole planet. */
#include "suite.h"

#include "measures.h"
#include "support/air.h"
#include "support/cleanup.h"
#include "support/globe.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>

static cumulus_layer heaps(void) {
    return still_layer(CUMULUS_CLOUD_CUMULUS, 0.45);
}

/* Straight down, with north at the top. */
static picture view_down_at(view *camera, cumulus_place place) {
    const double *axes[3] = {place.east, place.north, place.up};
    matrix turn = matrix_identity();
    for (int i = 0; i < 9; ++i) {
        turn.elements[4 * (i % 3) + i / 3] = axes[i / 3][i % 3];
    }
    const matrix to_eye = matrix_translation(vector_scale(vector_of(place.position), -1));
    matrix_store(matrix_multiply(turn, to_eye), camera->frame.view);
    return view_render(camera, 1);
}

/* The latitude goes on past the poles. */
static cumulus_place along_meridian(double latitude, double longitude) {
    latitude = remainder(latitude, 360);
    return fabs(latitude) <= 90
               ? place_at(latitude, longitude, 2800)
               : place_at(copysign(180, latitude) - latitude, longitude - 180, 2800);
}

/* The way back is along another meridian, which turns anything that is carried along. */
START_TEST(a_flight_over_both_poles_returns_to_the_same_clouds) {
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    scale_solved_light(0.0f);
    add_at_resolution(heaps(), 192);
    view *camera = view_from_above(1, ORIGIN, 2400);
    view *wide = view_from_above(32, ORIGIN, 2400);
    const picture first = view_down_at(wide, along_meridian(45, 20));
    cleanup_now(wide->pass);
    for (int latitude = 67; latitude < 405; latitude += runner_repetitions(115, 23)) {
        view_down_at(camera, along_meridian(latitude, latitude > 90 && latitude < 270 ? 70 : 20));
    }
    cleanup_now(camera->pass);
    const picture last = view_down_at(view_from_above(32, ORIGIN, 2400), along_meridian(45, 20));
    ck_assert_double_gt(picture_opacity(first), 0.1);
    ck_assert_double_gt(correlation(first, last, TRANSMITTANCE, 0, 0), 0.97);
}
END_TEST

static void find_cloudy(cumulus_place middle, bool is_cloudy[SURVEY_COLUMNS]) {
    static vector starts[SURVEY_COLUMNS];
    static vector ends[SURVEY_COLUMNS];
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        const int row = i / 32;
        starts[i] =
            vector_add(vector_of(middle.position),
                       vector_add(vector_scale(vector_of(middle.east), 80.0 * (i % 32 - 16)),
                                  vector_scale(vector_of(middle.north), 80.0 * (row - 16))));
        ends[i] = vector_add(starts[i], vector_scale(vector_of(middle.up), 4000));
    }
    const cumulus_answers answers = ask_and_wait(add_query(), starts, ends, SURVEY_COLUMNS);
    for (int i = 0; i < SURVEY_COLUMNS; ++i) {
        is_cloudy[i] = answers.transmittances[i] < 0.5f;
    }
}

/* The cascades roll over the pole, in a wind. From the equator, queries use the function itself. */
START_TEST(the_cascades_over_a_pole_hold_the_clouds_that_queries_find_from_afar) {
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    scale_solved_light(0.0f);
    add_at_resolution(blown(heaps(), (vector){9, 4, 0}), 256);
    view *camera = view_from_above(1, ORIGIN, 1);
    camera->frame.time = 5e6;
    bool afar[SURVEY_COLUMNS];
    view_down_at(camera, place_at(0, 0, 400e3));
    find_cloudy(place_at(90, 0, 0), afar);
    for (int step = -4; step <= 2; ++step) {
        cumulus_place place = along_meridian(90 + 0.001 * step, 33);
        view_down_at(camera,
                     place_at(place.latitude / DEGREE, place.longitude / DEGREE + 9 * step, 1500));
    }
    bool nearby[SURVEY_COLUMNS];
    find_cloudy(place_at(90, 0, 0), nearby);
    ck_assert_double_ge(overlap(nearby, afar, SURVEY_COLUMNS), 0.9);
}
END_TEST

START_TEST(an_anchored_world_has_the_clouds_of_a_centred_one) {
    bool is_cloudy[2][SURVEY_COLUMNS];
    for (int i = 0; i < 2; ++i) {
        open_globe(i ? CUMULUS_WORLD_ANCHORED : CUMULUS_WORLD_CENTRED, -34, 151);
        scale_solved_light(0.0f);
        add_at_resolution(blown(heaps(), (vector){9, 4, 0}), 64);
        view *camera = view_from_above(1, ORIGIN, 1);
        camera->frame.time = 900;
        view_down_at(camera, place_at(-34.3, 151.5, 300e3));
        find_cloudy(place_at(-33, 150, 0), is_cloudy[i]);
    }
    ck_assert_double_ge(overlap(is_cloudy[0], is_cloudy[1], SURVEY_COLUMNS), 0.95);
}
END_TEST

START_TEST(the_wind_at_the_anchor_is_the_layers) {
    open_globe(CUMULUS_WORLD_CENTRED, 60, -20);
    scale_solved_light(0.0f);
    add_at_resolution(blown(heaps(), (vector){0, 10, 0}), 128);
    view *camera = view_from_above(24, ORIGIN, 3000);
    cumulus_place place = place_at(60, -20, 2800);
    const picture first = view_down_at(camera, place);
    camera->frame.time = 200;
    for (int axis = 0; axis < 3; ++axis) {
        place.position[axis] += 2000 * place.north[axis];
    }
    ck_assert_double_gt(picture_opacity(first), 0.1);
    ck_assert_double_gt(correlation(first, view_down_at(camera, place), TRANSMITTANCE, 0, 0), 0.95);
}
END_TEST

/* The map has cloud in the northern half of its third quarter: from longitude 0 to 90 east. */
START_TEST(a_global_map_has_its_latitudes_and_longitudes) {
    open_globe(CUMULUS_WORLD_CENTRED, 10, 20);
    scale_solved_light(0.0f);
    cumulus_weather_map map = map_of((const uint8_t[]){0, 0, 255, 0, 0, 0, 0, 0}, 4, 2, 1);
    map.projection = CUMULUS_MAP_GLOBAL;
    assert_ok(cumulus_weather_set_map(add_layer(deck(1000, 400)), &map));
    view *camera = view_from_above(4, ORIGIN, 5000);
    static const double PLACES[][2] = {{45, 45}, {-45, 45}, {45, -45}, {45, 135}};
    for (int i = 0; i < 2 * COUNT(PLACES); ++i) {
        const double *at = PLACES[i / 2];
        const picture image = view_down_at(camera, place_at(at[0], at[1], i % 2 ? 400e3 : 2000));
        ck_assert_double_eq_tol(picture_opacity(image), i < 2, 0.02);
    }
}
END_TEST

/* The rest are in a flat world, whose weather curves about the eye in the same way. */
static const struct {
    double radius;
    double altitude;
} PLANETS[] = {{100e3, 300e3}, {100e3, 8e3}, {6360e3, 400e3}, {6360e3, 36000e3}, {7e7, 1000e3}};

START_TEST(a_deck_ends_at_the_limb_of_a_planet_of_any_size) {
    const double radius = PLANETS[_i].radius;
    const double eye = PLANETS[_i].altitude;
    scale_solved_light(0.0f);
    cumulus_atmosphere_desc air = quick_air();
    air.planet_radius = (float)radius;
    air.draw_sky = air.draw_haze = 0;
    cumulus_heavens dark = plain_heavens(-90, 0);
    dark.sun_irradiance[0] = dark.sun_irradiance[1] = dark.sun_irradiance[2] = 0.0f;
    set_heavens(add_air(air), dark);
    add_layer(deck(1000, 400));
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 1e-6);
    for (int i = 0; i < 2; ++i) {
        const double dip = acos((radius + (i ? 1500 : 900)) / (radius + eye));
        view_face(camera, eye, toward(-dip / DEGREE, 0));
        ck_assert_double_eq_tol(picture_opacity(view_render(camera, 1)), i ? 0 : 1, 0.05);
    }
}
END_TEST

static double sunlight_on_far_deck(cumulus_atmosphere *air, double elevation) {
    set_heavens(air, plain_heavens(elevation, 0));
    view *camera = view_of_sky(8, 8, 3);
    view_face(camera, 400e3, (vector){0, -495, -1100});
    return view_colour(camera).at[GREEN];
}

/* The deck is 1,100 km toward the sun, which stands 10 degrees higher there. */
START_TEST(a_cloud_is_lit_by_the_sun_where_it_is) {
    cumulus_atmosphere *air = add_air(quick_air());
    add_layer(still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 1));
    const double risen = sunlight_on_far_deck(air, 2);
    assert_near(sunlight_on_far_deck(air, 0), risen * sin(10 * DEGREE) / sin(12 * DEGREE), 0.2);
    ck_assert_double_lt(sunlight_on_far_deck(air, -20), 0.01 * risen);
}
END_TEST

void add_globe_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "globe");
    tcase_add_test(group, a_flight_over_both_poles_returns_to_the_same_clouds);
    tcase_add_test(group, the_cascades_over_a_pole_hold_the_clouds_that_queries_find_from_afar);
    tcase_add_test(group, an_anchored_world_has_the_clouds_of_a_centred_one);
    tcase_add_test(group, the_wind_at_the_anchor_is_the_layers);
    tcase_add_test(group, a_global_map_has_its_latitudes_and_longitudes);

    group = runner_add_group(suite, "orbit");
    tcase_add_loop_test(group, a_deck_ends_at_the_limb_of_a_planet_of_any_size, 0, COUNT(PLANETS));
    tcase_add_test(group, a_cloud_is_lit_by_the_sun_where_it_is);
}
