#include "grids.h"
#include "openvdb_writer.h"
#include "scenes.h"

#include "support/cleanup.h"
#include "support/runner.h"
#include "support/view.h"

#include <math.h>

enum { USUAL = OPENVDB_BLOSC | OPENVDB_ACTIVE_ONLY };

/* Voxels, tiles of both sizes and an inactive voxel, under two of the root's children. Half floats
 * hold each value exactly. */
static const nanovdb_cube cubes[] = {
    {{-128, 0, 0}, 128, 0.5F}, {{8, 16, 8}, 8, 2.0F}, {{1, 2, 3}, 1, 37.0F},
    {{1, 2, 4}, 1, 0.125F},    {{1, 3, 3}, -1, 9.0F},
};
static const nanovdb_cube speck = {{-3, 5, -7}, 1, 0.25F};

static openvdb_grid lone(const char *name, const nanovdb_cube *cube) {
    return (openvdb_grid){.name = name, .cubes = cube, .cube_count = 1};
}

static const char *save(bytes content) {
    return files_write("cloud.vdb", content.data, content.size);
}

static const char *make(const openvdb_grid *grids, int count) {
    return save(openvdb_write(grids, count, USUAL, false));
}

static const struct {
    openvdb_type type;
    unsigned compression;
} encodings[] = {
    {OPENVDB_FLOATS, 0},           {OPENVDB_FLOATS, OPENVDB_ACTIVE_ONLY},
    {OPENVDB_FLOATS, OPENVDB_ZIP}, {OPENVDB_FLOATS, OPENVDB_BLOSC},
    {OPENVDB_FLOATS, USUAL},       {OPENVDB_HALVES, OPENVDB_ZIP | OPENVDB_ACTIVE_ONLY},
    {OPENVDB_HALVES, USUAL},       {OPENVDB_DOUBLES, USUAL},
};

START_TEST(each_encoding_gives_each_voxel_and_tile_its_value) {
    const openvdb_grid written = {"density", cubes, COUNT(cubes), encodings[_i].type, 0.0F, NULL};
    const cumulus_grid grid =
        files_read_grid(save(openvdb_write(&written, 1, encodings[_i].compression, false)), NULL);
    ck_assert_uint_eq(grid.kind, CUMULUS_GRID_DENSITY);
    assert_cells(grid, 144, 128, 128);
    ck_assert_double_eq(grid_sum(&grid), 0.5 * 128 * 128 * 128 + 2.0 * 8 * 8 * 8 + 37.125);
    ck_assert_float_eq(grid_value(&grid, 127, 127, 127), 0.5F);
    ck_assert_float_eq(grid_value(&grid, 143, 23, 15), 2.0F);
    ck_assert_float_eq(grid_value(&grid, 129, 2, 3), 37.0F);
    ck_assert_float_eq(grid_value(&grid, 129, 2, 4), 0.125F);
}
END_TEST

/* One for each kind of map. */
static const double transforms[][16] = {
    {2.5, 0, 0, 0, 0, 2.5, 0, 0, 0, 0, 2.5, 0, 0, 0, 0, 1},
    {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 0, 0, 0, 1},
    {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 7, 8, 9, 1},
    {2, 0, 0, 0, 0, -3, 0, 0, 0, 0, 4, 0, 6e6, 8, 9, 1},
    {3, 4, 0, 0, 1, 7, 2, 0, 0.5, -1, -9, 0, 11, 12, 13, 1},
};

START_TEST(a_cell_is_centred_where_the_files_transform_puts_its_index) {
    openvdb_grid written = lone("", &speck);
    written.world_from_index = transforms[_i];
    const cumulus_grid grid = files_read_grid(make(&written, 1), NULL);
    assert_same_point(grid_cell_centre(&grid, 0, 0, 0),
                      matrix_apply(matrix_load(transforms[_i]), (vector){-3, 5, -7}), 1e-8);
}
END_TEST

