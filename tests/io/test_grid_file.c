/* Raw files, and what all volume files share. */
#define _POSIX_C_SOURCE 200809L

#include "files.h"
#include "grids.h"

#include "support/runner.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

static cumulus_grid_file_desc raw_desc(uint32_t x, uint32_t y, uint32_t z) {
    cumulus_grid_file_desc desc;
    cumulus_grid_file_desc_init(&desc, sizeof desc);
    desc.cells[0] = x;
    desc.cells[1] = y;
    desc.cells[2] = z;
    return desc;
}

/* 2 x 3 x 4 cells, each holding its own position in the file. */
static const char *write_ramp(const char *name, float last) {
    float values[24];
    for (int i = 0; i < 23; i++) {
        values[i] = (float)i;
    }
    values[23] = last;
    return files_write(name, values, sizeof values);
}

START_TEST(a_raw_file_is_x_fastest_with_its_corner_at_the_origin) {
    cumulus_grid_file_desc desc = raw_desc(2, 3, 4);
    desc.cell_size = 5.0;
    const cumulus_grid grid = files_read_grid(write_ramp("Ramp.F32", 23.0F), &desc);
    assert_cells(grid, 2, 3, 4);
    ck_assert_float_eq(grid_value(&grid, 1, 0, 0), 1.0F);
    ck_assert_float_eq(grid_value(&grid, 0, 1, 0), 2.0F);
    ck_assert_float_eq(grid_value(&grid, 0, 0, 1), 6.0F);
    ck_assert_double_eq(grid_sum(&grid), 23.0 * 24.0 / 2.0);
    assert_same_point(grid_cell_centre(&grid, 1, 2, 3), ((vector){7.5, 12.5, 17.5}), 1e-12);
}
END_TEST

START_TEST(a_raw_file_is_little_endian_with_cells_of_8_metres) {
    const unsigned char one_and_a_half[] = {0x00, 0x00, 0xC0, 0x3F};
    const cumulus_grid_file_desc desc = raw_desc(1, 1, 1);
    const cumulus_grid grid = files_read_grid(files_write("one.f32", one_and_a_half, 4), &desc);
    ck_assert_float_eq(grid_value(&grid, 0, 0, 0), 1.5F);
    ck_assert_double_eq(grid.cell_size, 8.0);
}
END_TEST

static const struct {
    uint32_t cells[3];
    float last;
    double cell_size;
    cumulus_result result;
    const char *cause;
} bad_raw[] = {
    {{2, 3, 5}, 1.0F, 8.0, CUMULUS_ERROR_FILE, "has 96 bytes, but 2 x 3 x 5 cells take 120"},
    {{2, 3, 3}, 1.0F, 8.0, CUMULUS_ERROR_FILE, "has 96 bytes, but 2 x 3 x 3 cells take 72"},
    {{2, 0, 4}, 1.0F, 8.0, CUMULUS_ERROR_INVALID_ARGUMENT, "cells"},
    {{2, 3, 4}, 1.0F, 0.0, CUMULUS_ERROR_INVALID_ARGUMENT, "cell_size"},
    {{2, 3, 4}, 1.0F, NAN, CUMULUS_ERROR_INVALID_ARGUMENT, "cell_size"},
    {{2000, 2000, 2000}, 1.0F, 8.0, CUMULUS_ERROR_LIMIT, "268435456 in all"},
    {{UINT32_MAX, UINT32_MAX, UINT32_MAX}, 1.0F, 8.0, CUMULUS_ERROR_LIMIT, "2044 a side"},
    {{2, 3, 4}, NAN, 8.0, CUMULUS_ERROR_FILE, "(1, 2, 3) is not finite"},
    {{2, 3, 4}, -11.5F, 8.0, CUMULUS_ERROR_FILE, "(1, 2, 3) is negative by more than half"},
};

START_TEST(a_bad_raw_file_is_refused_with_its_cause) {
    const uint32_t *cells = bad_raw[_i].cells;
    cumulus_grid_file_desc desc = raw_desc(cells[0], cells[1], cells[2]);
    desc.cell_size = bad_raw[_i].cell_size;
    files_assert_grid_refused(write_ramp("ramp.f32", bad_raw[_i].last), &desc, bad_raw[_i].result,
                              bad_raw[_i].cause);
}
END_TEST

