#include "files.h"
#include "grids.h"
#include "nanovdb_writer.h"

#include "support/cleanup.h"
#include "support/runner.h"

#include <math.h>

/* On both sides of the origin, so under two of the root's children. */
static const nanovdb_cube voxels[] = {
    {{-3, -9, -1}, 1, 0.25F},
    {{-2, -9, -1}, 1, 0.61F},
    {{-3, -8, -1}, 1, 1.0F},
    {{10, 2, 4}, 1, 2.5F},
};

static nanovdb_recipe plain(void) {
    return (nanovdb_recipe){.cubes = voxels, .cube_count = COUNT(voxels)};
}

static const char *save(bytes content) {
    return files_write("cloud.nvdb", content.data, content.size);
}

static const char *make(nanovdb_recipe recipe) {
    return save(nanovdb_write(recipe).content);
}

static void assert_holds_the_voxels(const cumulus_grid *grid, double tolerance) {
    assert_cells(*grid, 14, 12, 6);
    for (int i = 0; i < COUNT(voxels); i++) {
        const int *index = voxels[i].corner;
        ck_assert_double_eq_tol(grid_value(grid, index[0] + 3, index[1] + 9, index[2] + 1),
                                voxels[i].value, tolerance);
    }
    ck_assert_double_eq_tol(grid_sum(grid), 4.36, 2.0 * tolerance);
}

/* A leaf's extremes are exact; a value between is within a step of 0.61 / (2^bits - 1). NanoVDB's
 * builder gives a variable-width grid a tolerance of at most 0.01 for fog and 0.1 for others. */
static const struct {
    nanovdb_type type;
    double tolerance;
} encodings[] = {
    {NANOVDB_FLOAT, 1e-7},        {NANOVDB_FP4, 0.61 / 15}, {NANOVDB_FP8, 0.61 / 255},
    {NANOVDB_FP16, 0.61 / 65535}, {NANOVDB_FPN, 0.01},
};

START_TEST(each_encoding_gives_each_voxel_its_value) {
    nanovdb_recipe recipe = plain();
    recipe.type = encodings[_i].type;
    const cumulus_grid grid = files_read_grid(make(recipe), NULL);
    ck_assert_uint_eq(grid.kind, CUMULUS_GRID_DENSITY);
    ck_assert_uint_eq(grid.format, CUMULUS_FORMAT_FLOAT32);
    assert_holds_the_voxels(&grid, encodings[_i].tolerance);
}
END_TEST

START_TEST(tiles_of_both_sizes_are_filled) {
    const nanovdb_cube cubes[] = {
        {{-128, 0, 0}, 128, 0.5F}, {{8, 16, -8}, 8, 2.0F}, {{0, 0, 0}, 1, 3.0F}};
    const nanovdb_file file = nanovdb_write((nanovdb_recipe){.cubes = cubes, .cube_count = 3});
    ck_assert_uint_eq(file.leaves, 1);

    const cumulus_grid grid = files_read_grid(save(file.content), NULL);
    assert_cells(grid, 144, 128, 136);
    ck_assert_double_eq(grid_sum(&grid), 0.5 * 128 * 128 * 128 + 2.0 * 8 * 8 * 8 + 3.0);
    ck_assert_float_eq(grid_value(&grid, 0, 0, 8), 0.5F);
    ck_assert_float_eq(grid_value(&grid, 127, 127, 135), 0.5F);
    ck_assert_float_eq(grid_value(&grid, 136, 16, 0), 2.0F);
    ck_assert_float_eq(grid_value(&grid, 143, 23, 7), 2.0F);
    ck_assert_float_eq(grid_value(&grid, 128, 0, 8), 3.0F);
}
END_TEST

static const struct {
    double elements[16];
    double shortest_edge;
} transforms[] = {
    {{2.5, 0, 0, 0, 0, 2.5, 0, 0, 0, 0, 2.5, 0, 0, 0, 0, 1}, 2.5},
    /* Z up, stretched, and far from the origin. */
    {{4, 0, 0, 0, 0, 0, -3, 0, 0, 2, 0, 0, 6e6, 1500.25, -70, 1}, 2.0},
    /* Sheared and mirrored. */
    {{3, 4, 0, 0, 1, 7, 2, 0, 0.5, -1, -9, 0, 11, 12, 13, 1}, 5.0},
};

START_TEST(a_cell_is_centred_where_the_files_transform_puts_its_index) {
    nanovdb_recipe recipe = plain();
    recipe.world_from_index = transforms[_i].elements;
    const cumulus_grid grid = files_read_grid(make(recipe), NULL);
    ck_assert_double_eq(grid.cell_size, transforms[_i].shortest_edge);
    for (int i = 0; i < COUNT(voxels); i++) {
        const int *index = voxels[i].corner;
        assert_same_point(grid_cell_centre(&grid, index[0] + 3, index[1] + 9, index[2] + 1),
                          matrix_apply(matrix_load(transforms[_i].elements),
                                       (vector){index[0], index[1], index[2]}),
                          1e-8);
    }
}
END_TEST

