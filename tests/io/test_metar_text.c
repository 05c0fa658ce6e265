/* Reading reports. The expected values are those of WMO FM 15 and FMH-1. */
#include "files.h"
#include "reports.h"

#include "support/runner.h"

#include <stdio.h>

#define HEADING "METAR EGLL 211850Z "
#define KNOT (1852.0 / 3600.0)
#define MILE 1609.344
#define assert_same_report(left, right) ck_assert_mem_eq(&(left), &(right), sizeof(cumulus_metar))

static cumulus_metar with_groups(const char *groups) {
    char text[256];
    snprintf(text, sizeof text, HEADING "%s", groups);
    return reports_parse(text);
}

START_TEST(a_report_gives_all_that_it_says_of_the_sky) {
    const cumulus_metar metar = reports_parse(
        "SPECI COR KPIT 092051Z AUTO 08015G22KT 050V110 1 3/4SM R28L/2600FT +TSRAGR BR FEW008 "
        "BKN023CB OVC110 M01/M04 A2995 RMK AO2 FG BKN001");
    ck_assert_str_eq(metar.station, "KPIT");
    ck_assert(metar.day == 9 && metar.hour == 20 && metar.minute == 51);
    ck_assert(metar.has_wind_direction && metar.has_wind_speed);
    ck_assert_double_eq_tol(metar.wind_direction, 80 * DEGREE, 1e-6);
    ck_assert_double_eq_tol(metar.wind_speed, 15 * KNOT, 1e-5);
    ck_assert_double_eq_tol(metar.gust_speed, 22 * KNOT, 1e-5);
    ck_assert_double_eq_tol(metar.visibility, 1.75 * MILE, 1e-3);
    ck_assert(metar.temperature == -1 && metar.dew_point == -4);
    ck_assert_uint_eq(metar.weather_count, 2);
    ck_assert_uint_eq(metar.weather[0].qualifiers,
                      CUMULUS_METAR_QUALIFIER_HEAVY | CUMULUS_METAR_QUALIFIER_THUNDER);
    ck_assert_uint_eq(metar.weather[0].phenomena,
                      CUMULUS_METAR_PHENOMENON_RAIN | CUMULUS_METAR_PHENOMENON_HAIL);
    ck_assert_uint_eq(metar.weather[1].phenomena, CUMULUS_METAR_PHENOMENON_MIST);
    ck_assert(metar.cloud_count == 3 && !metar.is_clear);
    ck_assert_uint_eq(metar.clouds[1].cover, CUMULUS_METAR_COVER_BROKEN);
    ck_assert_uint_eq(metar.clouds[1].convection, CUMULUS_METAR_CONVECTION_CUMULONIMBUS);
    ck_assert_double_eq_tol(metar.clouds[2].height, 11000 * FOOT, 1e-3);
}
END_TEST

/* -1 is a value that is not given. */
static const struct {
    const char *group;
    double degrees, speed;
} WINDS[] = {{"00000KT", -1, 0},        {"VRB02MPS", -1, 2},
             {"36036KMH", 0, 10},       {"080105G130KT", 80, 105 * KNOT},
             {"270P49MPS", 270, 49},    {"/////KT", -1, -1},
             {"///05KT", -1, 5 * KNOT}, {"240//KT", 240, -1}};

START_TEST(wind_comes_in_any_unit) {
    const cumulus_metar metar = with_groups(WINDS[_i].group);
    ck_assert_double_eq_tol(metar.has_wind_direction ? metar.wind_direction / DEGREE : -1,
                            WINDS[_i].degrees, 1e-4);
    ck_assert_double_eq_tol(metar.has_wind_speed ? metar.wind_speed : -1, WINDS[_i].speed, 1e-4);
}
END_TEST

static const struct {
    const char *groups;
    cumulus_metar_reading reading;
    double metres;
} VISIBILITIES[] = {
    {"0800", CUMULUS_METAR_READING_MEASURED, 800},
    {"4800 1100SE R31/1900", CUMULUS_METAR_READING_MEASURED, 4800},
    {"9000 2300", CUMULUS_METAR_READING_MEASURED, 9000},
    {"3600NDV", CUMULUS_METAR_READING_MEASURED, 3600},
    {"30KM", CUMULUS_METAR_READING_MEASURED, 30e3},
    {"20KMNDV", CUMULUS_METAR_READING_MEASURED, 20e3},
    {"9999 6000S", CUMULUS_METAR_READING_AT_LEAST, 10e3},
    {"CAVOK", CUMULUS_METAR_READING_AT_LEAST, 10e3},
    {"0000", CUMULUS_METAR_READING_AT_MOST, 50},
    {"P6SM", CUMULUS_METAR_READING_AT_LEAST, 6 * MILE},
    {"M1/4SM", CUMULUS_METAR_READING_AT_MOST, 0.25 * MILE},
    {"1/16SM", CUMULUS_METAR_READING_MEASURED, MILE / 16},
    {"2 1/2SM", CUMULUS_METAR_READING_MEASURED, 2.5 * MILE},
    {"21/2SM", CUMULUS_METAR_READING_MEASURED, 2.5 * MILE},
    {"120SM", CUMULUS_METAR_READING_MEASURED, 120 * MILE},
    {"////SM //", CUMULUS_METAR_READING_MISSING, 0},
    {"//// R22/0400 Q1004", CUMULUS_METAR_READING_MISSING, 0},
};

