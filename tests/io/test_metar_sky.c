/* The layers and the air that one report gives. */
#include "files.h"
#include "reports.h"

#include "support/air.h"
#include "support/outputs.h"
#include "support/runner.h"
#include "support/weather.h"

#include <math.h>

#define HEADING "EXYZ 211850Z "

static const char *const OBSERVED[] = {HEADING "15011KT 2000 BR OVC002 09/09",
                                       HEADING "08015KT 5000 RA SCT006 BKN014 OVC030 16/13"};

START_TEST(an_observer_would_report_the_same_cloud) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, OBSERVED[_i], 430.0);
    reports_assert_observed(weather, (airfield){{0, 430, 0}, 200e3}, OBSERVED[_i]);
}
END_TEST

/* The share of approaches, down a slope of 3 degrees, on which the aiming point is in sight. */
static double share_in_sight(double feet) {
    enum { APPROACHES = 128 };
    vector eyes[APPROACHES];
    vector runways[APPROACHES];
    for (int i = 0; i < APPROACHES; i++) {
        runways[i] = (vector){700.0 * i, 0, 0};
        eyes[i] = (vector){runways[i].x, feet * FOOT, feet * FOOT / tan(3 * DEGREE)};
    }
    const cumulus_answers answers = ask_and_wait(add_query(), eyes, runways, APPROACHES);
    int count = 0;
    for (int i = 0; i < APPROACHES; i++) {
        count += answers.transmittances[i] > 0.02;
    }
    return (double)count / APPROACHES;
}

START_TEST(the_runway_appears_within_50_ft_of_the_ceiling) {
    reports_apply(add_weather(small_weather(), NULL, 0), NULL, OBSERVED[0], 0.0);
    reports_draw((vector){0}, 0.0);
    ck_assert_double_gt(share_in_sight(150), 0.5);
    ck_assert_double_lt(share_in_sight(250), 0.5);
}
END_TEST

enum { END = -1 };
static const struct {
    const char *text;
    int types[4];
} GENERA[] = {
    {HEADING "CAVOK", {END}},
    {HEADING "FEW035 SCT120 OVC250",
     {CUMULUS_CLOUD_CUMULUS, CUMULUS_CLOUD_ALTOCUMULUS, CUMULUS_CLOUD_CIRROSTRATUS, END}},
    {HEADING "FEW090 33/05", {CUMULUS_CLOUD_CUMULUS, END}},
    {HEADING "9999 RA SCT005 OVC020", {CUMULUS_CLOUD_STRATUS, CUMULUS_CLOUD_NIMBOSTRATUS, END}},
    {HEADING "9999 BLSN OVC020", {CUMULUS_CLOUD_STRATOCUMULUS, END}},
    {HEADING "+RA 25/24", {CUMULUS_CLOUD_NIMBOSTRATUS, CUMULUS_CLOUD_FOG, END}},
    {HEADING "9999 RA NSC", {CUMULUS_CLOUD_NIMBOSTRATUS, END}},
    {HEADING "9999 VCTS //////", {CUMULUS_CLOUD_STRATUS, END}}, /* the deck that was there */
    {HEADING "FG VV///", {CUMULUS_CLOUD_STRATUS, CUMULUS_CLOUD_FOG, END}},
    {HEADING "FEW020TCU", {CUMULUS_CLOUD_TOWERING_CUMULUS, END}},
    {HEADING "VCTS BKN030CB", {CUMULUS_CLOUD_STRATOCUMULUS, CUMULUS_CLOUD_CUMULONIMBUS, END}},
    {HEADING "FEW030 //////CB", {CUMULUS_CLOUD_CUMULONIMBUS, END}},
};

START_TEST(height_cover_and_present_weather_decide_the_genus) {
    cumulus_weather *weather = add_layer(deck(500, 300));
    reports_apply(weather, NULL, GENERA[_i].text, 0.0);
    size_t count = 0;
    for (; GENERA[_i].types[count] != END; count++) {
        ck_assert_int_eq(layer_in(weather, count).type, GENERA[_i].types[count]);
    }
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), count);
}
END_TEST

START_TEST(the_wind_blows_from_its_direction_in_the_hosts_axes) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    world_open(&desc);
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, HEADING "21010MPS FEW001 BKN020", 0.0);
    const double speed = 10 * pow(100 * FOOT / 10.0, 1.0 / 7.0);
    const cumulus_layer low = layer_in(weather, 0);
    ck_assert_double_eq_tol(low.wind[0], speed * sin(30 * DEGREE), 0.01);
    ck_assert_double_eq_tol(low.wind[1], speed * cos(30 * DEGREE), 0.01);
    ck_assert_double_gt(layer_in(weather, 1).wind[1], 1.3 * low.wind[1]);
}
END_TEST

