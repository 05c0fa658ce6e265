/* Mesh clouds and grown clouds in scene files, against the same calls made directly. */
#include "scenes.h"

#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/view.h"

/* Its corners are at 10 20 30 and 14 22 33. */
#define BRICK                                                                              \
    "v 10 20 30\nv 14 20 30\nv 10 22 30\nv 14 22 30\nv 10 20 33\nv 14 20 33\nv 10 22 33\n" \
    "v 14 22 33\nf 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n"

static picture draw_scene(const char *text, const view *camera, cumulus_volume_desc *desc) {
    cumulus_scene *scene = scenes_load_text(text);
    *desc = scenes_volume(scene, 0);
    const picture image = view_reference(camera);
    cleanup_now(scene);
    return image;
}

START_TEST(every_key_of_an_automaton_reaches_it) {
    const view *camera = view_create(24, 16, CUMULUS_QUALITY_REFERENCE);
    cumulus_volume_desc desc;
    const picture loaded = draw_scene(
        "[cloud]\nshape = automaton\nseed = 9\nsize = 500 320 400\nvoxel_size = 10\n"
        "coverage = 0.6\nwispiness = 0.1\ninitial_vapour = 0.5\nvapour = 0.1\ntransition = 0.02\n"
        "evaporation = 0.005\nrepeats = no\nlifetime = 50\nstart_time = -35\nposition = 0 -150 0\n",
        camera, &desc);
    const cumulus_automaton automaton = {sizeof automaton,
                                         9,
                                         {500, 320, 400},
                                         10,
                                         0.6f,
                                         0.1f,
                                         0.5f,
                                         0.1f,
                                         0.02f,
                                         0.005f,
                                         0,
                                         50,
                                         -35};
    assert_ok(cumulus_volume_set_automaton(world_add_volume(&desc), &automaton));
    assert_channel_alike(view_reference(camera), loaded, TRANSMITTANCE, 0.0);
}
END_TEST

#if HAS_ASSIMP
START_TEST(mesh_size_scales_and_centres_a_model_and_its_detail_follows) {
    files_write_text("brick.obj", BRICK);
    const view *camera = view_create(24, 16, CUMULUS_QUALITY_REFERENCE);
    cumulus_volume_desc desc;
    const picture loaded =
        draw_scene("[cloud]\nmesh = brick.obj\nmesh_size = 240\nvoxel_size = 10\nseed = 4\n"
                   "softness = 3\nbillow_size = 7\nwispiness = 0.6\n",
                   camera, &desc);
    ck_assert_float_eq(desc.detail_size, 40.0f);
    const cumulus_mesh mesh = mesh_box((vector){240, 120, 180});
    const cumulus_mesh_cloud cloud = {sizeof cloud, 4, 10, 3, 7, 0.6f};
    assert_ok(cumulus_volume_set_mesh(world_add_volume(&desc), &mesh, &cloud));
    assert_channel_alike(view_reference(camera), loaded, TRANSMITTANCE, 0.01);
}
END_TEST

START_TEST(a_model_otherwise_stays_where_its_file_has_it) {
    files_write_text("brick.obj", BRICK);
    view *camera = view_create(9, 9, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){12, 21, 60}, (vector){12, 21, 0});
    view_set_orthographic(camera, 9);
    cumulus_volume_desc desc;
    const picture loaded =
        draw_scene("[cloud]\nmesh = brick.obj\nextinction = 5\ndetail_size = 2\nvoxel_size = 0.2\n"
                   "billow_size = 0\n",
                   camera, &desc);
    ck_assert_float_eq(desc.detail_size, 2.0f);
    ck_assert_float_lt(picture_at(loaded, 4, 4)[TRANSMITTANCE], 0.01f);
    ck_assert_float_eq(picture_at(loaded, 0, 4)[TRANSMITTANCE], 1.0f);
}
END_TEST

START_TEST(a_mesh_that_makes_no_cloud_is_named_with_its_line) {
    files_write_text("brick.obj", BRICK);
    scenes_assert_refused("[cloud]\nalbedo = 1\nmesh = absent.obj\n", CUMULUS_ERROR_FILE, 3,
                          "absent.obj: cannot open");
    scenes_assert_refused("[cloud]\nmesh = brick.obj\nvoxel_size = 0.002\n", CUMULUS_ERROR_LIMIT, 2,
                          "512 a side");
}
END_TEST
#endif

static const struct {
    const char *text;
    int line;
    const char *cause;
} mistakes[] = {
    {"[cloud]\nmesh = a.obj\nfile = a.nvdb\n", 3, "file is not for a cloud with a mesh"},
    {"[cloud]\nshape = automaton\nmesh = a.obj\n", 2, "shape is not for a cloud with a mesh"},
    {"[cloud]\nshape = cumulus\nsoftness = 3\n", 3, "softness is for a cloud with a mesh"},
    {"[cloud]\nfile = a.nvdb\nlifetime = 3\n", 3, "is for a cloud with shape = automaton"},
    {"[cloud]\nshape = automaton\nevaporation = 1.5\n", 3, "evaporation = 1.5 is out of its range"},
    {"[cloud]\nshape = automaton\nvapour = -0.1\n", 3, "0 to 1"},
};

START_TEST(a_mistake_is_named_with_its_line) {
    scenes_assert_refused(mistakes[_i].text, CUMULUS_ERROR_FILE, mistakes[_i].line,
                          mistakes[_i].cause);
}
END_TEST

/* The first cloud cannot be made either, but that shows only when it is tried. */
#define BAD_CLOUD "[cloud a]\nshape = cumulus\nsize = 1 1 1\n"

START_TEST(a_missing_file_or_a_huge_cloud_is_refused_before_anything_is_made) {
    scenes_assert_refused(BAD_CLOUD, CUMULUS_ERROR_INVALID_ARGUMENT, 1, "size");
    scenes_assert_refused(BAD_CLOUD "[weather]\nmap = absent.png", CUMULUS_ERROR_FILE, 5,
                          "absent.png: cannot open");
    scenes_assert_refused(BAD_CLOUD "[cloud b]\nshape = cumulus\nsize = 2045 64 64\nvoxel_size = 1",
                          CUMULUS_ERROR_LIMIT, 4, "size over voxel_size is 2045 x 64 x 64");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_source");
    Suite *suite = suite_create("sources in scenes");
    TCase *group = runner_add_group(suite, "sources");
    tcase_add_test(group, every_key_of_an_automaton_reaches_it);
#if HAS_ASSIMP
    tcase_add_test(group, mesh_size_scales_and_centres_a_model_and_its_detail_follows);
    tcase_add_test(group, a_model_otherwise_stays_where_its_file_has_it);
    tcase_add_test(group, a_mesh_that_makes_no_cloud_is_named_with_its_line);
#endif
    tcase_add_loop_test(group, a_mistake_is_named_with_its_line, 0, COUNT(mistakes));
    tcase_add_test(group, a_missing_file_or_a_huge_cloud_is_refused_before_anything_is_made);
    return suite;
}