static double sum_of(const char *path, const char *name) {
    const cumulus_grid grid = files_read_grid(path, files_choose(name));
    return grid_sum(&grid);
}

START_TEST(a_grid_is_chosen_by_name_in_a_file_or_a_stream) {
    const openvdb_grid grids[] = {
        lone("heat", &cubes[2]),
        {.name = "copy", .type = OPENVDB_INSTANCE},
        lone("Density", &speck),
        lone("heat", &cubes[3]),
        {.name = "vel", .type = OPENVDB_VECTORS},
    };
    const char *path = save(openvdb_write(grids, COUNT(grids), USUAL, _i));
    ck_assert_double_eq(sum_of(path, NULL), 0.25);
    ck_assert_double_eq(sum_of(path, "HEAT"), 37.0);
    ck_assert_double_eq(sum_of(path, "copy"), 37.0);
    ck_assert_double_eq(sum_of(path, "heat[1]"), 0.125);
    files_assert_grid_refused(path, files_choose("smoke"), CUMULUS_ERROR_INVALID_ARGUMENT,
                              "no grid is named \"smoke\"; set grid to one of \"heat\" \"copy\" "
                              "\"Density\" \"heat[1]\" \"vel\"");
    files_assert_grid_refused(path, files_choose("vel"), CUMULUS_ERROR_UNSUPPORTED,
                              "holds vec3s values");
}
END_TEST

START_TEST(the_only_grid_of_numbers_needs_no_name) {
    const openvdb_grid grids[] = {{.name = "vel", .type = OPENVDB_VECTORS}, lone("smoke", &speck)};
    ck_assert_double_eq(sum_of(make(grids, 2), NULL), 0.25);
}
END_TEST

START_TEST(a_stream_is_searched_past_vectors_and_a_frustum) {
    const openvdb_grid grids[] = {{.name = "vel", .type = OPENVDB_VECTORS},
                                  {.name = "cone", .type = OPENVDB_FRUSTUM},
                                  lone("density", &speck)};
    ck_assert_double_eq(sum_of(save(openvdb_write(grids, COUNT(grids), USUAL, true)), NULL), 0.25);
}
END_TEST

START_TEST(a_stream_that_hides_its_density_does_not_give_another_grid_for_it) {
    const openvdb_grid grids[] = {
        lone("heat", &cubes[2]), {.name = "dust", .type = OPENVDB_POINTS}, lone("density", &speck)};
    const char *path = save(openvdb_write(grids, COUNT(grids), USUAL, true));
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_INVALID_ARGUMENT,
                              "before \"dust\", past which a file that was written as a stream");
    ck_assert_double_eq(sum_of(path, "heat"), 37.0);
}
END_TEST

START_TEST(grids_of_one_name_add_up_unless_one_is_chosen_or_their_transforms_differ) {
    const nanovdb_cube parts[] = {
        {{0, 0, 0}, 8, 0.5F}, {{6, 0, 0}, 4, 2.0F}, {{20, 0, 0}, 1, 7.0F}};
    openvdb_grid grids[] = {lone("density", &parts[0]), lone("heat", &speck),
                            lone("density", &parts[1]), lone("density", &parts[2])};
    const char *path = save(openvdb_write(grids, COUNT(grids), USUAL, _i));
    const cumulus_grid grid = files_read_grid(path, NULL);
    assert_cells(grid, 21, 8, 8);
    ck_assert_double_eq(grid_sum(&grid), 256.0 + 128.0 + 7.0);
    ck_assert_float_eq(grid_value(&grid, 7, 0, 0), 2.5F);
    ck_assert_double_eq(sum_of(path, "density"), 256.0);
    ck_assert_double_eq(sum_of(path, "density[2]"), 7.0);

    grids[3].world_from_index = transforms[0];
    path = save(openvdb_write(grids, COUNT(grids), USUAL, _i));
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_INVALID_ARGUMENT,
                              "one of \"density\" \"density[1]\" \"density[2]\"");
    ck_assert_double_eq(sum_of(path, "density[2]"), 7.0);
}
END_TEST

