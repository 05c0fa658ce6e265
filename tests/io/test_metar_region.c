/* Stations that blend from place to place, and from one report to the next. */
#include "files.h"
#include "reports.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/globe.h"
#include "support/outputs.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <stdio.h>

static void destroy_region(void *region) {
    cumulus_region_destroy(region);
}

static cumulus_region *add_region(cumulus_weather *weather, cumulus_atmosphere *air) {
    cumulus_region *region = NULL;
    assert_ok(cumulus_region_create(world(), weather, air, &region, NULL));
    cleanup_add(destroy_region, region);
    return region;
}

static void report(cumulus_region *region, const char *text, vector at, double duration) {
    const cumulus_metar metar = reports_parse(text);
    assert_ok(
        cumulus_region_set_report(region, &metar, (double[]){at.x, at.y, at.z}, duration, NULL));
}

static void update(cumulus_region *region, double time, vector eye) {
    assert_ok(cumulus_region_update(region, time, (double[]){eye.x, eye.y, eye.z}, NULL));
}

static const airfield WEST = {{-200e3, 50, 0}, 40e3};
static const airfield EAST = {{200e3, 300, 0}, 40e3};

static cumulus_region *add_two_overcasts(void) {
    cumulus_region *region = add_region(add_weather(small_weather(), NULL, 0), NULL);
    report(region, "WEST 211850Z OVC004", WEST.position, 0);
    report(region, "EAST 211850Z OVC020", EAST.position, 0);
    return region;
}

static void draw(cumulus_region *region) {
    update(region, 0, WEST.position);
    reports_draw(WEST.position, 0);
}

START_TEST(overcasts_at_two_heights_meet_without_a_gap) {
    draw(add_two_overcasts());
    ck_assert_double_ge(reports_oktas(WEST, 300, 0.5), 7.8);
    ck_assert_double_lt(reports_oktas(EAST, 300, 0.5), 0.5);
    ck_assert_double_ge(reports_oktas((airfield){.width = 100e3}, 3000, 0.5), 7.8);
}
END_TEST

START_TEST(each_station_has_its_own_sky_until_it_is_removed) {
    const airfield high = {{200e3, 600, -400e3}, 40e3};
    const airfield clear = {{-200e3, 0, 900e3}, 40e3};
    cumulus_region *region = add_two_overcasts();
    report(region, "HIGH 211850Z OVC003", high.position, 0);
    draw(region);
    ck_assert_double_eq_tol(reports_base(WEST, 400 * FOOT), 400 * FOOT, 50 * FOOT);
    ck_assert_double_eq_tol(reports_base(EAST, 2000 * FOOT), 2000 * FOOT, 50 * FOOT);
    ck_assert_double_eq_tol(reports_base(high, 300 * FOOT), 300 * FOOT, 50 * FOOT);
    report(region, "NONE 211850Z SKC", clear.position, 0);
    draw(region);
    ck_assert_double_lt(reports_oktas(clear, 3000, 0.5), 0.1);
    assert_ok(cumulus_region_remove_station(region, "none", NULL));
    draw(region);
    ck_assert_double_ge(reports_oktas(clear, 3000, 0.5), 7.8);
}
END_TEST

START_TEST(a_newer_report_eases_in) {
    const airfield field = {.width = 200e3};
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    cumulus_region *region = add_region(weather, NULL);
    report(region, "EXYZ 211850Z OVC002", field.position, 600);
    update(region, 1000, field.position);
    report(region, "EXYZ 211920Z SKC", field.position, 600);
    static const double OKTAS[] = {8, 4, 0};
    for (int i = 0; i < COUNT(OKTAS); i++) {
        update(region, 1000 + 300 * i, field.position);
        reports_draw(field.position, 0);
        ck_assert_double_eq_tol(reports_oktas(field, 3000, 0.5), OKTAS[i], 0.6);
    }
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 0);
}
END_TEST

