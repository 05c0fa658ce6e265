/* The precipitation, the fog and the storm that one report gives. */
#include "reports.h"

#include "support/cleanup.h"
#include "support/globe.h"
#include "support/outputs.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

#define HEADING "EXYZ 211850Z "

/* The bounds in mm/h are those of each intensity in the US FMH-1 and SAE ARP5485, unless the
 * visibility allows less. */
static const struct {
    const char *text;
    double metres;
    double rain[2], snow[2];
} SURFACES[] = {
    {HEADING "0150 FG VV002 04/04", 150, {0, 0}, {0, 0}},
    {HEADING "5000 HZ NSC 30/10", 5000, {0, 0}, {0, 0}},
    {HEADING "3000 RA BR OVC012 12/11", 3000, {2.5, 7.6}, {0, 0}},
    {HEADING "9000 +RA OVC020 12/11", 9000, {0.1, 2.5}, {0, 0}},
    {HEADING "1200 FZDZ OVC004 M03/M03", 1200, {0.25, 0.5}, {0, 0}},
    {HEADING "0800 SN OVC010 01/00", 800, {0, 0}, {1.0, 2.5}},
    {HEADING "2500 -RASN BKN015 02/01", 2500, {0.05, 1.0}, {0.05, 1.0}},
};

START_TEST(the_field_has_the_reported_visibility_and_precipitation) {
    reports_apply(add_weather(small_weather(), NULL, 0), NULL, SURFACES[_i].text, 0.0);
    reports_draw((vector){0}, 0.0);
    const surface_weather seen = reports_surface(SURFACES[_i].text, (airfield){.width = 80e3}, 0.0);
    assert_near(seen.visibility, SURFACES[_i].metres, 0.1);
    ck_assert_msg(seen.rain >= SURFACES[_i].rain[0] && seen.rain <= SURFACES[_i].rain[1] &&
                      seen.snow >= SURFACES[_i].snow[0] && seen.snow <= SURFACES[_i].snow[1],
                  "%g mm/h of rain and %g of snow", seen.rain, seen.snow);
}
END_TEST

/* Real reports, without their remarks. Rates in mm/h are at least a trace, and within the FMH-1's
 * bounds for light and moderate rain, or SAE ARP5485's for snow. */
static const struct {
    const char *text;
    bool is_snow, has_thunder;
    double least, most;
} SHOWERS[] = {
    {"ENOV 092050Z 06008KT 9999 -SHRA FEW030 BKN059 16/07", false, false, 0.25, 2.5},
    {"EFHK 111850Z 18010KT 9999 SHRA SCT050CB BKN063 14/12", false, false, 2.5, 7.6},
    {"RCFN 142242Z 35013G28KT 1000 +SHRA FEW006 FEW012CB BKN015 OVC030 25/24", false, false, 7.6,
     100},
    {"EGYD 281050Z 11015KT 5000 -SHSN FEW004 BKN012CB BKN025 M04/M05", true, false, 0.1, 1},
    {"EGYD 281427Z 09022G35KT 0700 SHSN BLSN BKN020CB SCT050 M04/M07", true, false, 1, 2.5},
    {"KBKL 081353Z 22014G19KT 1SM TSRA FEW014 BKN035 OVC060 12/08", false, true, 2.5, 7.6},
    {"PHHI 262356Z 29009KT 4SM -SHRA BR VCTS FEW005 BKN016 OVC020CB 25/24", false, true, 0.25, 2.5},
};

/* Streaks and the showers of other towers make it vary, so the bounds are for the median. */
START_TEST(showers_at_the_field_fall_on_it_with_every_seed_and_at_any_time) {
    enum { SEEDS = 7 };
    const vector field = {0, 102, 0};
    int lighter = 0;
    int heavier = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        cumulus_weather_desc desc = small_weather();
        desc.seed = seed;
        cumulus_weather *weather = add_weather(desc, NULL, 0);
        reports_apply(weather, NULL, SHOWERS[_i].text, 100.0);
        reports_draw(field, 1000.0 * seed);
        const cumulus_answers found = ask_and_wait(add_query(), &field, NULL, 1);
        const double rate = SHOWERS[_i].is_snow ? found.snow_rates[0] : found.rain_rates[0];
        ck_assert_msg(rate > 0.1, "%s: %g mm/h with seed %u", SHOWERS[_i].text, rate, seed);
        lighter += rate < SHOWERS[_i].least;
        heavier += rate > SHOWERS[_i].most;
        const vector zenith = {0, 12e3, 0};
        ck_assert_double_lt(ask_and_wait(add_query(), &field, &zenith, 1).transmittances[0], 0.05);

        cumulus_strike strike = strike_between(ORIGIN, ORIGIN);
        uint32_t has_struck = 0;
        assert_ok(cumulus_weather_find_strike(weather, 0, 600, &strike, &has_struck));
        ck_assert(has_struck == SHOWERS[_i].has_thunder);
        cleanup_now(weather);
    }
    ck_assert_msg(lighter <= SEEDS / 2 && heavier <= SEEDS / 2, "%s: %d too light, %d too heavy",
                  SHOWERS[_i].text, lighter, heavier);
}
END_TEST

