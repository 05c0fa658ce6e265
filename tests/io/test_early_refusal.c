/* Each reader refuses a huge claim, and each volume reader a truncated file, before it takes the
 * memory for it. The whole file runs out of memory, which proves that the allowance would show it.
 */
#include "allowance.h"
#include "images.h"
#include "openvdb_writer.h"

#include "support/cleanup.h"
#include "support/runner.h"

typedef cumulus_result (*reader)(const char *path, cumulus_io_error *error);

static cumulus_result read_grid_as(const char *path, const cumulus_grid_file_desc *desc,
                                   cumulus_io_error *error) {
    cumulus_grid_file *file = NULL;
    const cumulus_result result = cumulus_grid_file_read(path, desc, &file, error);
    cumulus_grid_file_destroy(file);
    return result;
}

static cumulus_result read_grid(const char *path, cumulus_io_error *error) {
    return read_grid_as(path, NULL, error);
}

enum { RAW_SIDE = 200 };

static cumulus_result read_raw(const char *path, cumulus_io_error *error) {
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->cells[0] = desc->cells[1] = desc->cells[2] = RAW_SIDE;
    return read_grid_as(path, desc, error);
}

static cumulus_result read_map(const char *path, cumulus_io_error *error) {
    cumulus_map_file *file = NULL;
    const cumulus_result result = cumulus_map_file_read(path, NULL, &file, error);
    cumulus_map_file_destroy(file);
    return result;
}

static void assert_refused(reader read, const char *name, bytes file, cumulus_result result,
                           const char *cause) {
    const char *path = files_write(name, file.data, file.size);
    cumulus_io_error error = {""};
    allowance_begin();
    const cumulus_result got = read(path, &error);
    allowance_end();
    ck_assert_msg(got == result, "at %zu bytes, result %d, not %d: %s", file.size, got, result,
                  error.message);
    assert_mentions(error.message, name);
    assert_mentions(error.message, cause);
}