static const struct {
    const char *name;
    size_t size;
    float first, second;
} raw_types[] = {
    {"two.u8", 2, 0.0F, 0.2F},
    {"two.raw", 2, 0.0F, 0.2F},
    {"two.u16", 4, 0x3300 / 65535.0F, 0x3FC0 / 65535.0F},
    {"two.RAW", 4, 0x3300 / 65535.0F, 0x3FC0 / 65535.0F},
    {"two.raw", 8, 0x1.8066p0F, 2.0F},
};

START_TEST(raw_whole_numbers_are_shares_of_their_greatest) {
    const unsigned char content[] = {0x00, 0x33, 0xC0, 0x3F, 0x00, 0x00, 0x00, 0x40};
    const cumulus_grid_file_desc desc = raw_desc(1, 2, 1);
    const cumulus_grid grid =
        files_read_grid(files_write(raw_types[_i].name, content, raw_types[_i].size), &desc);
    ck_assert_float_eq(grid_value(&grid, 0, 0, 0), raw_types[_i].first);
    ck_assert_float_eq(grid_value(&grid, 0, 1, 0), raw_types[_i].second);
}
END_TEST

START_TEST(a_size_that_fits_no_type_is_named) {
    const cumulus_grid_file_desc desc = raw_desc(2, 4, 4);
    files_assert_grid_refused(write_ramp("ramp.raw", 1.0F), &desc, CUMULUS_ERROR_FILE,
                              "take 32 times 1, 2 or 4");
    files_assert_grid_refused(write_ramp("ramp.u16", 1.0F), &desc, CUMULUS_ERROR_FILE, "take 64");
}
END_TEST

/* The most that a quadratic filter can leave, from densities of 0 to 22. */
START_TEST(a_density_that_resampling_left_below_zero_is_zero) {
    const float undershoot = -22.0F * (1.25F * 1.25F * 1.25F - 1.0F) / 2.0F;
    const cumulus_grid_file_desc desc = raw_desc(2, 3, 4);
    const cumulus_grid grid = files_read_grid(write_ramp("ramp.f32", undershoot), &desc);
    ck_assert_float_eq(grid_value(&grid, 1, 2, 3), 0.0F);
}
END_TEST

static const struct {
    const char *name;
    const char *cause;
} other_formats[] = {
    {"bunny.obj", "a model is read as a mesh"},
    {"cloud", "one of .vdb .nvdb"},
#if !HAS_NANOVDB
    {"cloud.nvdb", "reads no NanoVDB files"},
#endif
#if !HAS_OPENVDB
    {"cloud.vdb", "reads no OpenVDB files"},
#endif
};

START_TEST(another_format_is_named) {
    files_assert_grid_refused(write_ramp(other_formats[_i].name, 1.0F), NULL,
                              CUMULUS_ERROR_UNSUPPORTED, other_formats[_i].cause);
}
END_TEST

START_TEST(a_missing_file_or_a_folder_is_named) {
    const char *folder = files_make_folder("folder.nvdb");
    files_assert_grid_refused(files_join(folder, "missing.nvdb"), NULL, CUMULUS_ERROR_FILE,
                              "cannot open");
    files_assert_grid_refused(folder, NULL, CUMULUS_ERROR_FILE, "cannot read");
}
END_TEST

static const char *const pointer_names[] = {"a.vdb", "a.nvdb", "a.png", "a.jpg", "a.tga", "a.u8"};

START_TEST(a_git_lfs_pointer_is_named_even_if_it_has_the_right_size) {
    const cumulus_grid_file_desc desc = raw_desc(sizeof LFS_POINTER - 1, 1, 1);
    files_assert_grid_refused(files_write_text(pointer_names[_i], LFS_POINTER), &desc,
                              CUMULUS_ERROR_FILE, "Git LFS pointer");
}
END_TEST