START_TEST(a_nubis_field_may_come_in_parts) {
    const nanovdb_cube left = {{0, 0, 0}, 1, 0.25F};
    const nanovdb_cube right = {{1, 0, 0}, 1, 0.75F};
    const openvdb_grid grids[] = {lone("dimensional_profile", &left), lone("detail_type", &left),
                                  lone("dimensional_profile", &right), lone("detail_type", &right)};
    const char *path = make(grids, COUNT(grids));
    cumulus_grid grid = files_read_grid(path, NULL);
    ck_assert_double_eq(grid_sum(&grid), 1.0);
    ck_assert_float_eq(grid_channel(&grid, grid.detail_type, 0, 0, 0), 0.25F);
    ck_assert_float_eq(grid_channel(&grid, grid.detail_type, 1, 0, 0), 0.75F);
    grid = files_read_grid(path, files_choose("dimensional_profile[1]"));
    ck_assert_float_eq(grid_channel(&grid, grid.detail_type, 0, 0, 0), 0.75F);
}
END_TEST

START_TEST(a_fog_volume_is_empty_where_it_is_inactive_whatever_its_background) {
    const openvdb_grid written = {"density", &cubes[1], 2, OPENVDB_FOG, 3.0F, NULL};
    ck_assert_double_eq(sum_of(make(&written, 1), NULL), 2.0 * 8 * 8 * 8 + 37.0);
}
END_TEST

START_TEST(a_nubis_field_is_its_three_grids_in_the_profiles_box) {
    const nanovdb_cube profile = {{-1, -1, -1}, 2, 0.75F};
    const nanovdb_cube type = {{0, 0, 0}, 4096, 0.5F};
    const nanovdb_cube scale = {{-1, 0, -1}, 1, 1.5F};
    openvdb_grid grids[] = {lone("density_scale", &scale), lone("detail_type", &type),
                            lone("dimensional_profile", &profile)};
    grids[0].background = 0.125F;
    cumulus_grid grid = files_read_grid(make(grids, 3), NULL);
    ck_assert_uint_eq(grid.kind, CUMULUS_GRID_NUBIS);
    assert_cells(grid, 2, 2, 2);
    ck_assert_double_eq(grid_sum(&grid), 6.0);
    ck_assert_float_eq(grid_channel(&grid, grid.detail_type, 1, 1, 1), 0.5F);
    ck_assert_float_eq(grid_channel(&grid, grid.detail_type, 0, 1, 1), 0.0F);
    ck_assert_float_eq(grid_channel(&grid, grid.density_scale, 0, 1, 0), 1.0F);
    ck_assert_float_eq(grid_channel(&grid, grid.density_scale, 1, 1, 0), 0.125F);

    grid = files_read_grid(make(&grids[2], 1), NULL);
    ck_assert(grid.kind == CUMULUS_GRID_NUBIS && !grid.detail_type && !grid.density_scale);
    grids[1].world_from_index = transforms[0];
    files_assert_grid_refused(make(grids, 3), NULL, CUMULUS_ERROR_UNSUPPORTED,
                              "\"detail_type\" has another transform");
}
END_TEST

