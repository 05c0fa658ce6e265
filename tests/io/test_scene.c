/* What a scene's keys do in the context. */
#include "grids.h"
#include "nanovdb_writer.h"
#include "scenes.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/view.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

START_TEST(the_view_and_pass_take_their_keys) {
    const cumulus_scene *scene = scenes_load_text(
        "[scene]\nversion = 1\nbackground = 0.1 0.2 0.3\nexposure = 2.5\ntime = 10000000.125\n"
        "[camera]\nposition = 6000000.001 2 3\ntarget = 4 5 -6\nfov_y = 90\n"
        "[atmosphere]\nenabled = false\n"
        "[render]\nquality = high\ndebug_view = distance\nskipping = off\nmeasure = time\n");
    const cumulus_scene_view seen = scenes_view(scene);
    assert_triple(seen.background, 0.1, 0.2, 0.3);
    ck_assert_double_eq(seen.exposure, 2.5);
    ck_assert_double_eq(seen.time, 10000000.125);
    assert_triple(seen.position, 6000000.001, 2, 3);
    assert_triple(seen.target, 4, 5, -6);
    ck_assert_double_eq_tol(seen.fov_y, PI / 2.0, 1e-15);

    const cumulus_pass_desc pass = scenes_pass(scene);
    ck_assert_uint_eq(pass.quality, CUMULUS_QUALITY_HIGH);
    ck_assert_uint_eq(pass.debug_view, CUMULUS_DEBUG_DISTANCE);
    ck_assert_uint_eq(pass.measure, CUMULUS_MEASURE_TIME);
    ck_assert_uint_eq(pass.skipping, 0);
    ck_assert_uint_eq(pass.light_cache, 1);
    ck_assert_uint_eq(scenes_pass(scenes_load_text("[render]\nlight_cache = no")).light_cache, 0);
}
END_TEST

START_TEST(a_scene_holds_only_what_it_names) {
    const cumulus_scene *scene = scenes_load_text("[camera]\nposition = 1 2 3\n");
    ck_assert_ptr_null(cumulus_scene_volume(scene, 0));
    ck_assert_ptr_null(cumulus_scene_light(scene, 0));
    assert_triple(scenes_ambient().sky, 0, 0, 0);
    assert_triple(scenes_ambient().ground, 0, 0, 0);
    const cumulus_scene_view seen = scenes_view(scene);
    assert_triple(seen.background, 0, 0, 0);
    assert_triple(seen.target, 1, 2, 2);
    ck_assert_double_eq(seen.exposure, 1.0);
    ck_assert_double_eq_tol(seen.fov_y, PI / 3.0, 1e-15);
    ck_assert_uint_eq(scenes_pass(scene).quality, CUMULUS_QUALITY_MEDIUM);
}
END_TEST

START_TEST(lights_come_in_the_files_order) {
    const cumulus_scene *scene = scenes_load_text(
        "[light fill]\ntype = directional\nto_light = 0 -1 0\nirradiance = 0.5 0.25 0\n"
        "[sun]\nirradiance = 7\n[light default]\n[ambient]\nsky = 0.1 0.2 0.3\nground = 0.05\n");
    assert_triple(scenes_light(scene, 0).to_light, 0, -1, 0);
    assert_triple(scenes_light(scene, 0).irradiance, 0.5, 0.25, 0);
    assert_triple(scenes_light(scene, 1).irradiance, 7, 7, 7);
    assert_triple(scenes_light(scene, 2).irradiance, 4, 4, 4);
    ck_assert_ptr_null(cumulus_scene_light(scene, 3));
    assert_triple(scenes_ambient().sky, 0.1, 0.2, 0.3);
    assert_triple(scenes_ambient().ground, 0.05, 0.05, 0.05);
}
END_TEST