static void assert_only_the_whole_takes_memory(reader read, const char *name, bytes whole,
                                               const char *cause) {
    for (size_t missing = 1; missing < whole.size; missing *= 3) {
        assert_refused(read, name, (bytes){whole.data, whole.size - missing}, CUMULUS_ERROR_FILE,
                       cause);
    }
    assert_refused(read, name, whole, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
    cumulus_io_error error = {""};
    ck_assert_msg(read(files_write(name, whole.data, whole.size), &error) == CUMULUS_OK, "%s",
                  error.message);
}

static const char *const IMAGE_NAMES[IMAGE_FORMAT_COUNT] = {"a.png", "a.jpg", "a.bmp", "a.tga",
                                                            "a.tga"};

START_TEST(an_image_that_memory_cannot_hold_is_told_from_a_damaged_one) {
    const bytes whole = image_write(_i, 1600, 800, 1);
    assert_refused(read_map, IMAGE_NAMES[_i], whole, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
    assert_refused(read_grid, IMAGE_NAMES[_i], whole, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
    ck_assert_int_eq(read_grid(files_write(IMAGE_NAMES[_i], whole.data, whole.size), NULL),
                     CUMULUS_OK);
}
END_TEST

/* Where each format keeps its width and height. */
static void claim_sides(image_format format, bytes file, uint16_t width, uint16_t height) {
    static const struct {
        size_t width_at;
        size_t height_at;
        bool is_big_endian;
    } PLACES[IMAGE_FORMAT_COUNT] = {
        {18, 22, true}, {7, 5, true}, {18, 22, false}, {12, 14, false}, {12, 14, false}};
    unsigned char *start = format == IMAGE_JPEG ? files_find(file, "\xFF\xC0") : file.data;
    const bool is_big_endian = PLACES[format].is_big_endian;
    start[PLACES[format].width_at + is_big_endian] = (unsigned char)width;
    start[PLACES[format].width_at + !is_big_endian] = width >> 8U;
    start[PLACES[format].height_at + is_big_endian] = (unsigned char)height;
    start[PLACES[format].height_at + !is_big_endian] = height >> 8U;
}

START_TEST(a_small_image_that_claims_to_be_large_takes_no_memory) {
    const bytes file = image_write(_i, 16, 8, 3);
    claim_sides(_i, file, 4000, 2000); /* within the limits */
    assert_refused(read_map, IMAGE_NAMES[_i], file, CUMULUS_ERROR_FILE, "cannot hold 4000 x 2000");
    assert_refused(read_grid, IMAGE_NAMES[_i], file, CUMULUS_ERROR_FILE, "cannot hold 4000 x 2000");
    claim_sides(_i, file, 65535, 65535);
    assert_refused(read_map, IMAGE_NAMES[_i], file, CUMULUS_ERROR_FILE,
                   _i == IMAGE_PNG ? "too large a size" : "65535 x 65535");
}
END_TEST

START_TEST(an_image_beyond_the_limits_takes_no_memory) {
    const bytes file = image_write(IMAGE_RUN_LENGTH_TGA, 8320, 160, 1);
    assert_refused(read_map, "a.tga", file, CUMULUS_ERROR_LIMIT, "8320 x 160");
    assert_refused(read_grid, "a.tga", image_write(IMAGE_TGA, 4090, 2045, 1), CUMULUS_ERROR_LIMIT,
                   "2045 x 2 x 2045");
}
END_TEST

START_TEST(a_truncated_raw_file_takes_no_memory) {
    const size_t size = (size_t)RAW_SIDE * RAW_SIDE * RAW_SIDE;
    assert_only_the_whole_takes_memory(read_raw, "a.u8", (bytes){scratch(size, 1), size},
                                       "200 x 200 x 200 cells take 8000000");
}
END_TEST

START_TEST(a_raw_grid_beyond_the_limits_takes_no_memory) {
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->cells[0] = desc->cells[1] = desc->cells[2] = CUMULUS_MAX_CELLS_SIDE;
    const char *path = files_write_text("a.u8", "small");
    allowance_begin();
    files_assert_grid_refused(path, desc, CUMULUS_ERROR_LIMIT, "2044 x 2044 x 2044");
}
END_TEST

#if HAS_NANOVDB || HAS_OPENVDB
/* Two voxels make a small file and a large grid. */
static const nanovdb_cube APART[] = {{{0, 0, 0}, 1, 1.0F}, {{199, 199, 199}, 1, 1.0F}};
static const nanovdb_cube TOO_FAR_APART[] = {{{0, 0, 0}, 1, 1.0F}, {{999, 999, 999}, 1, 1.0F}};
#endif

#if HAS_NANOVDB
START_TEST(a_truncated_or_huge_nanovdb_takes_no_memory) {
    nanovdb_recipe recipe = {.cubes = APART, .cube_count = 2, .codec = (nanovdb_codec)_i};
    assert_only_the_whole_takes_memory(read_grid, "a.nvdb", nanovdb_write(recipe).content,
                                       "truncated");
    recipe.cubes = TOO_FAR_APART;
    assert_refused(read_grid, "a.nvdb", nanovdb_write(recipe).content, CUMULUS_ERROR_LIMIT,
                   "1000 x 1000 x 1000");
    recipe.quirk = QUIRK_NO_STATED_BOX;
    assert_refused(read_grid, "a.nvdb", nanovdb_write(recipe).content, CUMULUS_ERROR_LIMIT,
                   "1000 x 1000 x 1000");
}
END_TEST

START_TEST(a_nanovdb_that_claims_more_bytes_than_it_has_takes_no_memory) {
    nanovdb_recipe recipe = {.cubes = APART, .cube_count = 2, .codec = (nanovdb_codec)_i};
    recipe.quirk = QUIRK_PADDED_FOR_A_LARGE_GRID;
    assert_refused(read_grid, "a.nvdb", nanovdb_write(recipe).content, CUMULUS_ERROR_FILE,
                   "corrupt");
    recipe.quirk = QUIRK_HUGE_FILE_SIZE;
    assert_refused(read_grid, "a.nvdb", nanovdb_write(recipe).content, CUMULUS_ERROR_FILE,
                   "truncated");
}
END_TEST
#endif

#if HAS_OPENVDB
START_TEST(a_truncated_or_huge_openvdb_takes_no_memory) {
    const unsigned compression = OPENVDB_BLOSC | OPENVDB_ACTIVE_ONLY;
    openvdb_grid grids[] = {{.name = "density", .cubes = APART, .cube_count = 2},
                            {.name = "unread", .cubes = APART, .cube_count = 2}};
    assert_only_the_whole_takes_memory(read_grid, "a.vdb", openvdb_write(grids, 2, compression, _i),
                                       "truncated");
    grids[0].cubes = TOO_FAR_APART;
    assert_refused(read_grid, "a.vdb", openvdb_write(grids, 1, compression, _i),
                   CUMULUS_ERROR_LIMIT, "1000 x 1000 x 1000");
}
END_TEST
#endif

Suite *test_suite(void) {
    allowance_prepare();
    files_use_folder("early_refusal");
    Suite *suite = suite_create("refusals before memory is taken");
    TCase *group = runner_add_group(suite, "images");
    tcase_add_loop_test(group, an_image_that_memory_cannot_hold_is_told_from_a_damaged_one, 0,
                        IMAGE_FORMAT_COUNT);

    tcase_add_loop_test(group, a_small_image_that_claims_to_be_large_takes_no_memory, 0,
                        IMAGE_FORMAT_COUNT);
    tcase_add_test(group, an_image_beyond_the_limits_takes_no_memory);

    group = runner_add_group(suite, "volumes");

    tcase_add_test(group, a_truncated_raw_file_takes_no_memory);
    tcase_add_test(group, a_raw_grid_beyond_the_limits_takes_no_memory);
#if HAS_NANOVDB
    const int codecs = HAS_OPENVDB ? 3 : 1;
    tcase_add_loop_test(group, a_truncated_or_huge_nanovdb_takes_no_memory, 0, codecs);
    tcase_add_loop_test(group, a_nanovdb_that_claims_more_bytes_than_it_has_takes_no_memory, 0,
                        codecs);
#endif
#if HAS_OPENVDB
    tcase_add_loop_test(group, a_truncated_or_huge_openvdb_takes_no_memory, 0, 2);
#endif
    return suite;
}
