/* What [billboards] and [billboard] do in the context. */
#include "scenes.h"

#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/runner.h"
#include "support/scenes.h"

#include <stb_image_write.h>

#define LIGHTS "[sun]\nazimuth = 40\nirradiance = 1 0 0\n[ambient]\nsky = 0 0.3 0\n"

/* Two pictures, side by side. */
static const texel TEXELS[2][4] = {
    {{0, 9, 90, 255}, {40, 0, 0, 200}, {200, 99, 200, 90}, {0, 0, 0, 0}},
    {{90, 0, 0, 30}, {0, 0, 9, 255}, {0, 255, 70, 255}, {10, 0, 0, 160}}};
static const texel SIDES[2][4] = {{{9, 80, 200, 40}, {200, 9, 90, 0}, {70, 70, 9, 9}, {0}},
                                  {{0}, {90, 9, 255, 9}, {255, 0, 160, 30}, {9, 90, 90, 200}}};

static void write_images(void) {
    ck_assert(stbi_write_png(files_write_text("atlas.png", ""), 4, 2, 4, TEXELS, 0));
    ck_assert(stbi_write_png(files_write_text("sides.png", ""), 4, 2, 4, SIDES, 0));
    ck_assert(stbi_write_png(files_write_text("small.png", ""), 2, 2, 4, SIDES, 0));
    ck_assert(stbi_write_png(files_write_text("solid.png", ""), 4, 2, 3, TEXELS, 0));
}

static picture draw(void) {
    view *camera = view_create(32, 24, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 100, 600}, (vector){0, 100, 0});
    camera->frame.time = 5;
    return view_render(camera, 1);
}

START_TEST(an_atlas_and_placed_billboards_are_those_that_the_api_makes_from_the_same_numbers) {
    write_images();
    draw(); /* so that the latest frame is not at time 0 */
    cumulus_scene *scene = scenes_load_text(
        LIGHTS "[billboard a]\nset = Low Ones\npicture = 1\nposition = -80 10 0\nwidth = 200\n"
               "stretch = 1.2\nrange = 700\nopacity = 0.9\nmirrored = yes\n"
               "[billboards none]\natlas = atlas.png\ncount = 0\n"
               "[billboards low ones]\natlas = atlas.png\nside_light = sides.png\ncolumns = 2\n"
               "curved = no\nopacity = 0.8\ndarkening = 0.5\nrim = 2\nwind = 3 0 4\n");
    const cumulus_billboards_desc desc = {sizeof desc, 1, 0, 0.8f, 0.5f, 2.0f, {3, 0, 4}};
    const cumulus_billboards_desc loaded = billboards_desc_of(cumulus_scene_billboards(scene, 1));
    ck_assert_mem_eq(&loaded, &desc, sizeof desc);
    ck_assert_uint_eq(cumulus_billboards_count(cumulus_scene_billboards(scene, 0)), 0);
    ck_assert_ptr_null(cumulus_scene_billboards(scene, 2));
    ck_assert_ptr_null(cumulus_scene_billboards(NULL, 0));
    const picture got = draw();
    cleanup_now(scene);

    scenes_load_text(LIGHTS);
    cumulus_billboards *set = add_set(desc);
    cumulus_billboard_atlas atlas = atlas_of(TEXELS, 4, 2);
    atlas.columns = 2;
    atlas.side_light = (const uint8_t *)SIDES;
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
    const cumulus_billboard card = {sizeof card, 1, {-80, 10, 0}, 200, 1.2f, 700, 0.9f, 1, 1};
    assert_ok(cumulus_billboards_place(set, &card, 1));
    assert_alike(got, draw(), 0);
}
END_TEST

#define CLOUDS                                        \
    "[cloud flat one]\n" SMALL_SHAPE "visible = no\n" \
    "[cloud tall]\nshape = cumulus\nsize = 96 128 96\nvisible = no\n"
#define SCATTER                                                                           \
    "[billboards]\nresolution = 16\nseed = 4\ncount = 60\nbase = 80\nleast_width = 150\n" \
    "greatest_width = 300\nrange = 2000\n"