static const nanovdb_quirk harmless[] = {QUIRK_NO_STATED_BOX, QUIRK_LATER_MINOR_VERSION};

START_TEST(a_harmless_quirk_changes_nothing) {
    nanovdb_recipe recipe = plain();
    recipe.quirk = harmless[_i];
    const cumulus_grid grid = files_read_grid(make(recipe), NULL);
    assert_holds_the_voxels(&grid, 1e-7);
}
END_TEST

START_TEST(a_grid_with_no_active_voxel_is_one_empty_cell) {
    const cumulus_grid grid = files_read_grid(make((nanovdb_recipe){0}), NULL);
    assert_cells(grid, 1, 1, 1);
    ck_assert_double_eq(grid_sum(&grid), 0.0);
}
END_TEST

/* As nanovdb_convert writes several: one segment after another. */
static const char *make_after_temperature(const char *name) {
    const nanovdb_cube heat = {{0, 0, 0}, 1, 300.0F};
    const bytes first =
        nanovdb_write((nanovdb_recipe){.cubes = &heat, .cube_count = 1, .name = "temperature"})
            .content;
    nanovdb_recipe recipe = plain();
    recipe.name = name;
    return save(files_concatenate(first, nanovdb_write(recipe).content));
}

/* Older releases give a grid the magic number of a file, and newer ones its own. */
START_TEST(a_raw_buffer_of_one_grid_or_several_reads_as_a_file_does) {
    nanovdb_recipe recipe = plain();
    recipe.quirk = _i == 0 ? QUIRK_NONE : QUIRK_LATER_MINOR_VERSION;
    const bytes density = nanovdb_write(recipe).raw;
    cumulus_grid grid = files_read_grid(save(density), NULL);
    assert_holds_the_voxels(&grid, 1e-7);
    files_assert_grid_refused(save((bytes){density.data, density.size - 1}), NULL,
                              CUMULUS_ERROR_FILE, "truncated");

    recipe.name = "heat";
    recipe.cube_count = 1;
    const char *path = save(files_concatenate(nanovdb_write(recipe).raw, density));
    grid = files_read_grid(path, NULL);
    assert_holds_the_voxels(&grid, 1e-7);
    grid = files_read_grid(path, files_choose("heat"));
    ck_assert_double_eq(grid_sum(&grid), 0.25);
}
END_TEST

/* Its density rises evenly from 0 at the surface to 1 at the depth of its edge. */
START_TEST(the_builders_fog_sphere_has_its_density) {
    const cumulus_grid grid =
        files_read_grid(make((nanovdb_recipe){.quirk = QUIRK_FOG_SPHERE}), NULL);
    enum { SIDE = 2 * FOG_SPHERE_RADIUS + 1 };
    assert_cells(grid, SIDE, SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE % SIDE;
        const int z = i / SIDE / SIDE;
        const double depth = FOG_SPHERE_RADIUS - vector_length(grid_cell_centre(&grid, x, y, z));
        ck_assert_double_eq_tol(grid_value(&grid, x, y, z),
                                fmin(fmax(depth / FOG_SPHERE_EDGE, 0.0), 1.0), 1e-5);
    }
}
END_TEST

START_TEST(grids_of_one_name_are_all_read_unless_one_is_chosen) {
    const nanovdb_recipe first = {.cubes = voxels, .cube_count = 3, .name = "smoke"};
    const nanovdb_recipe second = {.cubes = &voxels[3], .cube_count = 1, .name = "smoke"};
    const char *path =
        save(files_concatenate(nanovdb_write(first).content, nanovdb_write(second).content));
    cumulus_grid grid = files_read_grid(path, NULL);
    assert_holds_the_voxels(&grid, 1e-7);
    grid = files_read_grid(path, files_choose("smoke[1]"));
    ck_assert_double_eq(grid_sum(&grid), 2.5);
}
END_TEST

START_TEST(of_several_grids_density_is_read) {
    const cumulus_grid grid = files_read_grid(make_after_temperature("Density"), NULL);
    assert_holds_the_voxels(&grid, 1e-7);
}
END_TEST

START_TEST(a_grid_is_chosen_by_name) {
    const cumulus_grid grid =
        files_read_grid(make_after_temperature("density"), files_choose("temperature"));
    ck_assert_double_eq(grid_sum(&grid), 300.0);
}
END_TEST

