/* The suggested exposure. None of these draws a frame, so each is also a test of the first. */
#include "suite.h"

#include "support/air.h"
#include "support/globe.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

static double suggested_at(vector eye, double time) {
    float exposure = NAN;
    assert_ok(cumulus_context_suggest_exposure(world(), (double[]){eye.x, eye.y, eye.z}, time,
                                               &exposure));
    return exposure;
}

static double suggested(double altitude) {
    return suggested_at((vector){0, altitude, 0}, 0.0);
}

/* The default heavens, in which the moon has set. */
static cumulus_heavens sun_at(double elevation) {
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    store_direction(toward(elevation, 270), heavens.to_sun);
    store_direction(toward(-90, 0), heavens.to_moon);
    return heavens;
}

static cumulus_atmosphere *add_sky(double sun_elevation) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    set_heavens(air, sun_at(sun_elevation));
    return air;
}

static const struct {
    double altitude;
    bool has_moon;
    bool has_deck;
} DUSKS[] = {{2, false, false},     {2, true, true},      {3000, true, false},
             {12000, false, false}, {400e3, false, true}, {36e6, false, false}};

/* On the ground the sun takes at least 12 s for each step, which may be a sixth of a stop. The moon
 * keeps its phase and its height. */
START_TEST(it_rises_with_no_step_from_noon_to_midnight) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    if (DUSKS[_i].has_deck) {
        add_layer(deck(600, 600));
    }
    double before = 0.0;
    for (int step = 1800; step >= -1800; --step) {
        cumulus_heavens heavens = sun_at(0.05 * step);
        if (DUSKS[_i].has_moon) {
            store_direction(toward(0, 0), heavens.to_moon);
            heavens.moon_gain = 100.0f;
        }
        set_heavens(air, heavens);
        const double now = suggested(DUSKS[_i].altitude);
        const double stops = before > 0.0 ? log2(now / before) : 0.0;
        ck_assert_msg(stops > -1e-4 && stops < 1.0 / 6.0, "%g stops at %g degrees", stops,
                      0.05 * step);
        before = now;
    }
    ck_assert_double_gt(before, 1000.0);
}
END_TEST

/* The sun's elevation, and the usual lux on level ground under a clear sky: at noon, at sunset, and
 * at the ends of civil and of nautical twilight. */
static const double DAYLIGHT[][2] = {{65, 107000}, {0, 730}, {-6, 3.4}, {-12, 0.008}};

START_TEST(noon_is_near_one_and_each_stage_of_dusk_comes_out_darker) {
    cumulus_atmosphere *air = add_sky(DAYLIGHT[0][0]);
    ck_assert_double_eq_tol(suggested(2), 1.0, 0.1);
    for (int i = 1; i < (int)COUNT(DAYLIGHT); ++i) {
        const double before = suggested(2);
        set_heavens(air, sun_at(DAYLIGHT[i][0]));
        ck_assert_double_gt(suggested(2), 2.0 * before);
        ck_assert_double_lt(suggested(2) * DAYLIGHT[i][1], 0.8 * before * DAYLIGHT[i - 1][1]);
    }
}
END_TEST

START_TEST(a_moonlit_cloud_comes_out_two_to_four_stops_under_a_sunlit_one) {
    cumulus_heavens heavens = sun_at(-45);
    store_direction(toward(45, 90), heavens.to_moon);
    set_heavens(add_bare_air(NULL), heavens);
    cumulus_sunlight light;
    cumulus_sunlight_init(&light, sizeof light);
    assert_ok(cumulus_context_get_sunlight(world(), (double[]){0, 2, 0}, &light));
    const double exposed = suggested(2) * light.moon_irradiance[GREEN];
    ck_assert_double_eq_tol(log2(exposed / heavens.sun_irradiance[GREEN]), -3.0, 1.0);
}
END_TEST

START_TEST(it_suits_any_unit_of_light) {
    cumulus_heavens heavens = sun_at(_i ? -20 : 30);
    cumulus_atmosphere *air = add_sky(_i ? -20 : 30);
    const double usual = suggested(2);
    for (int channel = RED; channel <= BLUE; ++channel) {
        heavens.sun_irradiance[channel] *= 25000.0f;
    }
    set_heavens(air, heavens);
    assert_near(suggested(2), usual / 25000.0, 1e-5);
}
END_TEST

/* Two streams give a deck of optical depth 10 to 80 a transmittance of 0.5 to 0.1. */
START_TEST(a_deck_is_partly_made_up_for_and_only_under_it) {
    add_sky(40);
    const double clear[2] = {suggested(2), suggested(1500)};
    add_layer(deck(600, 600));
    ck_assert(suggested(2) > 1.1 * clear[0] && suggested(2) < 2.0 * clear[0]);
    assert_near(suggested(1500), clear[1], 1e-6);
    for (int altitude = 500; altitude < 1300; altitude += 5) {
        assert_near(suggested(altitude + 5), suggested(altitude), 0.03);
    }
}
END_TEST

START_TEST(fog_counts_as_a_deck_does) {
    cumulus_atmosphere *air = add_sky(40);
    const double clear[2] = {suggested(2), suggested(12000)};
    cumulus_atmosphere_desc desc = air_desc(air);
    desc.visibility = 200.0f;
    assert_ok(cumulus_atmosphere_set(air, &desc));
    ck_assert(suggested(2) > 1.1 * clear[0] && suggested(2) < 2.0 * clear[0]);
    assert_near(suggested(12000), clear[1], 0.001);
}
END_TEST