#if HAS_NANOVDB
START_TEST(a_scene_shows_it_as_it_does_the_same_nanovdb) {
    const nanovdb_cube steps[] = {{{-16, -8, 0}, 8, 0.5F}, {{-5, 1, -3}, 9, 1.5F}};
    const double transform[16] = {8, 2, 0, 0, 0, 9, 0, 0, 0, 1, 7, 0, 30, -20, 0, 1};
    const openvdb_grid grids[] = {lone("density", &speck),
                                  {"fog", steps, 2, OPENVDB_HALVES, 0.0F, transform}};
    make(grids, 2);
    const bytes other =
        nanovdb_write(
            (nanovdb_recipe){.cubes = steps, .cube_count = 2, .world_from_index = transform})
            .content;
    files_write("cloud.nvdb", other.data, other.size);

    view *camera = view_create(24, 24, CUMULUS_QUALITY_REFERENCE);
    cumulus_scene *scene = scenes_load_text("[sun]\n[cloud]\nfile = cloud.nvdb\ndetail = 0\n");
    const picture wanted = view_settle(camera);
    cleanup_now(scene);
    scenes_load_text("[sun]\n[cloud]\nfile = cloud.vdb\ngrid = fog\ndetail = 0\n");
    assert_alike(view_settle(camera), wanted, ROUNDING);
}
END_TEST
#endif

static const struct {
    openvdb_type type;
    float background;
    nanovdb_cube cube;
    cumulus_result result;
    const char *cause;
} refusals[] = {
    {OPENVDB_LEVEL_SET, 3.0F, {{0}, 1, -1.0F}, CUMULUS_ERROR_UNSUPPORTED, "\"fog\" is a level set"},
    {OPENVDB_FRUSTUM, 0.0F, {{0}, 1, 1.0F}, CUMULUS_ERROR_UNSUPPORTED, "NonlinearFrustumMap"},
    {OPENVDB_FLOATS, 1.0F, {{0}, 1, 2.0F}, CUMULUS_ERROR_UNSUPPORTED, "background"},
    {OPENVDB_FLOATS, 0.0F, {{0}, 4096, 1.0F}, CUMULUS_ERROR_LIMIT, "4096 x 4096 x 4096"},
    {OPENVDB_FLOATS, 0.0F, {{-4, 5, 6}, 1, NAN}, CUMULUS_ERROR_FILE, "(-4, 5, 6) is not finite"},
};

START_TEST(a_grid_that_is_no_cloud_is_refused_with_its_cause) {
    openvdb_grid written = lone("fog", &refusals[_i].cube);
    written.type = refusals[_i].type;
    written.background = refusals[_i].background;
    files_assert_grid_refused(make(&written, 1), NULL, refusals[_i].result, refusals[_i].cause);
}
END_TEST

static unsigned char *after_text(bytes file, const char *text) {
    return files_find(file, text) + strlen(text);
}

START_TEST(a_header_that_claims_too_much_is_refused) {
    const openvdb_grid written = lone("density", &speck);
    const bytes file = openvdb_write(&written, 1, USUAL, false);
    const size_t type_and_size = sizeof(uint32_t) + strlen("vec3i") + sizeof(uint32_t);
    memcpy(after_text(file, "file_bbox_max") + type_and_size, &(int32_t){99996}, sizeof(int32_t));
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_LIMIT, "100000 x 1 x 1");
    memset(after_text(file, "density"), 0xFF, sizeof(uint32_t)); /* the length of its type */
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "should hold 4294967295");
    file.data[sizeof(uint64_t)] = 226;
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_UNSUPPORTED, "format version 226");
    files_assert_grid_refused(files_write_text("cloud.vdb", "<html>404 Not Found</html>"), NULL,
                              CUMULUS_ERROR_FILE, "not an OpenVDB file");
}
END_TEST

START_TEST(nodes_that_overlap_are_refused) {
    /* The corners of the root's two children differ only in X, which reads as text for one. */
    enum { FAR = 0x41424000 };
    const nanovdb_cube apart[] = {{{0, 0, 0}, 1, 1.0F}, {{FAR, 0, 0}, -1, 1.0F}};
    const openvdb_grid written = {.name = "density", .cubes = apart, .cube_count = 2};
    const bytes file = openvdb_write(&written, 1, 0, false);
    unsigned char *corner = files_find(file, "@BA") - 1;
    memcpy(corner, &(int32_t){8}, sizeof(int32_t));
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "a multiple of its size");
    memcpy(corner, &(int32_t){0}, sizeof(int32_t));
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "cover the same voxels");
}
END_TEST