START_TEST(visibility_comes_in_any_unit) {
    const cumulus_metar metar = with_groups(VISIBILITIES[_i].groups);
    ck_assert_uint_eq(metar.visibility_reading, VISIBILITIES[_i].reading);
    ck_assert_double_eq_tol(metar.visibility, VISIBILITIES[_i].metres, 0.02);
}
END_TEST

START_TEST(ten_miles_is_the_top_of_the_scale_only_in_the_united_states) {
    ck_assert_uint_eq(reports_parse("KJFK 211851Z 10SM").visibility_reading,
                      CUMULUS_METAR_READING_AT_LEAST);
    ck_assert_uint_eq(reports_parse("CYYZ 211900Z 10SM").visibility_reading,
                      CUMULUS_METAR_READING_MEASURED);
}
END_TEST

static const struct {
    const char *group;
    cumulus_metar_cloud cloud;
} CLOUDS[] = {
    {"FEW000", {CUMULUS_METAR_COVER_FEW, 0, 1, 0}},
    {"SCT010TCU",
     {CUMULUS_METAR_COVER_SCATTERED, CUMULUS_METAR_CONVECTION_TOWERING_CUMULUS, 1, 304.8F}},
    {"BKN010///", {CUMULUS_METAR_COVER_BROKEN, 0, 1, 304.8F}},
    {"OVC///", {CUMULUS_METAR_COVER_OVERCAST, 0, 0, 0}},
    {"///010", {CUMULUS_METAR_COVER_UNKNOWN, 0, 1, 304.8F}},
    {"//////CB", {CUMULUS_METAR_COVER_UNKNOWN, CUMULUS_METAR_CONVECTION_CUMULONIMBUS, 0, 0}},
    {"VV001", {CUMULUS_METAR_COVER_OBSCURED, 0, 1, 30.48F}},
    {"VV///", {CUMULUS_METAR_COVER_OBSCURED, 0, 0, 0}},
};

START_TEST(a_cloud_may_lack_any_part) {
    const cumulus_metar metar = with_groups(CLOUDS[_i].group);
    ck_assert_uint_eq(metar.cloud_count, 1);
    ck_assert_mem_eq(&metar.clouds[0], &CLOUDS[_i].cloud, sizeof *metar.clouds);
}
END_TEST

START_TEST(a_clear_sky_is_not_one_that_was_not_observed) {
    static const char *const clear[] = {"CAVOK", "NSC", "NCD", "SKC", "CLR"};
    for (int i = 0; i < COUNT(clear); i++) {
        ck_assert(with_groups(clear[i]).is_clear);
    }
    const cumulus_metar unseen = with_groups("AUTO 9999 ///////// 26/ Q////");
    ck_assert(!unseen.is_clear && unseen.cloud_count == 0);
    ck_assert(unseen.has_temperature && !unseen.has_dew_point);
    cumulus_metar empty;
    cumulus_metar_init(&empty, sizeof empty);
    memcpy(empty.station, "CYSY", 4);
    const cumulus_metar nil = reports_parse("METAR CYSY NIL=");
    assert_same_report(nil, empty);
}
END_TEST

START_TEST(thunder_may_be_near_while_rain_is_here) {
    const cumulus_metar joined = with_groups("-VCTSRA");
    const cumulus_metar apart = with_groups("VCTS -RA");
    assert_same_report(joined, apart);
    ck_assert_uint_eq(apart.weather[0].qualifiers,
                      CUMULUS_METAR_QUALIFIER_VICINITY | CUMULUS_METAR_QUALIFIER_THUNDER);
    const cumulus_metar last = with_groups("FZFG DS");
    ck_assert_uint_eq(last.weather[0].qualifiers, CUMULUS_METAR_QUALIFIER_FREEZING);
    ck_assert_uint_eq(last.weather[1].phenomena, CUMULUS_METAR_PHENOMENON_DUST_STORM);
}
END_TEST