START_TEST(a_pipe_is_refused_and_not_waited_for) {
    const char *path = files_reserve("pipe.nvdb");
    remove(path);
    ck_assert_int_eq(mkfifo(path, 0600), 0);
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_FILE, "it is a pipe");
}
END_TEST

START_TEST(a_long_path_leaves_room_for_the_cause) {
    char path[3000];
    memset(path, 'a', sizeof path);
    memcpy(path + sizeof path - sizeof "z.exr", "z.exr", sizeof "z.exr");
    cumulus_io_error error;
    cumulus_grid_file *file = NULL;
    ck_assert_int_eq(cumulus_grid_file_read(path, NULL, &file, &error), CUMULUS_ERROR_UNSUPPORTED);
    assert_mentions(error.message, "az.exr: ");
    assert_mentions(error.message, "read as a mesh");
}
END_TEST

START_TEST(a_null_or_uninitialised_argument_is_named) {
    const char *path = write_ramp("ramp.f32", 1.0F);
    cumulus_io_error error;
    cumulus_grid_file *file = NULL;
    ck_assert_int_eq(cumulus_grid_file_read(NULL, NULL, &file, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "path is NULL");
    ck_assert_int_eq(cumulus_grid_file_read(path, NULL, NULL, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "file is NULL");
    const cumulus_grid_file_desc zeroed = {0};
    ck_assert_int_eq(cumulus_grid_file_read(path, &zeroed, &file, &error),
                     CUMULUS_ERROR_INVALID_ARGUMENT);
    assert_mentions(error.message, "cumulus_grid_file_desc_init");
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    ck_assert_int_eq(cumulus_grid_file_get(NULL, &grid, &error), CUMULUS_ERROR_NULL_HANDLE);
    assert_mentions(error.message, "file is NULL");
}
END_TEST

START_TEST(a_later_releases_desc_works_until_it_sets_a_new_field) {
    struct {
        cumulus_grid_file_desc desc;
        uint64_t new_field;
    } later;
    memset(&later, 0xFF, sizeof later);
    cumulus_grid_file_desc_init(&later.desc, sizeof later);
    memcpy(later.desc.cells, (uint32_t[]){2, 3, 4}, sizeof later.desc.cells);
    const char *path = write_ramp("ramp.f32", 1.0F);
    ck_assert_uint_eq(files_read_grid(path, &later.desc).cells[2], 4);

    later.new_field = 1;
    cumulus_grid_file *file = NULL;
    ck_assert_int_eq(cumulus_grid_file_read(path, &later.desc, &file, NULL),
                     CUMULUS_ERROR_UNSUPPORTED);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("grid_file");
    Suite *suite = suite_create("volume files");
    TCase *group = runner_add_group(suite, "raw");
    tcase_add_test(group, a_raw_file_is_x_fastest_with_its_corner_at_the_origin);
    tcase_add_test(group, a_raw_file_is_little_endian_with_cells_of_8_metres);
    tcase_add_loop_test(group, a_bad_raw_file_is_refused_with_its_cause, 0, COUNT(bad_raw));
    tcase_add_loop_test(group, raw_whole_numbers_are_shares_of_their_greatest, 0, COUNT(raw_types));
    tcase_add_test(group, a_size_that_fits_no_type_is_named);
    tcase_add_test(group, a_density_that_resampling_left_below_zero_is_zero);

    group = runner_add_group(suite, "calls");
    tcase_add_loop_test(group, another_format_is_named, 0, COUNT(other_formats));
    tcase_add_test(group, a_missing_file_or_a_folder_is_named);
    tcase_add_loop_test(group, a_git_lfs_pointer_is_named_even_if_it_has_the_right_size, 0,
                        COUNT(pointer_names));
    tcase_add_test(group, a_pipe_is_refused_and_not_waited_for);
    tcase_add_test(group, a_long_path_leaves_room_for_the_cause);
    tcase_add_test(group, a_null_or_uninitialised_argument_is_named);
    tcase_add_test(group, a_later_releases_desc_works_until_it_sets_a_new_field);
    return suite;
}
