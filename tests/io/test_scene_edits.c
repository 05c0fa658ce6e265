/* What [disturber] and [ripple] do in the context. */
#include "scenes.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/runner.h"
#include "support/scenes.h"

#include <math.h>

START_TEST(every_key_of_a_disturber_reaches_its_field) {
    const cumulus_scene *scene = scenes_load_text(
        "[disturber a]\nradius = 1\n"
        "[disturber b]\nradius = 2\nenabled = no\nheal_time = 3\nmargin = 4\nraggedness = 0.25\n"
        "rim = 0.75\nposition = 5 6 7\nscale = 8\nvelocity = 9 10 11\nstart_time = 12\n");
    const cumulus_disturber_desc desc = disturber_desc_of(cumulus_scene_disturber(scene, 1));
    ck_assert_uint_eq(desc.enabled, 0);
    ck_assert_float_eq(desc.heal_time, 3);
    ck_assert_float_eq(desc.margin, 4);
    ck_assert_float_eq(desc.raggedness, 0.25f);
    ck_assert_float_eq(desc.rim, 0.75f);
    assert_triple(&desc.transform[12], 5, 6, 7);
    ck_assert_double_eq(desc.transform[5], 8);
    assert_triple(desc.velocity, 9, 10, 11);
    ck_assert_double_eq(desc.start_time, 12);
    ck_assert_ptr_null(cumulus_scene_disturber(scene, 2));
}
END_TEST

START_TEST(every_key_of_a_ripple_reaches_its_field) {
    const cumulus_scene *scene =
        scenes_load_text("[ripple]\nposition = 1 2 3\nstart_time = 4\nspeed = 5\nwavelength = 6\n"
                         "waves = 7\nrange = 8\npush = 9\nlift = -10\n");
    cumulus_ripple_desc desc = default_ripple();
    assert_ok(cumulus_ripple_get(cumulus_scene_ripple(scene, 0), &desc));
    assert_triple(desc.position, 1, 2, 3);
    ck_assert_double_eq(desc.start_time, 4);
    ck_assert_float_eq(desc.speed, 5);
    ck_assert_float_eq(desc.wavelength, 6);
    ck_assert_float_eq(desc.waves, 7);
    ck_assert_float_eq(desc.range, 8);
    ck_assert_float_eq(desc.push, 9);
    ck_assert_float_eq(desc.lift, -10);
    ck_assert_ptr_null(cumulus_scene_ripple(scene, 1));
}
END_TEST

static const char *const BORES[] = {
    "[disturber]\nradius = 90\n",
    "[disturber]\nradius = 30\nfrom = -90 0 0\nto = 90 0 0\nrotation = 0 90 0\n",
    "[disturber]\nmesh = spike.obj\nscale = 100\n"};

START_TEST(a_disturber_bores_through_cloud_until_its_scene_goes) {
    files_write_text("spike.obj", "v -1 -1 -1\nv 1 -1 -1\nv 0 1 -1\nv 0 0 3\nf 1 2 3\nf 1 2 4\n");
    add_slab(1 / SLAB_THICKNESS);
    view *camera = view_create(1, 1, CUMULUS_QUALITY_REFERENCE);
    cumulus_scene *scene = scenes_load_text(BORES[_i]);
    ck_assert_double_gt(picture_mean(view_render(camera, 1), TRANSMITTANCE), 0.99);
    cleanup_now(scene);
    assert_near(picture_mean(view_render(camera, 1), TRANSMITTANCE), exp(-1), 0.01);
}
END_TEST

static const struct {
    const char *text;
    int line;
    const char *cause;
} REFUSALS[] = {
    {"[disturber plane]\nmargin = 3\n", 1, "has no shape"},
    {"[disturber]\nmesh = plane.obj\nradius = 3\n", 3, "margin"},
    {"[disturber]\nradius = 3\nscale = 1 0 1\n", 3, "enabled = false"},
    {"[disturber]\nradius = 3\nheal_time = -1\n", 3, "heal_time"},
    {"[ripple]\nwaves = 0\n", 2, "waves"},
#if HAS_ASSIMP
    {"[disturber]\n\nmesh = missing.obj\n", 3, "missing.obj"},
#endif
};

START_TEST(a_bad_section_is_refused_at_its_line) {
    scenes_assert_refused(REFUSALS[_i].text, CUMULUS_ERROR_FILE, REFUSALS[_i].line,
                          REFUSALS[_i].cause);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_edits");
    Suite *suite = suite_create("scene_edits");
    TCase *group = runner_add_group(suite, "edits");
    tcase_add_test(group, every_key_of_a_disturber_reaches_its_field);
    tcase_add_test(group, every_key_of_a_ripple_reaches_its_field);
    tcase_add_loop_test(group, a_disturber_bores_through_cloud_until_its_scene_goes, 0,
                        COUNT(BORES) - !HAS_ASSIMP);
    tcase_add_loop_test(group, a_bad_section_is_refused_at_its_line, 0, COUNT(REFUSALS));
    return suite;
}