#define BODY "24008KT 4000 -RA BKN012 15/13 Q1009"
static const char *const SAME[] = {
    "metar egll 211850z 24008kt 4000 -ra bkn012 15/13 q1009",
    "  EGLL   211850Z\t24008KT 4000 -RA\r\n     BKN012 15/13\xC2\xA0Q1009=\r\n",
    "\xEF\xBB\xBF"
    "2024/06/21 18:50\nEGLL 211850Z " BODY " =",
    "Fri 21 June 2024, 18:50\r\n" HEADING BODY,
    "202406211850 " HEADING BODY,
    HEADING "CCA 24008KT 210V270 4000 R27L/1200VP2000U -RA BKN012 15/13 Q1009",
    HEADING BODY " RETS WS R27L W15/S4 R27L/290050 BLACKYLO1 27020KT 0800 FG OVC001",
    HEADING BODY " TEMPO 0800 +TSRA OVC005CB",
    HEADING BODY " FM1900 9999 SKC",
    HEADING BODY " TCU ALL HZ",
    HEADING BODY "\nEGKK 211850Z 00000KT 0100 FG VV001",
};

START_TEST(spelling_trends_and_other_groups_make_no_difference) {
    const cumulus_metar clean = with_groups(BODY);
    const cumulus_metar typed = reports_parse(SAME[_i]);
    assert_same_report(typed, clean);
}
END_TEST

static const char *const BAD[][2] = {
    {"", "ends where it should have a station"},
    {"Hello world", "\"Hello\" is not a station"},
    {"this is no report", "\"is\" is not a day and a time"},
    {"EGLL 216150Z 24008KT", "\"216150Z\" is not a day"},
    {"EGLL 211850Z", "ends where it should have a wind"},
    {HEADING "lorem ipsum", "\"lorem\" is not"},
    {HEADING "45008KT 9999", "\"45008KT\" is not a wind"},
    {HEADING "24008KT 1/0SM", "\"1/0SM\" is not a visibility"},
    {HEADING "24008KT 9999 bkn0x2", "\"bkn0x2\" is not a cloud"},
    {HEADING "24008KT 9999 OVC0100", "\"OVC0100\" is not a cloud"},
    {"EGLL 211700Z 2118/2224 24008KT 9999 SCT030", "TAF"},
};

START_TEST(text_that_is_no_report_names_its_group_and_changes_nothing) {
    const cumulus_metar before = with_groups(BODY);
    cumulus_metar metar = before;
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_metar_parse(BAD[_i][0], &metar, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, BAD[_i][1]);
    assert_same_report(metar, before);
}
END_TEST

START_TEST(limits_and_bad_arguments_are_refused) {
#define EIGHT "FEW001 FEW002 FEW003 FEW004 FEW005 FEW006 FEW007 FEW008"
    cumulus_metar metar = with_groups(EIGHT);
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_metar_parse(HEADING EIGHT " OVC009", &metar, &error),
                     CUMULUS_ERROR_LIMIT);
    assert_mentions(error.message, "OVC009");
    ck_assert_int_eq(cumulus_metar_parse(HEADING "RA RA RA RA RA RA RA VCTSRA", &metar, NULL),
                     CUMULUS_ERROR_LIMIT);
    ck_assert_int_eq(cumulus_metar_parse(NULL, &metar, NULL), CUMULUS_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(cumulus_metar_parse(HEADING BODY, &(cumulus_metar){0}, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "cumulus_metar_init");
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("METAR text");
    TCase *group = runner_add_group(suite, "text");
    tcase_add_test(group, a_report_gives_all_that_it_says_of_the_sky);
    tcase_add_loop_test(group, wind_comes_in_any_unit, 0, COUNT(WINDS));
    tcase_add_loop_test(group, visibility_comes_in_any_unit, 0, COUNT(VISIBILITIES));
    tcase_add_test(group, ten_miles_is_the_top_of_the_scale_only_in_the_united_states);
    tcase_add_loop_test(group, a_cloud_may_lack_any_part, 0, COUNT(CLOUDS));
    tcase_add_test(group, a_clear_sky_is_not_one_that_was_not_observed);
    tcase_add_test(group, thunder_may_be_near_while_rain_is_here);
    tcase_add_loop_test(group, spelling_trends_and_other_groups_make_no_difference, 0, COUNT(SAME));
    tcase_add_loop_test(group, text_that_is_no_report_names_its_group_and_changes_nothing, 0,
                        COUNT(BAD));
    tcase_add_test(group, limits_and_bad_arguments_are_refused);
    return suite;
}
