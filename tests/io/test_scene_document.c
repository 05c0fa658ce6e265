/* Scene files as people type and save them, and their mistakes. */
#include "scenes.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/world.h"

#include <stdio.h>

/* Each says the same. */
static const char *const spellings[] = {
    "[camera]\nposition = 1.5 -20 300\n[render]\nquality = low\n",
    "[camera]\r\nposition = 1.5 -20 300\r\n\r\n[render]\r\nquality = low\r\n",
    "[camera]\rposition = 1.5 -20 300\r[render]\rquality = low",
    "\xEF\xBB\xBF[camera]\nposition = 1.5 -20 300\n[render]\nquality = low",
    "[CAMERA]\nPosition = 1.5 -20 3E2\n[Render]\nQUALITY = Low\n",
    "[camera]\nposition = 1.5, -20, 300\n[render]\nquality = low\n",
    "[camera]\nposition=1.5,-20,300\n[render]\nquality=low\n",
    "[camera]\nposition = 1.5 , -20 ,300,\n[render]\nquality = low\n",
    "[camera]\nposition: +15e-1 -20. .3e+3\n[render]\nquality: low\n",
    "  [ camera ]  \n\tfov_y = 50\n\tposition\t=\t1.5\t-20\t300  \n  [render]\n    quality = low\n",
    "; one\n# two = 2\n[camera] ; three\nposition = 1.5 -20 300 ; 4\n[render]#5\nquality = low # 6",
    "[camera]\nposition = \"1.5 -20 300\"\n[render]\nquality = 'low' ; \"quoted\"\n",
    "[scene]\n[ambient]\n[camera]\nposition = 1.5 -20 300\n[render]\nquality = low\n[sun]",
    "; Latin-1: caf\xE9\n[camera]\nposition = 1.5 -20 300\n[render]\nquality = low",
};

static void assert_says_the_same(const char *text) {
    const cumulus_scene *scene = scenes_load_text(text);
    assert_triple(scenes_view(scene).position, 1.5, -20, 300);
    ck_assert_uint_eq(scenes_pass(scene).quality, CUMULUS_QUALITY_LOW);
}

START_TEST(a_scene_reads_the_same_however_it_is_typed) {
    assert_says_the_same(spellings[_i]);
}
END_TEST

/* Many INI readers cut lines at 200 bytes, so the lengths run past that one by one. */
START_TEST(a_line_may_have_any_length) {
    enum { SIZE = 20000 };
    char *text = scratch(SIZE, 1);
    for (int width = 170; width < 6000; width += width < 210 ? 1 : 1000) {
        snprintf(text, SIZE,
                 "; %*s\n[camera]\nposition = 1.5 -20 %*s\n[render]\nquality = low ; %*s\n", width,
                 "[unknown]", width, "300", width, "x = y");
        assert_says_the_same(text);
    }
    snprintf(text, SIZE, "; %1000s\n[camera]\nfov = 1\n", "long");
    scenes_assert_refused(text, CUMULUS_ERROR_FILE, 3, "unknown key");
}
END_TEST

START_TEST(long_names_that_differ_only_at_the_end_are_distinct) {
    char text[512];
    snprintf(text, sizeof text, "[light %0100d]\n[light %0100d]\n", 1, 2);
    ck_assert_ptr_nonnull(cumulus_scene_light(scenes_load_text(text), 1));
}
END_TEST