static const struct {
    const char *text;
    double elevation, metres;
} VISIBILITIES[] = {
    {HEADING "8000", 0, 8000}, {HEADING "6SM HZ", 1655, 9656}, {HEADING "30SM", 4058, 48280}};

START_TEST(a_target_at_the_field_is_lost_at_the_visibility) {
    cumulus_atmosphere *air = add_air(quick_air());
    view *probe = view_of_sky(1, 1, 0.002);
    for (int i = 0; i < COUNT(VISIBILITIES); i++) {
        reports_apply(NULL, air, VISIBILITIES[i].text, VISIBILITIES[i].elevation);
        view_face(probe, VISIBILITIES[i].elevation + 2, toward(0, 90));
        view_set_far_wall(probe, VISIBILITIES[i].metres);
        probe->background[GREEN] = 0.0f;
        const double black = view_colour(probe).at[GREEN];
        probe->background[GREEN] = 1024.0f;
        const double transmittance = (view_colour(probe).at[GREEN] - black) / 1024;
        assert_near(log(transmittance), log(0.02), 0.01);
    }
}
END_TEST

START_TEST(what_was_not_observed_stays) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    cumulus_atmosphere *air = add_bare_air(NULL);
    reports_apply(weather, air, HEADING "9000 BKN012", 0.0);
    reports_apply(weather, air, "EXYZ NIL", 0.0);
    reports_apply(weather, air, HEADING "24008KT //// //////", 0.0);
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 1);
    ck_assert(air_desc(air).visibility == 9000);
    reports_apply(weather, air, HEADING "0500 //////", 0.0);
    ck_assert_float_eq_tol(layer_in(weather, 0).base, 1200 * FOOT, 0.01);
    reports_apply(weather, air, HEADING "//// BKN020", 0.0);
    ck_assert_uint_eq(layer_in(weather, 1).type, CUMULUS_CLOUD_FOG);
    reports_apply(weather, air, HEADING "CAVOK", 0.0);
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 0);
    ck_assert_float_gt(air_desc(air).visibility, 10e3f);
}
END_TEST

START_TEST(a_newer_report_eases_in) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, HEADING "OVC002", 0.0);
    reports_draw((vector){0}, 10.0);
    const cumulus_metar metar = reports_parse(HEADING "OVC008");
    assert_ok(cumulus_metar_apply(world(), weather, NULL, &metar, (double[3]){0}, 2.0, NULL));
    reports_draw((vector){0}, 11.0);
    const airfield field = {.width = 100e3};
    ck_assert_double_eq_tol(reports_base(field, 500 * FOOT), 500 * FOOT, 50 * FOOT);
}
END_TEST

START_TEST(a_bad_value_is_named_and_changes_nothing) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    cumulus_atmosphere *air = add_bare_air(NULL);
    cumulus_metar metar = reports_parse(HEADING "4000 BKN012");
    metar.cloud_count += _i == 0 ? CUMULUS_METAR_CLOUD_GROUPS : 0;
    metar.clouds[0].cover += _i == 1 ? 3 : 0;
    metar.visibility = _i == 2 ? NAN : metar.visibility;
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_metar_apply(world(), weather, air, &metar,
                                         (double[]){0, _i == 3 ? 9001 : 0, 0}, _i == 4 ? -1 : 0,
                                         &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    static const char *const names[] = {"cloud_count", "cover", "visibility", "elevation",
                                        "duration"};
    assert_mentions(error.message, names[_i]);
    ck_assert(cumulus_weather_layer_count(weather) == 0 && air_desc(air).visibility == 1e7f);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("METAR sky");
    TCase *settings = runner_add_group(suite, "settings");
    tcase_add_loop_test(settings, height_cover_and_present_weather_decide_the_genus, 0,
                        COUNT(GENERA));
    tcase_add_test(settings, the_wind_blows_from_its_direction_in_the_hosts_axes);
    tcase_add_test(settings, what_was_not_observed_stays);
    tcase_add_loop_test(settings, a_bad_value_is_named_and_changes_nothing, 0, 5);
    TCase *queries = runner_add_group(suite, "queries");
    tcase_add_loop_test(queries, an_observer_would_report_the_same_cloud, 0, COUNT(OBSERVED));
    tcase_add_test(queries, the_runway_appears_within_50_ft_of_the_ceiling);
    tcase_add_test(queries, a_newer_report_eases_in);
    tcase_add_test(runner_add_group(suite, "air"), a_target_at_the_field_is_lost_at_the_visibility);
    return suite;
}