START_TEST(the_visibility_follows_the_eye_and_the_time) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    cumulus_weather *weather = add_layer(deck(500, 300));
    cumulus_region *region = add_region(weather, air);
    const vector east = {50e3, 0, 0};
    report(region, "WEST 211850Z 8000", (vector){-50e3, 0, 0}, 0);
    report(region, "EAST 211850Z 25SM", east, 0);
    update(region, 0, (vector){0, 900, 7e3});
    assert_near(air_desc(air).visibility, sqrt(8000 * 40233.6), 1e-4);
    report(region, "EAST 211920Z 9000", east, 100);
    update(region, 50, east);
    assert_near(air_desc(air).visibility, sqrt(40233.6 * 9000), 1e-4);
    report(region, "EAST NIL", east, 0);
    update(region, 20, east);
    assert_near(air_desc(air).visibility, sqrt(40233.6 * 9000), 1e-4);
    update(region, 70, east);
    assert_near(air_desc(air).visibility, 9000, 1e-4);
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 1);
}
END_TEST

START_TEST(each_station_has_its_own_fog_and_precipitation) {
    const airfield fields[] = {{{-200e3, 0, 0}, 15e3},
                               {{200e3, 0, 0}, 15e3},
                               {{0, 0, 300e3}, 15e3},
                               {{0, 1600, -300e3}, 15e3}};
    static const char *const TEXTS[] = {"WEST 211850Z 0150 FG NSC", "EAST 211850Z 5000 BR FEW030",
                                        "SNOW 211850Z 1000 -SN OVC015 M03/M04",
                                        "HIGH 211850Z 0400 FG"};
    static const double METRES[] = {150, 5000, 1000, 400};
    cumulus_region *region = add_region(add_weather(small_weather(), NULL, 0), NULL);
    for (int i = 0; i < COUNT(fields); i++) {
        report(region, TEXTS[i], fields[i].position, 0);
    }
    for (int i = 0; i < COUNT(fields); i++) {
        update(region, 0, fields[i].position);
        reports_draw(fields[i].position, 0);
        const surface_weather seen = reports_surface(TEXTS[i], fields[i], 0);
        assert_near(seen.visibility, METRES[i], 0.1);
        ck_assert(seen.rain < 0.01 && (seen.snow > 0.1) == (i == 2));
    }
}
END_TEST

static int strikes_in_ten_minutes(const cumulus_weather *weather, double time) {
    cumulus_strike strike = {.struct_size = sizeof strike, .time = time};
    int count = -1;
    for (uint32_t is_found = 1; is_found; count++) {
        assert_ok(
            cumulus_weather_find_strike(weather, strike.time, time + 600, &strike, &is_found));
    }
    return count;
}

START_TEST(a_storm_grows_and_decays_with_the_reports) {
    const vector field = {30e3, 100, -5e3};
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    cumulus_region *region = add_region(weather, NULL);
    report(region, "EXYZ 211850Z FEW030", field, 0);
    update(region, 0, field);
    report(region, "EXYZ 211920Z TSRA FEW030", field, 100);
    update(region, 50, field);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 1);
    ck_assert_int_eq(strikes_in_ten_minutes(weather, 50), 0);
    assert_ok(cumulus_context_set_origin(world(), (const double[]){1000, 0, 0}));
    update(region, 100, field);
    ck_assert_int_gt(strikes_in_ten_minutes(weather, 100), 30);
    cumulus_storm storm = {.struct_size = sizeof storm};
    assert_ok(cumulus_weather_get_storm(weather, 0, &storm));
    ck_assert_double_eq_tol(storm.position[0], field.x - 1000, 1e-3);
    report(region, "EXYZ 211950Z FEW030", (vector){field.x - 1000, field.y, field.z}, 100);
    update(region, 150, field);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 1);
    ck_assert_int_eq(strikes_in_ten_minutes(weather, 150), 0);
    update(region, 200, field);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 0);
}
END_TEST

START_TEST(the_nearest_storms_and_eight_layers_are_drawn) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    cumulus_region *region = add_region(weather, NULL);
    cumulus_metar metar =
        reports_parse("EXYZ 211850Z TSRA FEW030 SCT040TCU SCT050CB SCT120 SCT250");
    for (int i = 0; i <= CUMULUS_MAX_STORMS; i++) {
        snprintf(metar.station, sizeof metar.station, "S%d", i);
        assert_ok(cumulus_region_set_report(region, &metar, (double[]){i * 50e3, 0, 0}, 0, NULL));
    }
    report(region, "DAMP 211850Z 0500 RA FG SCT002 SCT012 OVC020", (vector){0, 0, 90e3}, 0);
    for (int far = 0; far < 2; far++) {
        update(region, 0, (vector){far * 900e3, 0, 0});
        cumulus_storm storm = {.struct_size = sizeof storm};
        assert_ok(cumulus_weather_get_storm(weather, 0, &storm));
        ck_assert_double_eq_tol(storm.position[0], far * 50e3, 1e-3);
        ck_assert_uint_eq(layer_in(weather, CUMULUS_MAX_LAYERS - 1).type, CUMULUS_CLOUD_FOG);
    }
}
END_TEST