START_TEST(each_type_of_light_takes_its_keys) {
    const cumulus_scene *scene = scenes_load_text(
        "[light bulb]\ntype = point\nposition = 6000000.001 2 3\nintensity = 4 5 6\nrange = 70\n"
        "[light beam]\ntype = spot\ndirection = 1 2 3\ninner_angle = 30\nouter_angle = 90\n"
        "[light panel]\ntype = area\nsize = 20 30\nwidth_direction = 0 0 1\nintensity = 8\n"
        "[light soft]\ntype = spot\nouter_angle = 60\n[light usual]\ntype = spot\n");
    const cumulus_light_desc bulb = scenes_light(scene, 0);
    ck_assert_uint_eq(bulb.type, CUMULUS_LIGHT_POINT);
    assert_triple(bulb.position, 6000000.001, 2, 3);
    assert_triple(bulb.intensity, 4, 5, 6);
    ck_assert_float_eq(bulb.range, 70.0F);

    const cumulus_light_desc beam = scenes_light(scene, 1);
    ck_assert_uint_eq(beam.type, CUMULUS_LIGHT_SPOT);
    assert_triple(beam.direction, 1, 2, 3);
    assert_near(beam.inner_angle, PI / 6, 1e-6);
    assert_near(beam.outer_angle, PI / 2, 1e-6);

    const cumulus_light_desc panel = scenes_light(scene, 2);
    ck_assert_uint_eq(panel.type, CUMULUS_LIGHT_AREA);
    ck_assert(panel.size[0] == 20.0F && panel.size[1] == 30.0F);
    assert_triple(panel.width_direction, 0, 0, 1);
    assert_triple(panel.intensity, 8, 8, 8);

    assert_near(scenes_light(scene, 3).inner_angle, 45 * DEGREE, 1e-6);
    assert_near(scenes_light(scene, 4).inner_angle, 9 * DEGREE, 1e-6);
    assert_near(scenes_light(scene, 4).outer_angle, 12 * DEGREE, 1e-6);
}
END_TEST

START_TEST(gains_take_their_keys_and_are_otherwise_one) {
    scenes_load_text("[gains]\ndirect = 2\nin_scattering = 0.5\nambient = 100\nshafts = 0\n");
    cumulus_gains gains = world_gains();
    ck_assert(gains.direct == 2.0F && gains.in_scattering == 0.5F);
    ck_assert(gains.ambient == 100.0F && gains.shafts == 0.0F);
    scenes_load_text("[scene]");
    gains = world_gains();
    ck_assert(gains.direct == 1.0F && gains.in_scattering == 1.0F);
    ck_assert(gains.ambient == 1.0F && gains.shafts == 1.0F);
}
END_TEST

static const struct {
    const char *keys;
    cumulus_phase phase;
} phases[] = {
    {"", CUMULUS_PHASE_DROPLETS},
    {"phase = henyey_greenstein", CUMULUS_PHASE_HENYEY_GREENSTEIN},
    {"anisotropy = 0.86", CUMULUS_PHASE_HENYEY_GREENSTEIN},
    {"anisotropy = 0.85\nphase = droplets", CUMULUS_PHASE_DROPLETS},
};

START_TEST(an_anisotropy_means_one_lobe_unless_the_phase_is_named) {
    char text[256];
    snprintf(text, sizeof text, "[cloud]\n" SMALL_SHAPE "%s", phases[_i].keys);
    ck_assert_uint_eq(scenes_volume(scenes_load_text(text), 0).phase, phases[_i].phase);
}
END_TEST

static const struct {
    const char *text;
    vector to_sun;
} suns[] = {
    {"[sun]\nelevation = 0\nazimuth = 0", {0, 0, -1}},
    {"[sun]\nelevation = 0\nazimuth = 90", {1, 0, 0}},
    {"[sun]\nelevation = 30\nazimuth = 180", {0, 0.5, 0.8660254}},
    {"[sun]\nelevation = -30\nazimuth = 270", {-0.8660254, -0.5, 0}},
    {"[sun]\nelevation = 90", {0, 1, 0}},
    {"[sun]", {0.5, 0.7071068, 0.5}},
};

