/* Adding objects to a scene, removing them, and setting its view. */
#include "scenes.h"

#include "support/air.h"
#include "support/runner.h"
#include "support/world.h"

#include <math.h>

#define SMALL_KEYS "shape", "cumulus", "size", "64 64 64"

static void remove_object(cumulus_scene *scene, const void *handle) {
    cumulus_io_error error = {""};
    ck_assert_msg(cumulus_scene_remove(scene, handle, &error) == CUMULUS_OK, "%s", error.message);
}

START_TEST(an_object_is_found_by_its_name) {
    cumulus_scene *scene =
        scenes_load_text("[sun]\n[light Porch]\n[layer]\n[weather]\nresolution = 64");
    void *added = NULL;
    assert_ok(cumulus_scene_add(scene, "light", NULL, NULL, &added, NULL));
    ck_assert_ptr_eq(added, cumulus_scene_light(scene, 2));
    ck_assert_ptr_eq(cumulus_scene_find(scene, "light", "1"), added);
    ck_assert_ptr_eq(cumulus_scene_find(scene, "LIGHT", "porch"), cumulus_scene_light(scene, 1));
    ck_assert_ptr_eq(cumulus_scene_find(scene, "sun", NULL), cumulus_scene_light(scene, 0));
    ck_assert_ptr_eq(cumulus_scene_find(scene, "weather", NULL), cumulus_scene_weather(scene));
    ck_assert_ptr_null(cumulus_scene_find(scene, "cloud", "porch"));
    ck_assert_ptr_null(cumulus_scene_find(scene, "lamp", NULL));
    ck_assert_ptr_null(cumulus_scene_find(NULL, "light", NULL));
    assert_ok(cumulus_scene_add(scene, "ripple", "", NULL, &added, NULL));
    ck_assert_ptr_eq(added, cumulus_scene_ripple(scene, 0));
}
END_TEST

START_TEST(a_scene_is_built_from_nothing) {
    cumulus_scene *scene = scenes_create();
    assert_triple(scenes_ambient().sky, 0, 0, 0);
    scenes_add(scene, "cloud", "my; [tower #1", KEYS(SMALL_KEYS, "Position", "1,2,3"));
    scenes_add(scene, "light", NULL, NULL);
    scenes_add(scene, "light", NULL, KEYS("type", "point"));
    scenes_add(scene, "disturber", "", KEYS("radius", "5"));
    scenes_add(scene, "ripple", NULL, NULL);
    scenes_add(scene, "weather", NULL, KEYS("resolution", "64"));
    scenes_add(scene, "atmosphere", NULL, NULL);
    ck_assert_uint_eq(scenes_light(scene, 1).type, CUMULUS_LIGHT_POINT);
    ck_assert_str_eq(scenes_reload(&scene),
                     "[scene]\nversion = 1\n\n[cloud my; [tower #1]\n" SMALL_SHAPE
                     "position = 1 2 3\n\n[light 1]\n\n[light 2]\ntype = point\n\n"
                     "[disturber]\nradius = 5\n\n[ripple 1]\n\n[weather]\nresolution = 64\n\n"
                     "[atmosphere]\n");
    ck_assert_str_eq(cumulus_scene_name(scene, cumulus_scene_volume(scene, 0)), "my; [tower #1");
    ck_assert_str_eq(cumulus_scene_name(scene, cumulus_scene_light(scene, 1)), "2");
    ck_assert_str_eq(cumulus_scene_name(scene, cumulus_scene_weather(scene)), "weather");
    ck_assert_ptr_null(cumulus_scene_name(scene, world_add_light(NULL)));
    ck_assert_ptr_null(cumulus_scene_name(scene, NULL));
}
END_TEST