START_TEST(baked_and_scattered_billboards_are_those_that_the_api_makes_from_the_same_numbers) {
    cumulus_scene *scene = scenes_load_text(_i ? LIGHTS CLOUDS SCATTER "clouds = tall , Flat One"
                                               : LIGHTS SCATTER "pictures = 2\npicture_seed = 7");
    const picture got = draw();
    cleanup_now(scene);

    scene = scenes_load_text(LIGHTS CLOUDS);
    cumulus_billboards_desc desc;
    cumulus_billboards_desc_init(&desc, sizeof desc);
    cumulus_billboards *set = add_set(desc);
    const cumulus_volume *volumes[] = {cumulus_scene_volume(scene, 1),
                                       cumulus_scene_volume(scene, 0)};
    const cumulus_billboard_bake bake = {sizeof bake, 2, 16, 7, _i ? volumes : NULL};
    assert_ok(cumulus_billboards_bake_atlas(set, &bake));
    const cumulus_billboard_scatter scatter = {sizeof scatter, 4, 60, 80, 150, 300, 2000};
    assert_ok(cumulus_billboards_scatter(set, &scatter));
    assert_alike(got, draw(), 0);
}
END_TEST

static const struct {
    const char *text;
    cumulus_result result;
    int line;
    const char *cause;
} MISTAKES[] = {
    {"[billboard a]", CUMULUS_ERROR_FILE, 1, "belongs to no set"},
    {"[billboards a]\n[billboard]\nset = b", CUMULUS_ERROR_FILE, 3, "add [billboards b]"},
    {"[billboards]\ncount = 5\n[billboard]", CUMULUS_ERROR_FILE, 2, "count is for scattered"},
    {"[billboards]\ncount = 16385", CUMULUS_ERROR_FILE, 2, "0 to 16384"},
    {"[billboards]\nleast_width = 9000", CUMULUS_ERROR_INVALID_ARGUMENT, 1, "greatest_width"},
    {"[billboards]\nrows = 2", CUMULUS_ERROR_FILE, 2, "add atlas = PATH"},
    {"[billboards]\natlas = atlas.png\nresolution = 64", CUMULUS_ERROR_FILE, 3, "has an atlas"},
    {"[billboards]\natlas = absent.png", CUMULUS_ERROR_FILE, 2, "absent.png"},
    {"[billboards]\natlas = solid.png", CUMULUS_ERROR_FILE, 2, "no alpha channel"},
    {"[billboards]\natlas = atlas.png\ncolumns = 3", CUMULUS_ERROR_INVALID_ARGUMENT, 1, "divide"},
    {"[billboards]\natlas = atlas.png\nside_light = small.png", CUMULUS_ERROR_FILE, 3, "2 x 2"},
    {"[billboards]\nclouds = a b", CUMULUS_ERROR_FILE, 2, "no [cloud a b]"},
    {"[billboards]\nclouds = a\npictures = 2", CUMULUS_ERROR_FILE, 3, "names its clouds"},
    {"[billboards a]\n[billboards b]\n[billboards c]\n[billboards d]\n[billboards e]",
     CUMULUS_ERROR_LIMIT, 5, "4 [billboards]"},
};

START_TEST(a_mistake_is_named_and_leaves_no_set) {
    write_images();
    const uint64_t bytes_before = world_memory().cpu_bytes;
    scenes_assert_refused(MISTAKES[_i].text, MISTAKES[_i].result, MISTAKES[_i].line,
                          MISTAKES[_i].cause);
    ck_assert_uint_eq(world_memory().cpu_bytes, bytes_before);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_billboards");
    Suite *suite = suite_create("billboards in scenes");
    TCase *group = runner_add_group(suite, "keys");
    tcase_add_test(
        group, an_atlas_and_placed_billboards_are_those_that_the_api_makes_from_the_same_numbers);
    tcase_add_loop_test(
        group, baked_and_scattered_billboards_are_those_that_the_api_makes_from_the_same_numbers, 0,
        2);

    group = runner_add_group(suite, "mistakes");
    tcase_add_loop_test(group, a_mistake_is_named_and_leaves_no_set, 0, COUNT(MISTAKES));
    return suite;
}