START_TEST(several_grids_with_no_density_are_listed) {
    files_assert_grid_refused(make_after_temperature("smoke"), NULL, CUMULUS_ERROR_INVALID_ARGUMENT,
                              "\"temperature\" \"smoke\"");
}
END_TEST

#if HAS_OPENVDB
START_TEST(a_compressed_file_reads_the_same_unless_it_is_damaged) {
    nanovdb_recipe recipe = plain();
    recipe.codec = (nanovdb_codec)_i;
    const bytes file = nanovdb_write(recipe).content;
    ck_assert_uint_lt(file.size, nanovdb_write(plain()).content.size / 10);
    const cumulus_grid grid = files_read_grid(save(file), NULL);
    assert_holds_the_voxels(&grid, 1e-7);

    files_assert_grid_refused(save((bytes){file.data, file.size - 1}), NULL, CUMULUS_ERROR_FILE,
                              "truncated");
    memset(file.data + file.size / 2, 0xFF, file.size / 2);
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "do not unpack");
    recipe.quirk = QUIRK_HUGE_GRID_SIZE;
    files_assert_grid_refused(make(recipe), NULL, CUMULUS_ERROR_FILE, "the grid's size");
}
END_TEST
#endif

START_TEST(a_lone_grid_may_have_any_name) {
    nanovdb_recipe recipe = plain();
    recipe.name = "a_name_that_goes_on_for_longer_than_any_message_about_it_would_care_to_show";
    const cumulus_grid grid = files_read_grid(make(recipe), NULL);
    assert_holds_the_voxels(&grid, 1e-7);
}
END_TEST

static const struct {
    nanovdb_quirk quirk;
    cumulus_result result;
    const char *cause;
} refusals[] = {
    {QUIRK_LATER_MAJOR_VERSION, CUMULUS_ERROR_UNSUPPORTED, "format version"},
#if HAS_OPENVDB
    {QUIRK_NOT_COMPRESSED_AS_SAID, CUMULUS_ERROR_FILE, "do not unpack"},
#else
    {QUIRK_NOT_COMPRESSED_AS_SAID, CUMULUS_ERROR_UNSUPPORTED, "compressed with Blosc"},
#endif
    {QUIRK_LEVEL_SET, CUMULUS_ERROR_UNSUPPORTED, "level set"},
    {QUIRK_BACKGROUND, CUMULUS_ERROR_UNSUPPORTED, "background"},
    {QUIRK_HUGE_FILE_SIZE, CUMULUS_ERROR_FILE, "truncated"},
    {QUIRK_HUGE_GRID_SIZE, CUMULUS_ERROR_FILE, "the grid's size"},
    {QUIRK_HUGE_NAME, CUMULUS_ERROR_FILE, "truncated"},
    {QUIRK_HUGE_ROOT, CUMULUS_ERROR_FILE, "outside the grid"},
    {QUIRK_ACTIVE_ROOT_TILE, CUMULUS_ERROR_LIMIT, "2044 a side"},
    {QUIRK_REPEATED_ROOT_KEY, CUMULUS_ERROR_FILE, "the same voxels"},
    {QUIRK_CHILD_PAST_THE_END, CUMULUS_ERROR_FILE, "outside the grid"},
    {QUIRK_CHILD_BEFORE_THE_START, CUMULUS_ERROR_FILE, "outside the grid"},
    {QUIRK_CHILD_MISALIGNED, CUMULUS_ERROR_FILE, "outside the grid"},
    {QUIRK_SHARED_CHILDREN, CUMULUS_ERROR_FILE, "more nodes"},
    {QUIRK_ALTERED_TRANSFORM, CUMULUS_ERROR_FILE, "checksum"},
    {QUIRK_FLAT_TRANSFORM, CUMULUS_ERROR_FILE, "singular"},
    {QUIRK_TINY_VOXELS, CUMULUS_ERROR_LIMIT, "voxel size"},
};

START_TEST(a_bad_file_is_refused_with_its_cause) {
    nanovdb_recipe recipe = plain();
    recipe.quirk = refusals[_i].quirk;
    files_assert_grid_refused(make(recipe), NULL, refusals[_i].result, refusals[_i].cause);
}
END_TEST

START_TEST(a_grid_of_integers_is_refused) {
    nanovdb_recipe recipe = plain();
    recipe.type = NANOVDB_INT32;
    files_assert_grid_refused(make(recipe), NULL, CUMULUS_ERROR_UNSUPPORTED, "int32");
}
END_TEST