/* The compiler's reading of the same digits is the answer. */
#define NUMBER(digits) \
    { "[scene]\ntime = " #digits, digits }
static const struct {
    const char *text;
    double value;
} numbers[] = {
    NUMBER(0.1),
    NUMBER(-123456789.12345678),
    NUMBER(2.2250738585072014e-308),
    NUMBER(0.000000000000000000000000000000000000001e40),
    NUMBER(1.00000000000000011102230246251565404236316680908203126),
    {"[scene]\ntime = 010", 10.0},
    {"[scene]\ntime = 1.5e-99999999999999999999999", 0.0},
};

START_TEST(a_number_is_rounded_correctly) {
    ck_assert_double_eq(scenes_view(scenes_load_text(numbers[_i].text)).time, numbers[_i].value);
}
END_TEST

typedef struct mistake {
    const char *text;
    int line;
    const char *cause;
} mistake;

static const mistake mistakes[] = {
    {"", 0, "empty"},
    {"; only a comment\n", 0, "empty"},
    {LFS_POINTER, 0, "Git LFS pointer"},
    {"fov_y = 30\n", 1, "before any [section]"},
    {"[camera]\r\n\r\nfov_y 30\r\n", 3, "key = value"},
    {"[camera]\nposition = 1 2\n    3\n", 3, "key = value"},
    {"[camera\nfov_y = 30\n", 1, "closing ] is missing"},
    {"[camera] fov_y = 30\n", 1, "only a comment may follow"},
    {"[cloud]\nfile = \"a.nvdb\n", 2, "closing \" is missing"},
    {"[scene]\n\n[cammera]\n", 3, "unknown section [cammera]"},
    {"[]\n", 1, "unknown section []"},
    {"[camera main]\n", 1, "takes no name"},
    {"[camera]\n[sun]\n[Camera]\n", 3, "duplicate section [Camera]; the first is on line 1"},
    {"[light a]\n[light  A]\n", 2, "duplicate section"},
    {"[camera]\nfov = 30\n", 2, "unknown key \"fov\" in [camera]; its keys are position, target"},
    {"[camera]\nfov_y = 30\nFOV_Y = 40\n", 3, "duplicate key FOV_Y; the first is on line 2"},
    {"[camera]\nfov_y = ; later\n", 2, "fov_y has no value"},

    {"[camera]\nfov_y = 32,5\n", 2, "\"32,5\" looks like a decimal comma"},
    {"[camera]\nposition = 1,5 2\n", 2, "\"1,5\" looks like a decimal comma"},
    {"[camera]\nposition = 1, -2,5\n", 2, "\"-2,5\" looks like a decimal comma"},
    {"[ambient]\nsky = 0,1, 0,2, 0,3\n", 2, "decimal comma"},
    {"[scene]\ntime = 1,5e3\n", 2, "decimal comma"},
    {"[sun]\nirradiance = 1,500,000\n", 2, "\"1,500,000\" looks like digits grouped"},
    {"[sun]\nirradiance = 2 050 300.5\n", 2, "grouped in thousands"},
    {"[camera]\nposition = 1,,2,3\n", 2, "a number is missing"},
    {"[camera]\nposition = 1 2\n", 2, "takes 3 numbers, but has 2"},
    {"[camera]\nposition = 1\n", 2, "takes 3 numbers, but has 1"},
    {"[ambient]\nsky = 1 1 1 1\n", 2, "takes 1 or 3 numbers, but has 4"},
    {"[scene]\ntime = 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9\n", 2, "takes 1 number, but has 18"},
    {"[camera]\nfov_y = 30deg\n", 2, "\"30deg\" is not a number"},
    {"[scene]\ntime = nan\n", 2, "not a number"},
    {"[scene]\ntime = 0x10\n", 2, "not a number"},
    {"[scene]\ntime = 1e\n", 2, "not a number"},
    {"[scene]\ntime = -.\n", 2, "not a number"},
    {"[scene]\ntime = 1.2.3\n", 2, "not a number"},
    {"[scene]\ntime = \xE2\x88\x92\x35\n", 2, "not all ASCII"},
    {"[scene]\ntime\xC2\xA0= 5\n", 2, "no-break space"},
    {"[scene]\ntime = 1e99999999999999999999999\n", 2, "out of its range"},
    {"[scene]\nversion = 0\n", 2, "out of its range"},
    {"[sun]\nelevation = 91\n", 2, "elevation = 91 is out of its range, -90 to 90"},
    {"[ambient]\nsky = 1 -1 1\n", 2, "out of its range"},
    {"[cloud]\nalbedo = 1.01\n", 2, "albedo = 1.01 is out of its range, 0 to 1"},
    {"[cloud]\nseed = 4294967296\n", 2, "out of its range"},
    {"[cloud]\nseed = 1.5\n", 2, "must be whole"},
    {"[render]\nquality = ultra\n", 2, "\"ultra\" is not one of: low, medium, high, reference"},
    {"[render]\nskipping = maybe\n", 2, "not one of: true, false"},

    {"[camera]\ntarget = 1 2 3\nposition = 1 2 3\n", 2, "no direction"},
    {"[light]\nto_light = 0 0 0\n", 2, "no direction"},
    {"[light]\ntype = spot\ndirection = 0 0 0\n", 3, "direction is 0"},
    {"[light]\ntype = area\nwidth_direction = 0 0 0\n", 3, "width_direction is 0"},
    {"[light]\nintensity = 5\n", 2, "intensity is not for a directional light"},
    {"[light]\nirradiance = 5\ntype = point\n", 2, "irradiance is not for a point light"},
    {"[light]\ntype = spot\nsize = 5\n", 3, "size is not for a spot light"},
    {"[light]\ntype = area\nouter_angle = 5\n", 3, "outer_angle is not for an area light"},
    {"[light]\ntype = spot\nouter_angle = 181\n", 3, "0.005729578 to 180"},
    {"[render]\nenvironment_resolution = 100\n", 2, "not a power of two"},
    {"[gains]\nshafts = 101\n", 2, "0 to 100"},
    {"[cloud]\nphase = mie\n", 2, "not one of: droplets, henyey_greenstein"},
    {"[sun]\n[cloud a]\nalbedo = 1\n", 2, "[cloud a] has no source"},
    {"[cloud]\nfile = a.nvdb\nshape = cumulus\n", 3, "this one has a file"},
    {"[cloud]\nseed = 2\nfile = a.nvdb\n", 2, "this one has a file"},
    {"[cloud]\nfile = a.nvdb\nvoxel_size = 2\n", 3, "has its own"},
    {"[cloud]\nfile = a.VDB\ncells = 2 2 2\n", 3, "has its own"},
    {"[cloud]\nfile = a.png\ncells = 2 2 2\n", 3, "takes columns and rows"},
    {"[cloud]\nfile = a.vdb\nrows = 2\n", 3, "for a sheet"},
    {"[cloud]\nfile = a.u8\ncells = 2 2 2\ngrid = a\n", 4, "has only one"},
    {"[cloud]\nshape = cumulus\ngrid = a\n", 3, "for a cloud with a file"},
    {"[sun]\nazimuth = 3\nto_sun = 1 2 3\n", 2, "azimuth cannot be combined"},
    {"[moon]\nto_moon = 0 0 0\n", 2, "to_moon is 0"},
    {"[cloud]\nfile = a.f32\n", 2, "add cells"},
    {"[cloud]\nshape = cumulus\ncells = 8 8 8\n", 3, "for a raw file"},
    {"[cloud]\nshape = cumulus\nvoxel_size = 1e-4\n", 3, "0.001 to 1e5"},
    {"[cloud]\nshape = cumulus\nscale = 1 0 1\n", 3, "scale must not be 0"},
    {"[cloud]\nshape = cumulus\ntransform = 1 0 0 5 0 1 0 6 0 0 1 7 0 0 0 1\n", 3, "by column"},
    {"[cloud]\nshape = cumulus\nscale = 2\ntransform = 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1\n", 3,
     "scale cannot be combined with transform"},
};

START_TEST(a_mistake_is_named_with_its_line) {
    scenes_assert_refused(mistakes[_i].text, CUMULUS_ERROR_FILE, mistakes[_i].line,
                          mistakes[_i].cause);
}
END_TEST

static const mistake unsupported[] = {
    {"[scene]\nversion = 2\n", 2, "version 2 needs a newer libcumulus"},
    {"[weather]\nrain = 1\n[scene]\nnew_key = 1\nversion = 2\n", 5, "newer libcumulus"},
    {"[cloud a]\nfile = cloud.exr\n", 2, "not that of a volume file"},
};

START_TEST(what_takes_a_later_release_is_unsupported) {
    files_write_text("cloud.exr", "");
    scenes_assert_refused(unsupported[_i].text, CUMULUS_ERROR_UNSUPPORTED, unsupported[_i].line,
                          unsupported[_i].cause);
}
END_TEST

START_TEST(too_many_clouds_are_refused) {
    enum { LINE = 16 };
    char *text = scratch(CUMULUS_MAX_VOLUMES + 2, LINE);
    for (int i = 0; i <= CUMULUS_MAX_VOLUMES; i++) {
        snprintf(text + strlen(text), LINE, "[cloud %d]\n", i);
    }
    scenes_assert_refused(text, CUMULUS_ERROR_LIMIT, CUMULUS_MAX_VOLUMES + 1, "1024 [cloud]");
}
END_TEST

START_TEST(a_huge_file_is_refused) {
    const size_t size = ((size_t)16 << 20U) + 1;
    char *text = memset(scratch(size + 1, 1), '\n', size);
    scenes_assert_refused(text, CUMULUS_ERROR_LIMIT, 0, "16 MiB");
}
END_TEST

START_TEST(utf_16_or_any_zero_byte_is_told_to_be_utf_8) {
    const char text[] = "\xFF\xFE[\0s\0u\0n\0]\0";
    const char *path = files_write("scene.ini", text, sizeof text - 1);
    cumulus_io_error error;
    cumulus_scene *scene = NULL;
    ck_assert_int_eq(cumulus_scene_load(world(), path, &scene, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "saved as UTF-8");
    path = files_write("ended.ini", "[sun]", sizeof "[sun]");
    ck_assert_int_eq(cumulus_scene_load(world(), path, &scene, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "zero byte");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("scene_document");
    Suite *suite = suite_create("scene text");
    TCase *group = runner_add_group(suite, "spellings");
    tcase_add_loop_test(group, a_scene_reads_the_same_however_it_is_typed, 0, COUNT(spellings));
    tcase_add_test(group, a_line_may_have_any_length);
    tcase_add_test(group, long_names_that_differ_only_at_the_end_are_distinct);
    tcase_add_loop_test(group, a_number_is_rounded_correctly, 0, COUNT(numbers));

    group = runner_add_group(suite, "mistakes");
    tcase_add_loop_test(group, a_mistake_is_named_with_its_line, 0, COUNT(mistakes));
    tcase_add_loop_test(group, what_takes_a_later_release_is_unsupported, 0, COUNT(unsupported));
    tcase_add_test(group, too_many_clouds_are_refused);
    tcase_add_test(group, a_huge_file_is_refused);
    tcase_add_test(group, utf_16_or_any_zero_byte_is_told_to_be_utf_8);
    return suite;
}
