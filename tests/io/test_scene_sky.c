/* What [atmosphere], [sun], [moon], [night] and [observer] do in the context. */
#include "scenes.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/runner.h"

#include <stdio.h>

#define AIR "[atmosphere]\n"

static cumulus_atmosphere *air_of_text(const char *text) {
    cumulus_atmosphere *air = cumulus_scene_atmosphere(scenes_load_text(text));
    ck_assert_ptr_nonnull(air);
    return air;
}

static double degrees_between(const float got[3], vector wanted) {
    return vector_length(vector_subtract((vector){got[0], got[1], got[2]}, wanted)) / DEGREE;
}

START_TEST(a_scene_has_an_atmosphere_only_if_it_names_it_and_takes_it_away) {
    ck_assert_ptr_null(cumulus_scene_atmosphere(NULL));
    ck_assert_ptr_null(cumulus_scene_atmosphere(scenes_load_text("[sun]")));
    ck_assert_ptr_null(cumulus_scene_atmosphere(
        scenes_load_text(AIR "enabled = false\n[moon]\n[night]\n[observer]")));
    cumulus_scene *scene = scenes_load_text("[sun]\n" AIR);
    ck_assert_ptr_null(cumulus_scene_light(scene, 0));

    cumulus_atmosphere_desc usual;
    cumulus_atmosphere_desc_init(&usual, sizeof usual);
    const cumulus_atmosphere_desc desc = air_desc(cumulus_scene_atmosphere(scene));
    ck_assert_mem_eq(&desc, &usual, sizeof desc);
    const cumulus_heavens heavens = air_heavens(cumulus_scene_atmosphere(scene));
    assert_triple(heavens.sun_irradiance, 4.8, 5, 5.5);
    ck_assert_double_lt(degrees_between(heavens.to_sun, toward(45, 135)), 1e-4);
    assert_near(heavens.sun_angular_radius, 0.004675, 1e-3);
    ck_assert(heavens.moon_gain == 0 && heavens.star_gain == 40 && heavens.glow_gain == 400);
    cleanup_now(scene);
    add_bare_air(NULL);
}
END_TEST

START_TEST(without_an_atmosphere_the_sun_is_as_bright_as_the_default_light) {
    assert_triple(scenes_light(scenes_load_text("[sun]"), 0).irradiance, 4, 4, 4);
}
END_TEST

START_TEST(every_key_of_the_atmosphere_reaches_its_field) {
    const cumulus_atmosphere_desc got = air_desc(air_of_text(
        AIR "sky = off\nhaze = no\nvisibility = 8000\ncolour_space = wavelengths\n"
            "scattering_orders = 6\nplanet_radius = 3.4e6\nheight = 8e4\nground_albedo = 0.3\n"
            "rayleigh_scattering = 1e-6 2e-6 3e-6\nrayleigh_scale_height = 11000\n"
            "mie_scattering = 4e-6\nmie_absorption = 5e-6 6e-6 7e-6\nmie_scale_height = 900\n"
            "mie_anisotropy = 0.6\nozone_absorption = 0\nozone_altitude = 2e4\n"
            "ozone_thickness = 1e4\nweather_haze = 2.5\n"));
    const cumulus_atmosphere_desc wanted = {.struct_size = sizeof wanted,
                                            .visibility = 8000,
                                            .colour_space = CUMULUS_COLOUR_SPACE_WAVELENGTHS,
                                            .scattering_orders = 6,
                                            .planet_radius = 3.4e6f,
                                            .height = 8e4f,
                                            .ground_albedo = {0.3f, 0.3f, 0.3f},
                                            .rayleigh_scattering = {1e-6f, 2e-6f, 3e-6f},
                                            .rayleigh_scale_height = 11000,
                                            .mie_scattering = {4e-6f, 4e-6f, 4e-6f},
                                            .mie_absorption = {5e-6f, 6e-6f, 7e-6f},
                                            .mie_scale_height = 900,
                                            .mie_anisotropy = 0.6f,
                                            .ozone_altitude = 2e4f,
                                            .ozone_thickness = 1e4f,
                                            .weather_haze = 2.5f};
    ck_assert_mem_eq(&got, &wanted, sizeof got);
}
END_TEST

