/* A file has Y up and is in metres from the first origin, whatever the context has. */
#include "scenes.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/runner.h"
#include "support/view.h"

static void open_z_up(void) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    world_open(&desc);
}

static const double FOOT = 0.3048;
static const double ORIGIN[3] = {1000.5, -20000, 70};

static void open_in_feet(void) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = FOOT;
    world_open(&desc);
    assert_ok(cumulus_context_set_origin(world(), ORIGIN));
}

START_TEST(north_is_y_and_up_is_z) {
    open_z_up();
    const cumulus_scene *scene = scenes_load_text(
        "[camera]\nposition = 1 2 -3\n[atmosphere]\n[sun]\nto_sun = 4 5 -6\n"
        "[light]\ntype = spot\n[layer]\nwind = 7 0 -8\n[weather]\nresolution = 64\n");
    assert_triple(scenes_view(scene).position, 1, 3, 2);
    assert_triple(scenes_view(scene).target, 1, 4, 2);
    assert_triple(air_heavens(cumulus_scene_atmosphere(scene)).to_sun, 4, 6, 5);
    assert_triple(scenes_light(scene, 0).direction, 0, 0, 1);
    cumulus_layer layer = {.struct_size = sizeof layer};
    assert_ok(cumulus_weather_get_layer(cumulus_scene_weather(scene), 0, &layer));
    assert_triple(layer.wind, 7, 8, 0);
}
END_TEST

static const char every_placed_object[] =
    "[sun]\nirradiance = 3 0 0\nazimuth = 100\n[ambient]\nsky = 0 1 0\n"
    "[cloud grid]\nfile = wedge.f32\ncells = 2 2 2\nvoxel_size = 70\nrotation = 10 20 30\n"
    "position = -170 -120 40\ndetail = 0\n"
    "[disturber]\nradius = 25\nfrom = 0 40 -300\nto = 0 0 300\nposition = -100 -50 0\n"
    "[light]\ntype = point\nposition = 30 -20 110\nintensity = 0 0 3e4\n"
    "[ripple]\nposition = 90 -100 -60\nstart_time = -1\nwavelength = 40\n"
    "[cloud shape]\nshape = cumulus\nsize = 260 200 96\nposition = 90 -150 -60\n"
#if HAS_ASSIMP
    "[cloud model]\nmesh = wedge.obj\nmesh_size = 200\nvoxel_size = 8\nposition = 60 90 0\n"
#endif
    ;

static void write_wedges(void) {
    files_write("wedge.f32", (const float[8]){1, 1, 0, 1, 0, 0.1F, 0, 0}, 8 * sizeof(float));
    files_write_text("wedge.obj", "v 5 6 7\nv 8 6 7\nv 5 8 7\nv 5 6 10\n"
                                  "f 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
}

START_TEST(the_picture_is_the_same) {
    write_wedges();
    scenes_load_text(every_placed_object);
    const picture upright = view_settle(view_create(24, 24, CUMULUS_QUALITY_REFERENCE));

    open_z_up();
    scenes_load_text(every_placed_object);
    view *camera = view_create(24, 24, CUMULUS_QUALITY_REFERENCE);
    const double from_the_south[16] = {1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, -600, 1};
    memcpy(camera->frame.view, from_the_south, sizeof from_the_south);
    assert_alike(view_settle(camera), upright, ROUNDING);
}
END_TEST

START_TEST(the_picture_is_the_same_in_feet_from_another_origin) {
    write_wedges();
    scenes_load_text(every_placed_object);
    const picture upright = view_settle(view_create(24, 24, CUMULUS_QUALITY_REFERENCE));

    open_in_feet();
    scenes_load_text(every_placed_object);
    view *camera = view_create(24, 24, CUMULUS_QUALITY_REFERENCE);
    const double from_the_south[16] = {FOOT,
                                       0,
                                       0,
                                       0,
                                       0,
                                       0,
                                       -FOOT,
                                       0,
                                       0,
                                       FOOT,
                                       0,
                                       0,
                                       FOOT * ORIGIN[0],
                                       FOOT * ORIGIN[2],
                                       -600 - FOOT * ORIGIN[1],
                                       1};
    memcpy(camera->frame.view, from_the_south, sizeof from_the_south);
    assert_alike(view_settle(camera), upright, ROUNDING);
}
END_TEST

START_TEST(saving_in_feet_keeps_the_metres) {
    static const char text[] =
        "[camera]\nposition = 0.1 2.7 -3.3\n[light]\ntype = point\nposition = 1e-9 0.3 7.7\n"
        "[ripple]\nposition = 1.1 2.2 3.3\n[disturber]\nradius = 1\nposition = 4.4 5.5 6.6\n"
        "[cloud]\n" SMALL_SHAPE "rotation = 0 30 0\nposition = 7.7 8.8 9.9\n";
    open_in_feet();
    cumulus_scene *scene = scenes_load_text(text);
    const cumulus_scene_view seen = scenes_view(scene);
    assert_ok(cumulus_scene_set_view(scene, &seen, NULL));
    ck_assert_str_eq(scenes_reload(&scene), text);

    cumulus_light_desc lamp = scenes_light(scene, 0);
    lamp.position[2] = 12.3 / FOOT - ORIGIN[2];
    assert_ok(cumulus_light_set(cumulus_scene_light(scene, 0), &lamp));
    assert_mentions(scenes_reload(&scene), " 12.3 7.7\n");
}
END_TEST

START_TEST(the_view_stays_as_the_origin_moves) {
    const cumulus_scene *scene = scenes_load_text("[camera]\nposition = 1 2 3\n");
    assert_ok(cumulus_context_set_origin(world(), (const double[]){100, 0, -100}));
    assert_triple(scenes_view(scene).position, -99, 2, 103);
    ck_assert_str_eq(scenes_save(scene, "moved.ini"), "[camera]\nposition = 1 2 3\n");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_axes");
    Suite *suite = suite_create("scene axes");
    TCase *group = runner_add_group(suite, "Z up");
    tcase_add_test(group, north_is_y_and_up_is_z);
    tcase_add_test(group, the_picture_is_the_same);

    group = runner_add_group(suite, "unit and origin");
    tcase_add_test(group, the_picture_is_the_same_in_feet_from_another_origin);
    tcase_add_test(group, saving_in_feet_keeps_the_metres);
    tcase_add_test(group, the_view_stays_as_the_origin_moves);
    return suite;
}