START_TEST(the_suns_azimuth_runs_clockwise_from_north) {
    const cumulus_light_desc sun = scenes_light(scenes_load_text(suns[_i].text), 0);
    assert_same_point(((vector){sun.to_light[0], sun.to_light[1], sun.to_light[2]}),
                      suns[_i].to_sun, 1e-6);
}
END_TEST

START_TEST(a_cloud_takes_its_keys) {
    const cumulus_scene *scene =
        scenes_load_text("[cloud plain]\n" SMALL_SHAPE "[cloud full]\n" SMALL_SHAPE
                         "visible = false\nextinction = 0.07\nalbedo = 0.9\nanisotropy = -0.3\n"
                         "detail = 0.6\ndetail_size = 150\nsharpness = 2\nwind = 1 -2 3.5\n");
    ck_assert_uint_eq(scenes_volume(scene, 0).visible, 1);
    ck_assert_float_eq(scenes_volume(scene, 0).extinction, 0.1F);
    const cumulus_volume_desc desc = scenes_volume(scene, 1);
    ck_assert_uint_eq(desc.visible, 0);
    ck_assert_float_eq(desc.extinction, 0.07F);
    ck_assert_float_eq(desc.albedo, 0.9F);
    ck_assert_float_eq(desc.anisotropy, -0.3F);
    ck_assert_float_eq(desc.detail, 0.6F);
    ck_assert_float_eq(desc.detail_size, 150.0F);
    ck_assert_float_eq(desc.sharpness, 2.0F);
    assert_triple(desc.wind, 1, -2, 3.5);
    ck_assert_ptr_null(cumulus_scene_volume(scene, 2));
}
END_TEST

START_TEST(libcumulus_accepts_both_ends_of_each_range) {
    const cumulus_scene *scene = scenes_load_text(
        "[cloud least]\nshape = cumulus\nvoxel_size = 0.001\nsize = 0.008 0.008 0.008\nseed = 0\n"
        "coverage = 0\nwispiness = 0\nextinction = 0\nalbedo = 0\nanisotropy = -0.99\ndetail = 0\n"
        "detail_size = 0.001\nsharpness = 1\nwind = -1e4 -1e4 -1e4\n"
        "[cloud most]\nshape = cumulus\nvoxel_size = 1e5\nsize = 8e5 8e5 8e5\nseed = 4294967295\n"
        "coverage = 1\nwispiness = 1\nextinction = 1000\nalbedo = 1\nanisotropy = 0.99\n"
        "detail = 1\ndetail_size = 1e6\nsharpness = 16\nwind = 1e4 1e4 1e4\n"
        "[light]\nirradiance = 0 1e12 0\nto_light = 1e12 0 -1e12\n[ambient]\nsky = 1e12\n"
        "[light least]\ntype = spot\nintensity = 0\nrange = 0.001\ninner_angle = 0\n"
        "outer_angle = 0.01\nposition = -1e12 -1e12 -1e12\n"
        "[light most]\ntype = spot\nintensity = 1e24\nrange = 1e12\ninner_angle = 180\n"
        "outer_angle = 180\nposition = 1e12 1e12 1e12\n"
        "[light strip]\ntype = area\nsize = 0.001 1e6\n");
    ck_assert_float_eq(scenes_volume(scene, 1).anisotropy, 0.99F);
}
END_TEST

/* Where each takes the point (1, 2, 3). */
static const struct {
    const char *keys;
    vector placed;
} placements[] = {
    {"", {1, 2, 3}},
    {"position = 10 20 30", {11, 22, 33}},
    {"scale = 2", {2, 4, 6}},
    {"rotation = 90 0 0", {1, -3, 2}},
    {"rotation = 0 90 0", {3, 2, -1}},
    {"rotation = 0 0 90", {-2, 1, 3}},
    /* Scaled to (2, -2, 12), turned to (2, 2, 12), (2, -12, 2) and (2, -12, -2), then moved. */
    {"position = 100 0 0\nrotation = 90 90 90\nscale = 2 -1 4", {102, -12, -2}},
    {"transform = 1,0,0,0, 5,1,0,0, 0,0,2,0, 7,8,9,1", {18, 10, 15}},
};