START_TEST(an_object_goes_with_its_own_comments_only) {
    cumulus_scene *scene = scenes_load_text(
        "; The file\n[light a]\n\n; Clouds\n\n; About b\n[cloud b]\n" SMALL_SHAPE "; seed = 2\n\n"
        "; About c\n[light c]\nirradiance = 3\n\n[layer d]\n[weather]\nresolution = 64\n");
    cumulus_light *kept = cumulus_scene_light(scene, 1);
    remove_object(scene, cumulus_scene_light(scene, 0));
    remove_object(scene, cumulus_scene_volume(scene, 0));
    remove_object(scene, cumulus_scene_weather(scene));
    ck_assert_ptr_eq(cumulus_scene_light(scene, 0), kept);
    ck_assert_ptr_null(cumulus_scene_light(scene, 1));
    ck_assert_uint_eq(world_memory().volume_count, 0);
    ck_assert_str_eq(scenes_reload(&scene),
                     "; The file\n; Clouds\n\n; About c\n[light c]\nirradiance = 3\n");
    remove_object(scene, cumulus_scene_light(scene, 0));
    ck_assert_str_eq(scenes_reload(&scene), "; The file\n; Clouds\n\n[scene]\n");
}
END_TEST

START_TEST(the_sun_passes_to_an_atmosphere_and_back) {
    cumulus_scene *scene =
        scenes_load_text("[atmosphere]\nenabled = off\nhaze = no\n[sun]\n[moon]\n");
    cumulus_light_desc sun = scenes_light(scene, 0);
    memcpy(sun.to_light, (float[3]){1, 2, 3}, sizeof sun.to_light);
    assert_ok(cumulus_light_set(cumulus_scene_light(scene, 0), &sun));
    scenes_add(scene, "atmosphere", NULL, KEYS("visibility", "5e3"));
    ck_assert_ptr_null(cumulus_scene_light(scene, 0));
    ck_assert_str_eq(scenes_reload(&scene), "[atmosphere]\nenabled = true\nhaze = no\n"
                                            "visibility = 5000\n[sun]\nto_sun = 1 2 3\n[moon]\n");

    cumulus_heavens heavens = air_heavens(cumulus_scene_atmosphere(scene));
    heavens.to_sun[0] = 4.0F;
    assert_ok(cumulus_atmosphere_set_heavens(cumulus_scene_atmosphere(scene), &heavens));
    remove_object(scene, cumulus_scene_atmosphere(scene));
    ck_assert_ptr_null(cumulus_scene_atmosphere(scene));
    assert_triple(scenes_light(scene, 0).to_light, 4, 2, 3);
    ck_assert_str_eq(scenes_reload(&scene), "[sun]\nto_sun = 4 2 3\n");
}
END_TEST

START_TEST(a_cloud_outlasts_the_billboards_that_are_baked_from_it) {
    cumulus_scene *scene =
        scenes_load_text("[cloud a]\n" SMALL_SHAPE "[billboard]\n[billboards far]\nclouds = A\n"
                         "resolution = 16\n");
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_remove(scene, cumulus_scene_volume(scene, 0), &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "[billboards far] is baked from [cloud a]");
    remove_object(scene, cumulus_scene_billboards(scene, 0));
    ck_assert_str_eq(scenes_reload(&scene), "[cloud a]\n" SMALL_SHAPE);
    remove_object(scene, cumulus_scene_volume(scene, 0));
}
END_TEST

