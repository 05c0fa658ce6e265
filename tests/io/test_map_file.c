#include "files.h"

#include "support/runner.h"

#include <stb_image_write.h>

static const char *write_map(int channels) {
    const uint8_t texels[] = {10, 11, 12, 0, 20, 21, 22, 23, 30, 31, 32, 33};
    const char *path = files_reserve("map.png");
    ck_assert(stbi_write_png(path, 1, 3, channels, texels, 0));
    return path;
}

static const struct {
    const char *channel;
    uint8_t coverage[3];
} channels[] = {{NULL, {10, 20, 30}}, {"Blue", {12, 22, 32}}, {"alpha", {0, 23, 33}}};

START_TEST(a_map_is_one_channel_with_the_top_row_first) {
    cumulus_map_file *file = NULL;
    ck_assert_int_eq(cumulus_map_file_read(write_map(4), channels[_i].channel, &file, NULL),
                     CUMULUS_OK);
    cumulus_weather_map map;
    cumulus_weather_map_init(&map, sizeof map);
    ck_assert_int_eq(cumulus_map_file_get(file, &map, NULL), CUMULUS_OK);
    ck_assert(map.width == 1 && map.height == 3);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(map.coverage[i * map.stride], channels[_i].coverage[i]);
    }
    cumulus_map_file_destroy(file);
}
END_TEST

START_TEST(a_channel_that_is_not_there_is_named) {
    cumulus_map_file *file = NULL;
    cumulus_io_error error;
    ck_assert_int_eq(cumulus_map_file_read(write_map(3), "alpha", &file, &error),
                     CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "map.png: the image has no alpha");
    ck_assert_int_eq(cumulus_map_file_read(write_map(3), "grey", &file, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "\"grey\" is not one of");
    ck_assert_int_eq(cumulus_map_file_read(NULL, NULL, &file, NULL),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    ck_assert_ptr_null(file);
    ck_assert_int_eq(cumulus_map_file_get(NULL, NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

START_TEST(a_git_lfs_pointer_is_named) {
    cumulus_map_file *file = NULL;
    cumulus_io_error error;
    ck_assert_int_eq(
        cumulus_map_file_read(files_write_text("map.png", LFS_POINTER), NULL, &file, &error),
        CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "map.png: this is a Git LFS pointer");
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("map_file");
    Suite *suite = suite_create("weather map files");
    TCase *group = runner_add_group(suite, "maps");
    tcase_add_loop_test(group, a_map_is_one_channel_with_the_top_row_first, 0, COUNT(channels));
    tcase_add_test(group, a_channel_that_is_not_there_is_named);
    tcase_add_test(group, a_git_lfs_pointer_is_named);
    return suite;
}