START_TEST(a_cloud_is_scaled_then_rotated_then_moved) {
    char text[256];
    snprintf(text, sizeof text, "[cloud]\n" SMALL_SHAPE "%s", placements[_i].keys);
    const cumulus_volume_desc desc = scenes_volume(scenes_load_text(text), 0);
    assert_same_point(matrix_apply(matrix_load(desc.transform), (vector){1, 2, 3}),
                      placements[_i].placed, 1e-12);
}
END_TEST

START_TEST(a_shape_is_the_one_that_the_api_makes_from_the_same_numbers) {
    view *camera = view_create(32, 32, CUMULUS_QUALITY_REFERENCE);
    view_look(camera, (vector){0, 300, 600}, (vector){0, 60, 0});
    cumulus_scene *scene = scenes_load_text("[cloud]\nshape = cumulus\nseed = 77\nvoxel_size = 10\n"
                                            "size = 480 160 320\ncoverage = 0.6\nwispiness = 0.8");
    const picture loaded = view_settle(camera);
    cleanup_now(scene);

    const cumulus_shape shape = {sizeof shape, 77, {480.0F, 160.0F, 320.0F}, 10.0F, 0.6F, 0.8F};
    assert_ok(cumulus_volume_set_shape(world_add_volume(NULL), &shape));
    const picture made = view_settle(camera);
    ck_assert_double_gt(picture_opacity(made), 0.02);
    ck_assert_double_le(picture_error(loaded, made, TRANSMITTANCE), ROUNDING);
}
END_TEST

/* Along Z, through x = y = 0. */
static double central_transmittance(void) {
    view *camera = view_create(9, 9, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 4.0);
    return picture_at(view_settle(camera), 4, 4)[TRANSMITTANCE];
}

static void write_raw_block(const char *name) {
    float densities[4 * 4 * 8];
    for (int i = 0; i < COUNT(densities); i++) {
        densities[i] = 0.5F;
    }
    files_write(name, densities, sizeof densities);
}

#define RAW_BLOCK \
    "cells = 4 4 8\nvoxel_size = 10\nposition = -20 -20 0\nextinction = 0.025\ndetail = 0\n"

START_TEST(a_raw_block_follows_beer_lambert) {
    write_raw_block("block.f32");
    scenes_load_text("[cloud]\nfile = block.f32\n" RAW_BLOCK);
    assert_near(central_transmittance(), exp(-0.025 * 0.5 * 80.0), 0.01);
}
END_TEST

/* The ray runs along the middle of the cube's last column of voxels. Half a voxel to one side, it
 * would meet half the density. */
#if HAS_NANOVDB
START_TEST(a_nanovdb_cloud_stands_where_its_file_says) {
    const nanovdb_cube cube = {{-16, -16, -16}, 8, 0.5F};
    const double transform[16] = {10, 0, 0, 0, 0, 10, 0, 0, 0, 0, 10, 0, 90, 120, 0, 1};
    const bytes file =
        nanovdb_write(
            (nanovdb_recipe){.cubes = &cube, .cube_count = 1, .world_from_index = transform})
            .content;
    files_write("cube.nvdb", file.data, file.size);
    scenes_load_text("[cloud]\nfile = cube.nvdb\nextinction = 0.025\ndetail = 0\n");
    assert_near(central_transmittance(), exp(-0.025 * 0.5 * 80.0), 0.03);
}
END_TEST
#endif