/* The lowest heights that a report can give: under 100 ft, and 100 ft. */
static const char *const LOWEST_CLOUD[] = {
    HEADING "2000 BR OVC001 15/15", HEADING "2200 BR BKN001 15/15", HEADING "9000 SCT001 15/15",
    HEADING "1000 BR OVC000 15/15", HEADING "8000 FEW000 15/15",    HEADING "0400 FG VV000 08/08"};

START_TEST(the_lowest_cloud_has_its_height_and_leaves_the_field_its_visibility) {
    const char *text = LOWEST_CLOUD[_i];
    const airfield field = {.width = 80e3};
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, text, 0.0);
    reports_draw((vector){0}, 0.0);
    const cumulus_metar metar = reports_parse(text);
    assert_near(reports_surface(text, field, 0.0).visibility, metar.visibility, 0.1);
    if (metar.clouds[0].height > 0) {
        reports_assert_observed(weather, field, text);
        return;
    }
    const cumulus_layer lowest = layer_in(weather, 0);
    assert_ok(cumulus_weather_set_layers(weather, &lowest, 1, 0.0));
    reports_draw((vector){0}, 0.0);
    ck_assert_double_gt(reports_oktas(field, 100 * FOOT, 0.01), 0.75 * 8 * lowest.coverage);
}
END_TEST

START_TEST(the_sky_above_a_foggy_deck_is_clear) {
    static const char text[] = HEADING "0800 FG OVC002 09/09";
    reports_apply(add_weather(small_weather(), NULL, 0), NULL, text, 0.0);
    reports_draw((vector){0}, 0.0);
    const airfield above = {{0, 450, 0}, 80e3};
    ck_assert_double_gt(reports_surface(text, above, 0.0).visibility, 20e3);
}
END_TEST

START_TEST(showers_fall_from_towers_and_eight_groups_leave_room_for_fog) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, HEADING "9999 VCSH FEW008 SCT025TCU", 0.0);
    for (size_t i = 0; i < cumulus_weather_layer_count(weather); i++) {
        const cumulus_layer layer = layer_in(weather, i);
        ck_assert((layer.precipitation > 0) == (layer.type == CUMULUS_CLOUD_TOWERING_CUMULUS));
    }
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 0);
    reports_apply(weather, NULL,
                  HEADING "0900 FEW010 FEW020 SCT030 SCT040 BKN050 BKN060 BKN070 OVC080", 0.0);
    ck_assert_uint_eq(layer_in(weather, CUMULUS_MAX_LAYERS - 1).type, CUMULUS_CLOUD_FOG);
}
END_TEST

static const struct {
    const char *text;
    double least_m, most_m; /* from the field, by the FMH-1 */
} THUNDER[] = {{HEADING "36010KT +TSRA BKN030CB", 0, 1},
               {HEADING "36010KT TS FEW030", 6000, 8000},
               {HEADING "36010KT -VCTSRA OVC030", 8000, 16000}};

START_TEST(thunder_places_a_storm_upwind_until_a_report_has_none) {
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    const cumulus_place field = place_at(-33, 151, 600);
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    for (int i = 0; i < COUNT(THUNDER); i++) {
        const cumulus_metar metar = reports_parse(THUNDER[i].text);
        assert_ok(cumulus_metar_apply(world(), weather, NULL, &metar, field.position, 0.0, NULL));
        ck_assert_uint_eq(cumulus_weather_storm_count(weather), 1);
        cumulus_storm storm = {.struct_size = sizeof storm};
        assert_ok(cumulus_weather_get_storm(weather, 0, &storm));
        const vector way = vector_subtract(vector_of(storm.position), vector_of(field.position));
        const double north_m = vector_dot(way, vector_of(field.north));
        ck_assert(north_m > THUNDER[i].least_m - 0.01 && vector_length(way) < THUNDER[i].most_m);
        ck_assert_float_eq_tol(storm.base, 600 + 3000 * FOOT, 0.01);
        ck_assert(storm.lightning > 0 && storm.duration == 0);
    }
    ck_assert_float_gt(layer_in(weather, 0).precipitation, 0);
    const cumulus_metar metar = reports_parse(HEADING "FEW030CB");
    assert_ok(cumulus_metar_apply(world(), weather, NULL, &metar, field.position, 0.0, NULL));
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 0);
}
END_TEST