START_TEST(every_key_of_the_heavens_reaches_its_field) {
    const cumulus_heavens got = air_heavens(air_of_text(
        "[sun]\nelevation = -12\nazimuth = 290\nirradiance = 1 2 3\ndiameter = 2\n"
        "[moon]\nelevation = 20\nazimuth = 100\ndiameter = 4\nnorth = 1 2 0\ngain = 7\ntint = 2\n"
        "[night]\nstar_gain = 8\nglow_gain = 9\nworld_from_stars = 0 1 0  -1 0 0  0 0 1\n" AIR));
    ck_assert_double_lt(degrees_between(got.to_sun, toward(-12, 290)), 1e-4);
    ck_assert_double_lt(degrees_between(got.to_moon, toward(20, 100)), 1e-4);
    assert_triple(got.sun_irradiance, 1, 2, 3);
    assert_near(got.sun_angular_radius, DEGREE, 1e-6);
    assert_near(got.moon_angular_radius, 2 * DEGREE, 1e-6);
    assert_triple(got.moon_north, 1, 2, 0);
    assert_triple(got.moonlight_tint, 2, 2, 2);
    ck_assert(got.moon_gain == 7 && got.star_gain == 8 && got.glow_gain == 9);
    assert_triple(&got.world_from_stars[3], -1, 0, 0);
}
END_TEST

START_TEST(a_given_irradiance_makes_the_channels_wavelengths_unless_the_scene_says_otherwise) {
    const char *text =
        _i ? AIR "colour_space = srgb\n[sun]\nirradiance = 2" : AIR "[sun]\nirradiance = 2";
    ck_assert_uint_eq(air_desc(air_of_text(text)).colour_space,
                      _i ? CUMULUS_COLOUR_SPACE_SRGB : CUMULUS_COLOUR_SPACE_WAVELENGTHS);
}
END_TEST

/* The worked example of Reda and Andreas, NREL/TP-560-34302, is at 19:30:30 UTC. Half a minute is
 * 0.1 degree. */
static const char *const GOLDEN_MOMENTS[] = {
    "date = 2003-10-17\ntime = 19:30:30",
    "date = 2003-10-17\ntime = 12:30:30 ; local\nutc_offset = -7",
    "date = 2003-10-18\ntime = 1:00:30\nutc_offset = 5.5",
    "date = 2003-10-18\ntime = 08:09\nutc_offset = 12.641667",
};

START_TEST(an_observer_puts_the_sun_where_it_is_published_and_brings_the_moon) {
    char text[256];
    snprintf(text, sizeof text, AIR "[observer]\nlatitude = 39.742476\nlongitude = -105.1786\n%s",
             GOLDEN_MOMENTS[_i]);
    const cumulus_heavens got = air_heavens(air_of_text(text));
    ck_assert_double_lt(degrees_between(got.to_sun, toward(39.872046, 194.340241)), 0.01);
    ck_assert_float_eq(got.moon_gain, 40);
}
END_TEST

static const char *const ODD_MOMENTS[] = {"", "date = 2024-02-29\ntime = 23:59:59",
                                          "date = 2000-2-29\ntime = 0:00", "date = 0001-01-01",
                                          "date = 3000-12-31"};

START_TEST(leap_days_and_the_ends_of_the_ranges_are_accepted) {
    char text[128];
    snprintf(text, sizeof text, AIR "[observer]\n%s", ODD_MOMENTS[_i]);
    air_of_text(text);
}
END_TEST

#define OBSERVER AIR "[observer]\nlatitude = 50\n"