static const char *const paths[] = {
    "../my clouds/nub\xC3\xA9#1;a=b.f32 ; a comment",
    "..\\my clouds\\nub\xC3\xA9#1;a=b.f32",
    "\"../my clouds/nub\xC3\xA9#1;a=b.f32\" # a comment",
    "'../my clouds/take ;2 #3.f32'",
    (BUILD_FOLDER "/scene.files/my clouds/nub\xC3\xA9#1;a=b.f32"),
};

START_TEST(a_path_is_relative_to_the_scene_however_it_is_typed) {
    files_make_folder("scenes");
    files_make_folder("my clouds");
    write_raw_block("my clouds/nub\xC3\xA9#1;a=b.f32");
    write_raw_block("my clouds/take ;2 #3.f32");
    char text[4096];
    snprintf(text, sizeof text, "[cloud]\nfile = %s\n" RAW_BLOCK, paths[_i]);
    const cumulus_scene *scene = scenes_load(files_write_text("scenes/scene.ini", text));
    ck_assert_ptr_nonnull(cumulus_scene_volume(scene, 0));
}
END_TEST

static void assert_room_for_every_light(void) {
    for (int i = 0; i < CUMULUS_MAX_LIGHTS; i++) {
        world_add_light(NULL);
    }
}

static const struct {
    const char *last_section;
    cumulus_result result;
    int line;
    const char *cause;
} late_failures[] = {
    {"[cloud b]\nfile = missing.nvdb", CUMULUS_ERROR_FILE, 8, "missing.nvdb: cannot open"},
    {"[cloud b]\nshape = cumulus\nsize = 1e6 1e6 1e6", CUMULUS_ERROR_LIMIT, 7, "[cloud b]"},
    {"[cloud b]\nshape = cumulus\ntransform = 1 0 0 0  1 0 0 0  0 0 1 0  0 0 0 1",
     CUMULUS_ERROR_INVALID_ARGUMENT, 7, "transform"},
};

START_TEST(a_failed_load_changes_nothing) {
    const cumulus_ambient ambient = {sizeof ambient, {1.0F, 2.0F, 3.0F}, {4.0F, 5.0F, 6.0F}};
    assert_ok(cumulus_context_set_ambient(world(), &ambient));
    char text[512];
    snprintf(text, sizeof text, "[ambient]\nsky = 9\n[sun]\n[cloud a]\n" SMALL_SHAPE "%s",
             late_failures[_i].last_section);
    scenes_assert_refused(text, late_failures[_i].result, late_failures[_i].line,
                          late_failures[_i].cause);
    assert_triple(scenes_ambient().sky, 1, 2, 3);
    ck_assert_uint_eq(world_memory().volume_count, 0);
    assert_room_for_every_light();
}
END_TEST

START_TEST(a_light_too_many_fails_the_load_and_changes_nothing) {
    enum { LINE = 16 };
    char *text = scratch(CUMULUS_MAX_LIGHTS + 4, LINE);
    snprintf(text, (size_t)2 * LINE, "[gains]\ndirect = 3\n[sun]\n");
    for (int i = 1; i <= CUMULUS_MAX_LIGHTS; i++) {
        snprintf(text + strlen(text), LINE, "[light %d]\n", i);
    }
    scenes_assert_refused(text, CUMULUS_ERROR_LIMIT, CUMULUS_MAX_LIGHTS + 3, "[light 128]");
    ck_assert_float_eq(world_gains().direct, 1.0F);
    assert_room_for_every_light();
}
END_TEST

START_TEST(destroying_a_scene_takes_only_its_own_handles) {
    world_add_volume(NULL);
    cumulus_scene *scene = scenes_load_text("[sun]\n[cloud]\n" SMALL_SHAPE);
    ck_assert_uint_eq(world_memory().volume_count, 2);
    cleanup_now(scene);
    ck_assert_uint_eq(world_memory().volume_count, 1);
    assert_room_for_every_light();
}
END_TEST

