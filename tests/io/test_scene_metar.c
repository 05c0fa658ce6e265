/* The keys metar and elevation of [weather]. */
#include "reports.h"
#include "scenes.h"

#include "support/air.h"
#include "support/runner.h"
#include "support/weather.h"

#define REPORT "exyz 211850z 24008kt 9000 sct006 bkn012 15/13="
#define WEATHER "[weather]\nresolution = 64\nmetar = " REPORT " ; damp\nelevation = 120\n"

static float visibility_of(const cumulus_scene *scene) {
    return air_desc(cumulus_scene_atmosphere(scene)).visibility;
}

START_TEST(a_report_loads_as_the_call_applies_it_and_is_saved_as_typed) {
    cumulus_scene *scene = scenes_load_text("[atmosphere]\n" WEATHER);
    ck_assert_str_eq(scenes_reload(&scene), "[atmosphere]\n" WEATHER);
    cumulus_weather *weather = cumulus_scene_weather(scene);
    ck_assert_uint_eq(cumulus_weather_layer_count(weather), 2);
    const cumulus_layer loaded = layer_in(weather, 1);
    ck_assert_double_eq_tol(loaded.base, 120 + 1200 * FOOT, 0.01);
    const float visibility = visibility_of(scene);
    reports_apply(weather, cumulus_scene_atmosphere(scene), REPORT, 120);
    const cumulus_layer applied = layer_in(weather, 1);
    ck_assert_mem_eq(&loaded, &applied, sizeof loaded);
    ck_assert(visibility_of(scene) == visibility && visibility < 9000);
}
END_TEST

START_TEST(changed_layers_replace_the_report_and_keep_its_visibility) {
    cumulus_scene *scene = scenes_load_text("[atmosphere]\n" WEATHER);
    assert_ok(cumulus_weather_set_preset(cumulus_scene_weather(scene),
                                         _i ? CUMULUS_PRESET_CLEAR : CUMULUS_PRESET_FAIR, 0.0));
    const char *text = scenes_reload(&scene);
    ck_assert(!strstr(text, "metar") && !strstr(text, "elevation"));
    assert_mentions(text, "visibility");
}
END_TEST

START_TEST(changed_air_keeps_the_report) {
    cumulus_scene *scene = scenes_load_text("[atmosphere]\n" WEATHER);
    cumulus_atmosphere_desc air = air_desc(cumulus_scene_atmosphere(scene));
    *(_i ? &air.visibility : &air.mie_scale_height) = _i ? 1e7f : 500.0f;
    assert_ok(cumulus_atmosphere_set(cumulus_scene_atmosphere(scene), &air));
    assert_mentions(scenes_reload(&scene), REPORT);
}
END_TEST

START_TEST(a_report_and_an_atmosphere_may_be_added_in_either_order) {
    cumulus_scene *scene = scenes_create();
    for (int turn = 0; turn < 2; turn++) {
        scenes_add(scene, turn == _i ? "weather" : "atmosphere", NULL,
                   turn == _i ? KEYS("resolution", "64", "metar", REPORT) : NULL);
    }
    ck_assert(visibility_of(scene) == 9000);
    ck_assert(!strstr(scenes_reload(&scene), "visibility"));
    assert_ok(cumulus_scene_remove(scene, cumulus_scene_weather(scene), NULL));
    assert_mentions(scenes_reload(&scene), "visibility = 9000");
}
END_TEST

START_TEST(the_atmospheres_own_visibility_wins) {
    ck_assert(visibility_of(scenes_load_text(WEATHER "[atmosphere]\nvisibility = 7000\n")) == 7000);
}
END_TEST

START_TEST(a_reports_storm_and_freezing_level_are_written_only_once_they_change) {
    static const char text[] =
        "[weather]\nresolution = 64\nelevation = 100\n"
        "metar = EXYZ 211850Z 1000 TSRA FEW020 13/13\n[storm own]\nseed = 7\n";
    cumulus_scene *scene = scenes_load_text(text);
    ck_assert_str_eq(scenes_reload(&scene), text);
    cumulus_weather *weather = cumulus_scene_weather(scene);
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 2);
    cumulus_storm storm = {.struct_size = sizeof storm};
    assert_ok(cumulus_weather_get_storm(weather, 1, &storm));
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    const char *saved = scenes_reload(&scene);
    ck_assert(!strstr(saved, "metar"));
    assert_mentions(saved, "freezing_level = 2100\n");
    assert_mentions(saved, "[storm own]\nseed = 7\n");
    assert_mentions(saved, "type = fog\n");
}
END_TEST

START_TEST(mistakes_are_refused_on_their_lines) {
    scenes_assert_refused("[weather]\nmetar = EXYZ 211850Z OVC2\n", CUMULUS_ERROR_FILE, 2, "OVC2");
    scenes_assert_refused("[weather]\nelevation = 5\n", CUMULUS_ERROR_FILE, 2, "add metar");
    scenes_assert_refused(WEATHER "preset = fair\n", CUMULUS_ERROR_FILE, 5, "with metar");
    scenes_assert_refused(WEATHER "[layer a]\n", CUMULUS_ERROR_FILE, 3, "with [layer a]");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_metar");
    Suite *suite = suite_create("scene METAR");
    TCase *group = runner_add_group(suite, "metar");
    tcase_add_test(group, a_report_loads_as_the_call_applies_it_and_is_saved_as_typed);
    tcase_add_loop_test(group, changed_layers_replace_the_report_and_keep_its_visibility, 0, 2);
    tcase_add_loop_test(group, changed_air_keeps_the_report, 0, 2);
    tcase_add_loop_test(group, a_report_and_an_atmosphere_may_be_added_in_either_order, 0, 2);
    tcase_add_test(group, the_atmospheres_own_visibility_wins);
    tcase_add_test(group, a_reports_storm_and_freezing_level_are_written_only_once_they_change);
    tcase_add_test(group, mistakes_are_refused_on_their_lines);
    return suite;
}