/* Two stations 20 km apart and 1,500 km from the anchor, so that a small error swaps them. */
START_TEST(stations_stand_at_their_places_on_a_globe) {
    open_globe(_i ? CUMULUS_WORLD_ANCHORED : CUMULUS_WORLD_CENTRED, 47, 8);
    cumulus_region *region = add_region(add_weather(small_weather(), NULL, 0), NULL);
    const double places[2][2] = {{57.0, 23.0}, {57.13, 23.24}};
    vector fields[2];
    vector tops[2];
    for (int i = 0; i < 2; i++) {
        fields[i] = vector_of(place_at(places[i][0], places[i][1], 20).position);
        tops[i] = vector_of(place_at(places[i][0], places[i][1], 2000).position);
        report(region, i ? "NONE 211850Z SKC" : "FULL 211850Z OVC005", fields[i], 0);
    }
    update(region, 0, fields[0]);
    scale_solved_light(0.0f);
    view_render(view_from_above(1, vector_of(place_at(57, 23, 200e3).position), 1), 1);
    const cumulus_answers answers = ask_and_wait(add_query(), fields, tops, 2);
    ck_assert_float_lt(answers.transmittances[0], 0.1f);
    ck_assert_float_gt(answers.transmittances[1], 0.99f);
}
END_TEST

START_TEST(limits_and_bad_arguments_are_refused) {
    cumulus_region *region = add_region(add_weather(small_weather(), NULL, 0), NULL);
    cumulus_metar metar = reports_parse("EXYZ 211850Z OVC005");
    cumulus_io_error error = {""};
#define assert_refused(call, result, cause) \
    ck_assert_int_eq(call, result);         \
    assert_mentions(error.message, cause)
    assert_refused(cumulus_region_set_report(region, &metar, (double[]){0, 9001, 0}, 0, &error),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "elevation");
    assert_refused(cumulus_region_set_report(region, &metar, (double[]){5e7, 0, 0}, 0, &error),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "40,000 km");
    assert_refused(cumulus_region_remove_station(region, "EXYZ", &error),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "no station \"EXYZ\"");
    const double origin[3] = {0};
    assert_refused(cumulus_region_update(region, NAN, origin, &error),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "time");
    for (int i = 0; i < CUMULUS_MAX_REGION_STATIONS; i++) {
        snprintf(metar.station, sizeof metar.station, "S%d", i);
        assert_ok(cumulus_region_set_report(region, &metar, origin, 0, NULL));
    }
    assert_ok(cumulus_region_set_report(region, &metar, origin, 0, NULL));
    assert_ok(cumulus_region_update(region, 0, origin, NULL));
    metar.station[0] = 'T';
    assert_refused(cumulus_region_set_report(region, &metar, origin, 0, &error),
                   CUMULUS_ERROR_LIMIT, "256 stations");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("METAR region");
    TCase *settings = runner_add_group(suite, "settings");
    tcase_add_test(settings, the_visibility_follows_the_eye_and_the_time);
    tcase_add_test(settings, a_storm_grows_and_decays_with_the_reports);
    tcase_add_test(settings, the_nearest_storms_and_eight_layers_are_drawn);
    tcase_add_test(settings, limits_and_bad_arguments_are_refused);
    TCase *queries = runner_add_group(suite, "queries");
    tcase_add_test(queries, overcasts_at_two_heights_meet_without_a_gap);
    if (runner_repetitions(0, 1)) {
        tcase_add_test(queries, each_station_has_its_own_sky_until_it_is_removed);
    }
    tcase_add_test(queries, each_station_has_its_own_fog_and_precipitation);
    tcase_add_test(queries, a_newer_report_eases_in);
    tcase_add_loop_test(runner_add_group(suite, "globe"), stations_stand_at_their_places_on_a_globe,
                        0, runner_repetitions(1, 2));
    return suite;
}