START_TEST(towers_leave_the_deck_around_them_as_deep_as_it_was) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, HEADING "9999 RA BKN015", 0.0);
    const float alone = layer_in(weather, 0).thickness;
    reports_apply(weather, NULL, HEADING "9999 RA BKN015 FEW020CB", 0.0);
    ck_assert_float_eq(layer_in(weather, 0).thickness, alone);
}
END_TEST

START_TEST(thunder_places_a_storm_when_the_cloud_was_not_observed) {
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    reports_apply(weather, NULL, HEADING "//// VCTS //////", 0.0);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 1);
}
END_TEST

/* A layer turns about the planet's centre. The second run goes through a region. */
START_TEST(the_wind_is_as_reported_at_a_field_far_from_the_anchor) {
    static const double FIELDS[][2] = {{47, 8}, {51, 0}, {34, -118}, {-33, 151}, {-46, -170}};
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    const cumulus_place anchor = place_at(47, 8, 0);
    cumulus_weather *weather = add_weather(small_weather(), NULL, 0);
    const cumulus_metar metar = reports_parse(HEADING "03010MPS 9999 OVC030");
    for (int i = 0; i < COUNT(FIELDS); i++) {
        const cumulus_place field = place_at(FIELDS[i][0], FIELDS[i][1], 10);
        cumulus_region *region = NULL;
        if (_i == 0) {
            assert_ok(cumulus_metar_apply(world(), weather, NULL, &metar, field.position, 0, NULL));
        } else {
            assert_ok(cumulus_region_create(world(), weather, NULL, &region, NULL));
            assert_ok(cumulus_region_set_report(region, &metar, field.position, 0, NULL));
            assert_ok(cumulus_region_update(region, 0, field.position, NULL));
        }
        cumulus_region_destroy(region);
        const cumulus_layer layer = layer_in(weather, 0);
        const vector at_anchor = vector_add(vector_scale(vector_of(anchor.east), layer.wind[0]),
                                            vector_scale(vector_of(anchor.north), layer.wind[1]));
        const vector at_field =
            vector_cross(vector_cross(vector_of(anchor.up), at_anchor), vector_of(field.up));
        const double speed = 10 * pow(600.0 / 10.0, 1.0 / 7.0);
        assert_near(vector_dot(at_field, vector_of(field.east)), -speed * sin(30 * DEGREE), 0.002);
        assert_near(vector_dot(at_field, vector_of(field.north)), -speed * cos(30 * DEGREE), 0.002);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("METAR weather");
    TCase *settings = runner_add_group(suite, "settings");
    tcase_add_test(settings, showers_fall_from_towers_and_eight_groups_leave_room_for_fog);
    tcase_add_test(settings, thunder_places_a_storm_upwind_until_a_report_has_none);
    tcase_add_test(settings, towers_leave_the_deck_around_them_as_deep_as_it_was);
    tcase_add_test(settings, thunder_places_a_storm_when_the_cloud_was_not_observed);
    tcase_add_loop_test(settings, the_wind_is_as_reported_at_a_field_far_from_the_anchor, 0, 2);
    TCase *queries = runner_add_group(suite, "queries");
    tcase_add_loop_test(queries, the_field_has_the_reported_visibility_and_precipitation, 0,
                        COUNT(SURFACES));
    tcase_add_loop_test(queries, showers_at_the_field_fall_on_it_with_every_seed_and_at_any_time, 0,
                        COUNT(SHOWERS));
    tcase_add_loop_test(queries,
                        the_lowest_cloud_has_its_height_and_leaves_the_field_its_visibility, 0,
                        COUNT(LOWEST_CLOUD));
    tcase_add_test(queries, the_sky_above_a_foggy_deck_is_clear);
    return suite;
}
