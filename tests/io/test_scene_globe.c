/* [globe], and scenes that stand on its anchor. */
#include "scenes.h"

#include "support/air.h"
#include "support/globe.h"
#include "support/runner.h"

#define GLOBE "[globe]\nellipsoid = wgs84\nlatitude = 47\nlongitude = 8\n"
#define assert_close(got, wanted, tolerance) \
    ck_assert_double_le(vector_length(vector_subtract(got, wanted)), tolerance)

static vector direction_of(const float values[3]) {
    return (vector){values[0], values[1], values[2]};
}

START_TEST(a_file_says_which_world_it_needs) {
    cumulus_context_desc desc = world_desc();
    assert_ok(cumulus_scene_read_world(files_write_text("flat.ini", "[sun]\n"), &desc, NULL));
    ck_assert_uint_eq(desc.world, CUMULUS_WORLD_FLAT);
    cumulus_io_error error;
    const char *bad = files_write_text("bad.ini", "[globe]\nlatitude = 91\n");
    ck_assert_int_eq(cumulus_scene_read_world(bad, &desc, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "latitude");
    ck_assert_uint_eq(desc.world, CUMULUS_WORLD_FLAT);

    assert_ok(cumulus_scene_read_world(files_write_text("globe.ini", GLOBE), &desc, NULL));
    ck_assert(desc.world == CUMULUS_WORLD_CENTRED && desc.ellipsoid == CUMULUS_ELLIPSOID_WGS84);
    ck_assert_double_eq_tol(desc.longitude, 8 * DEGREE, 1e-15);
    scenes_assert_refused(GLOBE, CUMULUS_ERROR_INVALID_ARGUMENT, 1, "another world");
    scenes_assert_refused("[camera]\naltitude = 5\n", CUMULUS_ERROR_FILE, 2, "needs a [globe]");
    world_open(&desc);
    scenes_load_text(GLOBE);
    scenes_assert_refused("[globe]\nellipsoid = wgs84\nlatitude = 46\n",
                          CUMULUS_ERROR_INVALID_ARGUMENT, 3, "another latitude");
    scenes_assert_refused(GLOBE "[camera]\npitch = 5\ntarget = 1 2 3\n", CUMULUS_ERROR_FILE, 7,
                          "cannot be combined");
}
END_TEST

START_TEST(a_scene_stands_on_the_anchor_and_saves_as_it_was) {
    static const char text[] = GLOBE
        "[camera]\nposition = 0 700 0\n[atmosphere]\n[sun]\nelevation = 0\nazimuth = 90\n"
        "[light]\ntype = spot\nposition = 0 0.3 0\n[disturber]\nradius = 1\nvelocity = 1 2 3\n"
        "[cloud]\n" SMALL_SHAPE "rotation = 0 30 0\nposition = 7.7 8.8 9.9\nwind = 0 0 -4\n";
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    cumulus_scene *scene = scenes_load_text(text);
    const cumulus_place anchor = place_at(47, 8, 700);
    assert_close(vector_of(scenes_view(scene).position), vector_of(anchor.position), 1e-6);
    assert_close(direction_of(air_heavens(cumulus_scene_atmosphere(scene)).to_sun),
                 vector_of(anchor.east), 1e-6);
    assert_close(direction_of(scenes_light(scene, 0).direction), vector_of(anchor.up), 1e-6);
    const cumulus_volume_desc cloud = scenes_volume(scene, 0);
    assert_close(vector_of(&cloud.transform[8]), vector_of(anchor.up), 1e-12);
    assert_close(vector_of(cloud.wind), vector_scale(vector_of(anchor.north), 4), 1e-12);
    ck_assert_str_eq(scenes_reload(&scene), text);

    cumulus_light_desc lamp = scenes_light(scene, 0);
    const cumulus_place moved = place_at(-20, 100, 50);
    memcpy(lamp.position, moved.position, sizeof lamp.position);
    store_direction(vector_of(moved.up), lamp.direction);
    assert_ok(cumulus_light_set(cumulus_scene_light(scene, 0), &lamp));
    const char *saved = scenes_save(scene, "moved.ini");
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    lamp = scenes_light(scenes_load_text(saved), 0);
    assert_close(vector_of(lamp.position), vector_of(moved.position), 1e-6);
    assert_close(direction_of(lamp.direction), vector_of(moved.up), 1e-6);
}
END_TEST

START_TEST(the_anchor_is_on_the_scenes_own_planet) {
    cumulus_context_desc desc = globe_desc(CUMULUS_WORLD_CENTRED, 0, 0);
    desc.ellipsoid = CUMULUS_ELLIPSOID_SPHERE;
    world_open(&desc);
    const cumulus_scene *scene = scenes_load_text(
        "[light]\ntype = point\nposition = 0 5 0\n[atmosphere]\nplanet_radius = 6e5\n");
    assert_close(vector_of(scenes_light(scene, 0).position), ((vector){600005, 0, 0}), 1e-6);
    assert_mentions(scenes_save(scene, "saved.ini"), "[globe]\n");
}
END_TEST

START_TEST(a_camera_is_placed_by_latitude_and_longitude) {
    static const char text[] =
        GLOBE "[camera]\nlatitude = -30\naltitude = 4e5\nheading = 90\npitch = -30\n";
    open_globe(CUMULUS_WORLD_CENTRED, 47, 8);
    cumulus_scene *scene = scenes_load_text(text);
    cumulus_scene_view seen = scenes_view(scene);
    const cumulus_place place = place_at(-30, 8, 4e5);
    const vector gaze =
        vector_normalize(vector_subtract(vector_of(seen.target), vector_of(seen.position)));
    assert_close(vector_of(seen.position), vector_of(place.position), 1e-6);
    ck_assert_double_eq_tol(vector_dot(gaze, vector_of(place.up)), -0.5, 1e-9);
    ck_assert_double_eq_tol(vector_dot(gaze, vector_of(place.east)), 0.8660254, 1e-7);
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_str_eq(scenes_reload(&scene), text);

    seen.position[0] += 10;
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    const cumulus_scene_view loaded =
        scenes_view(scenes_load_text(scenes_save(scene, "moved.ini")));
    assert_close(vector_of(loaded.position), vector_of(seen.position), 1e-6);
    assert_close(vector_of(loaded.target), vector_of(seen.target), 1e-6);
}
END_TEST

/* At noon on 1 January 2000 the sun was over 23.03 south, 0.82 east. */
START_TEST(an_observer_with_no_place_is_at_the_anchor) {
    open_globe(CUMULUS_WORLD_ANCHORED, -23.03, 0.82);
    const cumulus_scene *scene = scenes_load_text("[atmosphere]\n[observer]\n");
    assert_close(direction_of(air_heavens(cumulus_scene_atmosphere(scene)).to_sun),
                 ((vector){0, 0, 1}), 0.03 * DEGREE);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_globe");
    Suite *suite = suite_create("scene globe");
    TCase *group = runner_add_group(suite, "globe");
    tcase_add_test(group, a_file_says_which_world_it_needs);
    tcase_add_test(group, a_scene_stands_on_the_anchor_and_saves_as_it_was);
    tcase_add_test(group, the_anchor_is_on_the_scenes_own_planet);
    tcase_add_test(group, a_camera_is_placed_by_latitude_and_longitude);
    tcase_add_test(group, an_observer_with_no_place_is_at_the_anchor);
    return suite;
}