static const struct {
    nanovdb_cube second;
    nanovdb_quirk quirk;
    cumulus_result result;
    const char *cause;
} bad_voxels[] = {
    {{{-5, 6, 7}, 1, -0.51F}, QUIRK_NONE, CUMULUS_ERROR_FILE, "(-5, 6, 7) is negative"},
    {{{1, -2, 3}, 1, INFINITY},
     QUIRK_NO_STATED_BOX,
     CUMULUS_ERROR_FILE,
     "(1, -2, 3) is not finite"},
    {{{2044, 0, 0}, 1, 1.0F}, QUIRK_NONE, CUMULUS_ERROR_LIMIT, "2045 x 1 x 1"},
    {{{999, 999, 999}, 1, 1.0F}, QUIRK_NONE, CUMULUS_ERROR_LIMIT, "1000 x 1000 x 1000"},
    {{{INT32_MIN, 0, INT32_MAX - 4096}, 1, 1.0F},
     QUIRK_NO_STATED_BOX,
     CUMULUS_ERROR_LIMIT,
     "2147483649 x 1 x 2147479552"},
};

START_TEST(a_voxel_that_no_volume_can_hold_is_named) {
    const nanovdb_cube cubes[] = {{{0, 0, 0}, 1, 1.0F}, bad_voxels[_i].second};
    const nanovdb_recipe recipe = {.cubes = cubes, .cube_count = 2, .quirk = bad_voxels[_i].quirk};
    files_assert_grid_refused(make(recipe), NULL, bad_voxels[_i].result, bad_voxels[_i].cause);
}
END_TEST

START_TEST(a_file_cut_anywhere_is_called_truncated) {
    files_assert_truncations_refused("cloud.nvdb", nanovdb_write(plain()).content);
}
END_TEST

START_TEST(another_kind_of_file_is_refused) {
    const char *path = files_write_text("cloud.nvdb", "<html><body>404 Not Found</body></html>");
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_FILE, "not a NanoVDB file");
}
END_TEST

/* The listing, the grid, the tree and the root are at the start, and the last leaf at the end. */
START_TEST(a_damaged_byte_gives_a_grid_or_a_message) {
    const nanovdb_recipe recipe = {.cubes = voxels,
                                   .cube_count = 2,
                                   .type = _i == 0 ? NANOVDB_FLOAT : NANOVDB_FPN,
                                   .quirk = _i == 0 ? QUIRK_LATER_MINOR_VERSION : QUIRK_NONE};
    const bytes file = nanovdb_write(recipe).content;
    int refused = 0;
    for (size_t i = 0; i < 1100 + 1200; i += 3) {
        refused +=
            files_is_damage_refused("cloud.nvdb", file, i < 1100 ? i : file.size - 1 - (i - 1100));
    }
    ck_assert_int_gt(refused, 0);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("nanovdb_reader");
    Suite *suite = suite_create("NanoVDB files");
    TCase *group = runner_add_group(suite, "reading");
    tcase_add_loop_test(group, each_encoding_gives_each_voxel_its_value, 0, COUNT(encodings));
    tcase_add_test(group, tiles_of_both_sizes_are_filled);
    tcase_add_loop_test(group, a_cell_is_centred_where_the_files_transform_puts_its_index, 0,
                        COUNT(transforms));
    tcase_add_loop_test(group, a_harmless_quirk_changes_nothing, 0, COUNT(harmless));
    tcase_add_test(group, a_grid_with_no_active_voxel_is_one_empty_cell);
    tcase_add_test(group, of_several_grids_density_is_read);
    tcase_add_test(group, a_grid_is_chosen_by_name);
    tcase_add_loop_test(group, a_raw_buffer_of_one_grid_or_several_reads_as_a_file_does, 0, 2);
    tcase_add_test(group, the_builders_fog_sphere_has_its_density);
    tcase_add_test(group, grids_of_one_name_are_all_read_unless_one_is_chosen);
#if HAS_OPENVDB
    tcase_add_loop_test(group, a_compressed_file_reads_the_same_unless_it_is_damaged, NANOVDB_ZIP,
                        NANOVDB_BLOSC + 1);
#endif
    tcase_add_test(group, a_lone_grid_may_have_any_name);

    group = runner_add_group(suite, "refusing");
    tcase_add_test(group, several_grids_with_no_density_are_listed);
    tcase_add_loop_test(group, a_bad_file_is_refused_with_its_cause, 0, COUNT(refusals));
    tcase_add_test(group, a_grid_of_integers_is_refused);
    tcase_add_loop_test(group, a_voxel_that_no_volume_can_hold_is_named, 0, COUNT(bad_voxels));
    tcase_add_test(group, a_file_cut_anywhere_is_called_truncated);
    tcase_add_test(group, another_kind_of_file_is_refused);
    tcase_add_loop_test(group, a_damaged_byte_gives_a_grid_or_a_message, 0, 2);
    return suite;
}