#define BAD CUMULUS_ERROR_INVALID_ARGUMENT
static const struct {
    const char *kind, *name;
    const char *keys[7];
    cumulus_result result;
    const char *cause;
} refusals[] = {
    {NULL, NULL, {NULL}, BAD, "kind is NULL"},
    {"camera", NULL, {NULL}, BAD, "\"camera\" is not one of: cloud, light"},
    {"light", "A", {NULL}, BAD, "duplicate section [light A]"},
    {"light", "a]\n[sun", {NULL}, BAD, "cannot hold the name"},
    {"light", " b", {NULL}, BAD, "cannot hold the name"},
    {"atmosphere", "b", {NULL}, BAD, "takes no name"},
    {"atmosphere", NULL, {"enabled", "no"}, BAD, "must be enabled"},
    {"weather", NULL, {NULL}, CUMULUS_ERROR_LIMIT, "already has its [weather]"},
    {"light", NULL, {"colour", "1"}, BAD, "unknown key \"colour\""},
    {"light", NULL, {"type"}, BAD, "type has no value"},
    {"light", NULL, {"type", "spot", "type", "area"}, BAD, "duplicate key type"},
    {"light", NULL, {"range", "5"}, BAD, "not for a directional light"},
    {"weather", NULL, {"map_drifts", "yes"}, BAD, "add map = PATH"},
    {"billboards", NULL, {"columns", "2"}, BAD, "add atlas = PATH"},
    {"billboards", NULL, {"clouds", "absent"}, BAD, "no [cloud absent]"},
    {"cloud", NULL, {"file", "a.nvdb\n[sun]"}, BAD, "cannot hold"},
    {"cloud", NULL, {"file", "missing.nvdb"}, CUMULUS_ERROR_FILE, "missing.nvdb: cannot open"},
    {"cloud", "b", {"shape", "cumulus", "size", "1e6 1e6 1e6"}, CUMULUS_ERROR_LIMIT, "[cloud b]"},
};

START_TEST(a_refused_object_is_named_and_changes_nothing) {
    const char text[] = "[light a]\n[sun]\n[weather]\npreset = clear\n";
    cumulus_scene *scene = scenes_load_text(text);
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_add(scene, refusals[_i].kind, refusals[_i].name,
                                       refusals[_i].keys, NULL, &error),
                     refusals[_i].result);
    assert_mentions(error.message, refusals[_i].cause);
    ck_assert_uint_eq(world_memory().volume_count, 0);
    ck_assert_str_eq(scenes_reload(&scene), text);
}
END_TEST

START_TEST(another_owners_handle_is_not_removed) {
    cumulus_scene *scene = scenes_create();
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_remove(scene, world_add_light(NULL), &error), BAD);
    assert_mentions(error.message, "not the scene's");
    ck_assert_int_eq(cumulus_scene_remove(scene, NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

static void assert_view_refused(cumulus_scene *scene, cumulus_scene_view seen, const char *cause) {
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_set_view(scene, &seen, &error), BAD);
    assert_mentions(error.message, cause);
}

START_TEST(a_view_or_pass_that_no_file_could_give_is_named) {
    cumulus_scene *scene = scenes_create();
    cumulus_scene_view seen = scenes_view(scene);
    seen.fov_y = 60.0;
    assert_view_refused(scene, seen, "fov_y = 3437.7");
    seen = scenes_view(scene);
    seen.target[2] = 0.0;
    assert_view_refused(scene, seen, "no direction");
    seen.position[1] = NAN;
    assert_view_refused(scene, seen, "position: \"NaN\"");

    cumulus_pass_desc pass = scenes_pass(scene);
    pass.quality = 9;
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_set_pass(scene, &pass, &error), BAD);
    assert_mentions(error.message, "quality: \"9\"");
    pass.kind = CUMULUS_PASS_SHADOW;
    ck_assert_int_eq(cumulus_scene_set_pass(scene, &pass, &error), BAD);
    assert_mentions(error.message, "kind is 1");
    ck_assert_str_eq(scenes_reload(&scene), "[scene]\nversion = 1\n");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_change");
    Suite *suite = suite_create("changing a scene");
    TCase *group = runner_add_group(suite, "objects");
    tcase_add_test(group, a_scene_is_built_from_nothing);
    tcase_add_test(group, an_object_is_found_by_its_name);
    tcase_add_test(group, an_object_goes_with_its_own_comments_only);
    tcase_add_test(group, the_sun_passes_to_an_atmosphere_and_back);
    tcase_add_test(group, a_cloud_outlasts_the_billboards_that_are_baked_from_it);

    group = runner_add_group(suite, "refusals");
    tcase_add_loop_test(group, a_refused_object_is_named_and_changes_nothing, 0, COUNT(refusals));
    tcase_add_test(group, another_owners_handle_is_not_removed);
    tcase_add_test(group, a_view_or_pass_that_no_file_could_give_is_named);
    return suite;
}