START_TEST(a_null_or_uninitialised_argument_is_named) {
    cumulus_io_error error;
    cumulus_scene *scene = NULL;
    ck_assert_int_eq(cumulus_scene_load(NULL, "a.ini", &scene, &error), CUMULUS_ERROR_NULL_HANDLE);
    assert_mentions(error.message, "context is NULL");
    ck_assert_int_eq(cumulus_scene_load(world(), NULL, &scene, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "path is NULL");
    ck_assert_int_eq(cumulus_scene_load(world(), "a.ini", NULL, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "scene is NULL");

    cumulus_scene_view zeroed = {0};
    ck_assert_int_eq(cumulus_scene_get_view(NULL, &zeroed, NULL), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_scene_get_pass(NULL, NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_ptr_null(cumulus_scene_volume(NULL, 0));
    ck_assert_ptr_null(cumulus_scene_light(NULL, 0));
    scene = scenes_load_text("[scene]");
    ck_assert_int_eq(cumulus_scene_get_view(scene, &zeroed, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "cumulus_scene_view_init");
    ck_assert_int_eq(cumulus_scene_get_pass(scene, NULL, &error), CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "cumulus_pass_desc is NULL");
}
END_TEST

START_TEST(a_struct_that_is_shorter_than_any_release_had_is_refused) {
    cumulus_scene *scene = scenes_load_text("[scene]\ntime = 5");
    cumulus_scene_view seen = {.exposure = -1.0};
    cumulus_scene_view_init(&seen, offsetof(cumulus_scene_view, exposure));
    cumulus_io_error error = {""};
    ck_assert_int_eq(cumulus_scene_get_view(scene, &seen, &error), CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "cumulus_scene_view.struct_size");
    ck_assert_int_eq(cumulus_scene_set_view(scene, &seen, NULL), CUMULUS_ERROR_INVALID_ARGUMENT);
    ck_assert_double_eq(seen.time, 0.0);
    ck_assert_double_eq(seen.exposure, -1.0);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene");
    Suite *suite = suite_create("scenes");
    TCase *group = runner_add_group(suite, "keys");
    tcase_add_test(group, the_view_and_pass_take_their_keys);
    tcase_add_test(group, a_scene_holds_only_what_it_names);
    tcase_add_test(group, lights_come_in_the_files_order);
    tcase_add_test(group, each_type_of_light_takes_its_keys);
    tcase_add_test(group, gains_take_their_keys_and_are_otherwise_one);
    tcase_add_loop_test(group, an_anisotropy_means_one_lobe_unless_the_phase_is_named, 0,
                        COUNT(phases));
    tcase_add_loop_test(group, the_suns_azimuth_runs_clockwise_from_north, 0, COUNT(suns));
    tcase_add_test(group, a_cloud_takes_its_keys);
    tcase_add_test(group, libcumulus_accepts_both_ends_of_each_range);
    tcase_add_loop_test(group, a_cloud_is_scaled_then_rotated_then_moved, 0, COUNT(placements));

    group = runner_add_group(suite, "sources");
    tcase_add_test(group, a_shape_is_the_one_that_the_api_makes_from_the_same_numbers);
    tcase_add_test(group, a_raw_block_follows_beer_lambert);
#if HAS_NANOVDB
    tcase_add_test(group, a_nanovdb_cloud_stands_where_its_file_says);
#endif
    tcase_add_loop_test(group, a_path_is_relative_to_the_scene_however_it_is_typed, 0,
                        COUNT(paths));

    group = runner_add_group(suite, "calls");
    tcase_add_loop_test(group, a_failed_load_changes_nothing, 0, COUNT(late_failures));
    tcase_add_test(group, a_light_too_many_fails_the_load_and_changes_nothing);
    tcase_add_test(group, destroying_a_scene_takes_only_its_own_handles);
    tcase_add_test(group, a_null_or_uninitialised_argument_is_named);
    tcase_add_test(group, a_struct_that_is_shorter_than_any_release_had_is_refused);
    return suite;
}