/* The leaf's values are the file's last block, after their 64-bit size. */
START_TEST(a_compressed_block_of_a_false_size_is_refused) {
    const openvdb_grid written = lone("density", &(nanovdb_cube){{0, 0, 0}, 7, 0.5F});
    const bytes file = openvdb_write(&written, 1, USUAL, false);
    int64_t size = 1;
    while (memcmp(file.data + file.size - size - sizeof size, &size, sizeof size) != 0) {
        size++;
    }
    unsigned char *stated = file.data + file.size - size - sizeof size;
    memcpy(stated, &(int64_t){size - 4}, sizeof size);
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "wrong size");
    memcpy(stated, &(int64_t){INT64_MAX / 2}, sizeof size);
    files_assert_grid_refused(save(file), NULL, CUMULUS_ERROR_FILE, "should hold");
}
END_TEST

START_TEST(a_file_or_a_stream_cut_anywhere_is_called_truncated) {
    const openvdb_grid written = lone("density", &speck);
    files_assert_truncations_refused("cloud.vdb", openvdb_write(&written, 1, USUAL, _i));
}
END_TEST

/* The headers are at the start, and the packed leaf at the end. */
START_TEST(a_damaged_byte_gives_a_grid_or_a_message) {
    const openvdb_grid written = lone("density", &(nanovdb_cube){{0, 0, 0}, 7, 0.5F});
    const bytes file = openvdb_write(&written, 1, _i == 0 ? USUAL : OPENVDB_ZIP, false);
    int refused = 0;
    for (size_t i = 0; i < 800 + 200; i++) {
        refused +=
            files_is_damage_refused("cloud.vdb", file, i < 800 ? i : file.size - 1 - (i - 800));
    }
    ck_assert_int_gt(refused, 0);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("openvdb_reader");
    Suite *suite = suite_create("OpenVDB files");
    TCase *group = runner_add_group(suite, "reading");
    tcase_add_loop_test(group, each_encoding_gives_each_voxel_and_tile_its_value, 0,
                        COUNT(encodings));
    tcase_add_loop_test(group, a_cell_is_centred_where_the_files_transform_puts_its_index, 0,
                        COUNT(transforms));
    tcase_add_loop_test(group, a_grid_is_chosen_by_name_in_a_file_or_a_stream, 0, 2);
    tcase_add_test(group, the_only_grid_of_numbers_needs_no_name);
    tcase_add_loop_test(
        group, grids_of_one_name_add_up_unless_one_is_chosen_or_their_transforms_differ, 0, 2);
    tcase_add_test(group, a_nubis_field_may_come_in_parts);
    tcase_add_test(group, a_fog_volume_is_empty_where_it_is_inactive_whatever_its_background);
    tcase_add_test(group, a_stream_is_searched_past_vectors_and_a_frustum);
    tcase_add_test(group, a_stream_that_hides_its_density_does_not_give_another_grid_for_it);
    tcase_add_test(group, a_nubis_field_is_its_three_grids_in_the_profiles_box);
#if HAS_NANOVDB
    tcase_add_test(group, a_scene_shows_it_as_it_does_the_same_nanovdb);
#endif

    group = runner_add_group(suite, "refusing");
    tcase_add_loop_test(group, a_grid_that_is_no_cloud_is_refused_with_its_cause, 0,
                        COUNT(refusals));
    tcase_add_test(group, a_header_that_claims_too_much_is_refused);
    tcase_add_test(group, nodes_that_overlap_are_refused);
    tcase_add_test(group, a_compressed_block_of_a_false_size_is_refused);
    tcase_add_loop_test(group, a_file_or_a_stream_cut_anywhere_is_called_truncated, 0, 2);
    tcase_add_loop_test(group, a_damaged_byte_gives_a_grid_or_a_message, 0, 2);
    return suite;
}