START_TEST(it_follows_a_map_and_a_change_that_is_to_come) {
    add_sky(40);
    const vector west = {-150e3, 2, 0};
    const vector east = {150e3, 2, 0};
    const double clear = suggested_at(east, 0.0);
    cumulus_weather *weather = add_layer(deck(600, 600));
    const double dull = suggested_at(east, 0.0);
    const cumulus_weather_map map = map_of((const uint8_t[]){255, 0}, 2, 1, 300e3);
    assert_ok(cumulus_weather_set_map(weather, &map));
    const double sides[2] = {suggested_at(west, 0.0), suggested_at(east, 0.0)};
    assert_near(sides[0], clear, 1e-4);
    assert_near(sides[1], dull, 1e-4);

    cumulus_weather_change change;
    cumulus_weather_change_init(&change, sizeof change);
    change.start_time = 1000.0;
    change.duration = 100.0;
    assert_ok(cumulus_weather_schedule_preset(weather, CUMULUS_PRESET_CLEAR, &change));
    assert_near(suggested_at(east, 1000.0), dull, 1e-4);
    ck_assert(suggested_at(east, 1030.0) < dull && suggested_at(east, 1030.0) > 1.01 * clear);
    assert_near(suggested_at(east, 1100.0), clear, 1e-4);
}
END_TEST

/* From 400 km the horizon dips by 19.8 degrees. */
START_TEST(from_orbit_it_is_day_while_the_sun_is_in_sight) {
    open_globe(CUMULUS_WORLD_CENTRED, 0, 0);
    cumulus_heavens heavens = sun_at(0);
    store_direction(vector_of(place_at(0, 0, 0).up), heavens.to_sun);
    heavens.moon_gain = 0.0f;
    set_heavens(add_bare_air(NULL), heavens);
    const double noon = suggested_at(vector_of(place_at(0, 0, 400e3).position), 0.0);
    ck_assert_double_eq_tol(noon, 1.0, 0.15);
    ck_assert_double_lt(suggested_at(vector_of(place_at(0, 100, 400e3).position), 0.0), 1.5);
    ck_assert_double_gt(suggested_at(vector_of(place_at(0, 100, 2).position), 0.0), 1000.0);
    ck_assert_double_gt(suggested_at(vector_of(place_at(0, 130, 400e3).position), 0.0), 1000.0);
}
END_TEST

START_TEST(with_no_air_it_is_inverse_to_the_light) {
    cumulus_light_desc sun;
    cumulus_light_desc_init(&sun, sizeof sun);
    cumulus_ambient dark;
    cumulus_ambient_init(&dark, sizeof dark);
    world_add_light(&sun);
    ck_assert_double_eq_tol(suggested(0), 1.0, 0.1);
    for (int channel = RED; channel <= BLUE; ++channel) {
        dark.sky[channel] = dark.ground[channel] = 0.0f;
    }
    assert_ok(cumulus_context_set_ambient(world(), &dark));
    const double of_one = suggested(0);
    world_add_light(&sun);
    sun.type = CUMULUS_LIGHT_POINT;
    world_add_light(&sun);
    assert_near(suggested(0), 0.5 * of_one, 1e-6);
}
END_TEST

START_TEST(it_is_one_in_the_dark_and_never_more_than_a_frame_takes) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    cumulus_heavens heavens = sun_at(-40);
    heavens.sun_irradiance[RED] = heavens.sun_irradiance[GREEN] = 0.0f;
    heavens.sun_irradiance[BLUE] = 1e-20f;
    set_heavens(air, heavens);
    ck_assert(suggested(1e12) > 0.99e12 && suggested(-1e12) <= 1e12);
    heavens.sun_irradiance[BLUE] = 0.0f;
    set_heavens(air, heavens);
    ck_assert_double_eq(suggested(2), 1.0);
}
END_TEST

START_TEST(bad_arguments_are_refused_by_name) {
    const cumulus_result invalid = CUMULUS_ERROR_INVALID_ARGUMENT;
    const double here[3] = {0};
    float kept = 7.0f;
    ck_assert_int_eq(cumulus_context_suggest_exposure(NULL, here, 0, &kept),
                     CUMULUS_ERROR_NULL_HANDLE);
    assert_refused(cumulus_context_suggest_exposure(world(), NULL, 0, &kept), invalid, "position");
    assert_refused(cumulus_context_suggest_exposure(world(), here, NAN, &kept), invalid, "time");
    assert_refused(cumulus_context_suggest_exposure(world(), here, 0, NULL), invalid, "exposure");
    ck_assert_float_eq(kept, 7.0f);
}
END_TEST

void add_exposure_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "exposure");
    tcase_add_loop_test(group, it_rises_with_no_step_from_noon_to_midnight, 0, COUNT(DUSKS));
    tcase_add_test(group, noon_is_near_one_and_each_stage_of_dusk_comes_out_darker);
    tcase_add_test(group, a_moonlit_cloud_comes_out_two_to_four_stops_under_a_sunlit_one);
    tcase_add_loop_test(group, it_suits_any_unit_of_light, 0, 2);
    tcase_add_test(group, a_deck_is_partly_made_up_for_and_only_under_it);
    tcase_add_test(group, fog_counts_as_a_deck_does);
    tcase_add_test(group, it_follows_a_map_and_a_change_that_is_to_come);
    tcase_add_test(group, from_orbit_it_is_day_while_the_sun_is_in_sight);
    tcase_add_test(group, with_no_air_it_is_inverse_to_the_light);
    tcase_add_test(group, it_is_one_in_the_dark_and_never_more_than_a_frame_takes);
    tcase_add_test(group, bad_arguments_are_refused_by_name);
}