static const struct {
    const char *text;
    int line;
    const char *cause;
} MISTAKES[] = {
    {OBSERVER "date = 2023-02-29", 4, "date = 2023-02-29: the day must be from 1 to 28"},
    {OBSERVER "date = 1900-02-29", 4, "the day must be from 1 to 28"},
    {OBSERVER "date = 2024-06-31", 4, "the day must be from 1 to 30"},
    {OBSERVER "date = 2024-06-00", 4, "the day must be"},
    {OBSERVER "date = 2024-21-06", 4, "the month must be from 1 to 12"},
    {OBSERVER "date = 3001-01-01", 4, "the year must be from 1 to 3000"},
    {OBSERVER "date = 21-06-24", 4, "\"21-06-24\" is not a date such as 2024-06-21"},
    {OBSERVER "date = 2024/06/21", 4, "is not a date"},
    {OBSERVER "date = 2024-06", 4, "is not a date"},
    {OBSERVER "date = 2024-06-21T18:30", 4, "is not a date"},
    {OBSERVER "date = 2024-06-4294967297", 4, "is not a date"},
    {OBSERVER "time = 24:00", 4, "time = 24:00: the hour must be from 0 to 23"},
    {OBSERVER "time = 18:60", 4, "the minute must be from 0 to 59"},
    {OBSERVER "time = 18:30:60", 4, "the second must be from 0 to 59"},
    {OBSERVER "time = 18", 4, "\"18\" is not a time of day such as 18:30"},
    {OBSERVER "time = 6:30 pm", 4, "is not a time of day"},
    {OBSERVER "time = 18:30:", 4, "is not a time of day"},
    {OBSERVER "time = 18:30:15:00", 4, "is not a time of day"},
    {OBSERVER "longitude = 400", 4, "out of its range"},
    {OBSERVER "[sun]\nazimuth = 10", 5, "azimuth cannot be combined with [observer]"},
    {OBSERVER "[moon]\nelevation = 10", 5, "elevation cannot be combined with [observer]"},
    {"[sun]\n[moon]", 2, "[moon] needs an [atmosphere]"},
    {"[night]", 1, "[night] needs an [atmosphere]"},
    {"[observer]", 1, "[observer] needs an [atmosphere]"},
    {AIR "visibility = 5", 2, "visibility = 5 is out of its range, 10 to 1e7"},
    {AIR "colour_space = xyz", 2, "not one of: srgb, wavelengths"},
    {AIR "[moon]\nnorth = 0 0 0", 3, "north is 0, which gives no direction"},
    {AIR "[cloud]\nfile = absent.f32\ncells = 1 1 1", 3, "absent.f32"},
};

START_TEST(a_mistake_is_named_and_leaves_no_atmosphere) {
    const uint64_t before = world_memory().cpu_bytes;
    scenes_assert_refused(MISTAKES[_i].text, CUMULUS_ERROR_FILE, MISTAKES[_i].line,
                          MISTAKES[_i].cause);
    ck_assert_uint_eq(world_memory().cpu_bytes, before);
}
END_TEST

START_TEST(stars_that_the_library_refuses_are_blamed_on_their_section) {
    scenes_assert_refused(AIR "[night]\nworld_from_stars = 1 0 0 1 0 0 0 0 1",
                          CUMULUS_ERROR_INVALID_ARGUMENT, 2, "is not a rotation");
}
END_TEST

START_TEST(a_context_that_has_an_atmosphere_keeps_it_and_refuses_a_second) {
    const cumulus_atmosphere_desc desc = quick_air();
    const cumulus_atmosphere *air = add_bare_air(&desc);
    scenes_assert_refused("[sun]\n" AIR, CUMULUS_ERROR_LIMIT, 2, "[atmosphere]");
    ck_assert_uint_eq(air_desc(air).scattering_orders, 2);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_sky");
    Suite *suite = suite_create("the sky in scenes");
    TCase *group = runner_add_group(suite, "keys");
    tcase_add_test(group, a_scene_has_an_atmosphere_only_if_it_names_it_and_takes_it_away);
    tcase_add_test(group, without_an_atmosphere_the_sun_is_as_bright_as_the_default_light);
    tcase_add_test(group, every_key_of_the_atmosphere_reaches_its_field);
    tcase_add_test(group, every_key_of_the_heavens_reaches_its_field);
    tcase_add_loop_test(
        group, a_given_irradiance_makes_the_channels_wavelengths_unless_the_scene_says_otherwise, 0,
        2);
    tcase_add_loop_test(group, an_observer_puts_the_sun_where_it_is_published_and_brings_the_moon,
                        0, COUNT(GOLDEN_MOMENTS));
    tcase_add_loop_test(group, leap_days_and_the_ends_of_the_ranges_are_accepted, 0,
                        COUNT(ODD_MOMENTS));

    group = runner_add_group(suite, "mistakes");
    tcase_add_loop_test(group, a_mistake_is_named_and_leaves_no_atmosphere, 0, COUNT(MISTAKES));
    tcase_add_test(group, stars_that_the_library_refuses_are_blamed_on_their_section);
    tcase_add_test(group, a_context_that_has_an_atmosphere_keeps_it_and_refuses_a_second);
    return suite;
}
