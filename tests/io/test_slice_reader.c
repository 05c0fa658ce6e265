/* Volumes in images. */
#include "grids.h"
#include "images.h"
#include "scenes.h"

#include "support/runner.h"
#include "support/view.h"

#include <stb_image_write.h>

#include <stdio.h>
#include <unistd.h>

enum { WIDTH = 3, HEIGHT = 2, SLICES = 12 };

static uint8_t code(int column, int slice, int row) {
    return (uint8_t)(1 + column + 4 * row + 10 * slice);
}

/* TGAs are run-length encoded, and have their bottom row first. */
static const char *write_image(const char *name, int width, int height, int channels,
                               const void *texels) {
    const char *path = files_reserve(name);
    ck_assert(strstr(name, ".tga") ? stbi_write_tga(path, width, height, channels, texels)
                                   : stbi_write_png(path, width, height, channels, texels, 0));
    return path;
}

/* Returns the path of the last. In colour, green and blue are 50 and 100 more, and alpha is 0. */
static const char *write_numbered(const char *prefix, int digits, const char *suffix, int first,
                                  int channels) {
    const char *path = NULL;
    for (int slice = 0; slice < SLICES; slice++) {
        uint8_t texels[HEIGHT * WIDTH * 4];
        for (int i = 0; i < HEIGHT * WIDTH * channels; i++) {
            const int channel = i % channels;
            const int red = code(i / channels % WIDTH, slice, i / channels / WIDTH);
            texels[i] = (uint8_t)(channel == 3 ? 0 : red + 50 * channel);
        }
        char name[64];
        snprintf(name, sizeof name, "%s%0*d%s", prefix, digits, first + slice, suffix);
        path = write_image(name, WIDTH, HEIGHT, channels, texels);
    }
    return path;
}

static void assert_holds_codes(const cumulus_grid *grid, const void *channel, int more) {
    assert_cells(*grid, WIDTH, SLICES, HEIGHT);
    for (int i = 0; i < WIDTH * SLICES * HEIGHT; i++) {
        const int x = i % WIDTH;
        const int y = i / WIDTH % SLICES;
        const int z = i / WIDTH / SLICES;
        ck_assert_float_eq(grid_channel(grid, channel, x, y, z),
                           (float)(code(x, y, z) + more) / 255.0F);
    }
}

static const struct {
    const char *prefix;
    int digits;
    const char *suffix;
    int first;
    const char *grid;
} fields[] = {
    {"modeling_data.", 3, ".tga", 1, NULL},
    {"modeling_data(", 1, ").tga", 0, NULL},
    {"storm2_", 1, ".png", 995, "Nubis"},
};

START_TEST(a_nubis_field_is_three_channels_in_the_order_of_their_numbers) {
    write_numbered("field_data.", 3, ".tga", 1, 1);
    const char *path = write_numbered(fields[_i].prefix, fields[_i].digits, fields[_i].suffix,
                                      fields[_i].first, 4);
    const cumulus_grid grid = files_read_grid(path, files_choose(fields[_i].grid));
    ck_assert_uint_eq(grid.kind, CUMULUS_GRID_NUBIS);
    assert_holds_codes(&grid, grid.values, 0);
    assert_holds_codes(&grid, grid.detail_type, 50);
    assert_holds_codes(&grid, grid.density_scale, 100);
    assert_same_point(grid_cell_centre(&grid, 2, 11, 1), ((vector){20, 92, 12}), 1e-12);
}
END_TEST

START_TEST(grey_is_density_and_of_colours_one_must_be_named) {
    cumulus_grid grid = files_read_grid(write_numbered("grey", 1, ".png", 0, 1), NULL);
    ck_assert_uint_eq(grid.kind, CUMULUS_GRID_DENSITY);
    assert_holds_codes(&grid, grid.values, 0);

    const char *path = write_numbered("colour", 2, ".png", 0, 3);
    grid = files_read_grid(path, files_choose("green"));
    assert_holds_codes(&grid, grid.values, 50);
    path = files_reserve("colour00.png");
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_INVALID_ARGUMENT, "set grid to red");
    files_assert_grid_refused(path, files_choose("alpha"), CUMULUS_ERROR_FILE, "no alpha");
    files_assert_grid_refused(path, files_choose("fog"), CUMULUS_ERROR_INVALID_ARGUMENT,
                              "\"fog\" is not one of");
}
END_TEST

START_TEST(white_with_alpha_is_not_taken_for_a_solid_box) {
    const char *path = write_image("strip.png", 2, 1, 2, (const uint8_t[]){255, 51, 255, 0});
    files_assert_grid_refused(path, NULL, CUMULUS_ERROR_INVALID_ARGUMENT, "set grid to red");
    const cumulus_grid grid = files_read_grid(path, files_choose("alpha"));
    ck_assert_double_eq(grid_sum(&grid), 0.2F);
}
END_TEST

static const char *write_sheet(int columns, int rows) {
    uint8_t texels[SLICES * HEIGHT * WIDTH];
    for (int i = 0; i < COUNT(texels); i++) {
        const int x = i % (columns * WIDTH);
        const int y = i / (columns * WIDTH);
        texels[i] = code(x % WIDTH, y / HEIGHT * columns + x / WIDTH, y % HEIGHT);
    }
    return write_image("sheet1.png", columns * WIDTH, rows * HEIGHT, 1, texels);
}

static const uint32_t sheets[][2] = {{4, 3}, {12, 0}, {0, 12}};

START_TEST(a_sheet_is_read_like_a_page) {
    write_image("sheet2.png", 1, 1, 1, "");
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->columns = sheets[_i][0];
    desc->rows = sheets[_i][1];
    const cumulus_grid grid = files_read_grid(
        write_sheet(desc->columns ? (int)desc->columns : 1, desc->rows ? (int)desc->rows : 1),
        desc);
    assert_holds_codes(&grid, grid.values, 0);
}
END_TEST

START_TEST(a_strip_of_squares_needs_no_layout_and_keeps_16_bits) {
    cumulus_grid grid = files_read_grid(
        files_write("deep16.png", image_of_16_bits().data, image_of_16_bits().size), NULL);
    assert_cells(grid, 1, 2, 1);
    ck_assert_float_eq(grid_value(&grid, 0, 0, 0), 0x1234 / 65535.0F);
    ck_assert_float_eq(grid_value(&grid, 0, 1, 0), 1.0F);
    grid = files_read_grid(write_sheet(1, 12), NULL);
    assert_cells(grid, 3, 8, 3);
}
END_TEST

START_TEST(a_sheet_that_cannot_be_cut_is_named) {
    cumulus_grid_file_desc *desc = files_choose(NULL);
    files_assert_grid_refused(write_sheet(3, 4), desc, CUMULUS_ERROR_INVALID_ARGUMENT,
                              "give its columns and rows");
    desc->columns = 2;
    files_assert_grid_refused(write_sheet(3, 4), desc, CUMULUS_ERROR_INVALID_ARGUMENT,
                              "9 x 8, which 2 columns and 1 rows do not divide");
}
END_TEST

static void assert_set_refused(const char *path, const char *cause) {
    cumulus_io_error error = {""};
    cumulus_grid_file *file = NULL;
    ck_assert_int_eq(cumulus_grid_file_read(path, NULL, &file, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, cause);
}

START_TEST(a_slice_that_is_odd_missing_or_repeated_is_named) {
    const char *last = write_numbered("s", 2, ".png", 0, 1);
    const char *odd = write_image("s07.png", 2, 3, 1, "abcdef");
    assert_set_refused(last, "s07.png: the slice is 2 x 3 at 8 bits, but s11.png is 3 x 2");
    write_image("s7.png", 1, 1, 1, "");
    assert_set_refused(last, "number 7 is there twice");
    ck_assert(unlink(odd) == 0 && unlink(files_reserve("s7.png")) == 0);
    assert_set_refused(last, "number 7 is missing: s06.png is followed by s08.png");

    files_write("deep2.png", image_of_16_bits().data, image_of_16_bits().size);
    assert_set_refused(write_image("deep1.png", 2, 1, 1, "a"),
                       "deep2.png: the slice is 2 x 1 at 16");
}
END_TEST

/* Only the header of a TGA. */
static const char *write_claim(const char *name, unsigned side, size_t size) {
    const uint8_t low = (uint8_t)side;
    const uint8_t high = (uint8_t)(side >> 8U);
    static uint8_t file[20000] = {[2] = 11, [16] = 8};
    memcpy(&file[12], (const uint8_t[]){low, high, low, high}, 4);
    return files_write(name, file, size);
}

START_TEST(a_header_that_claims_too_much_is_refused) {
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->columns = 1;
    files_assert_grid_refused(write_claim("a.tga", 60000, 100), desc, CUMULUS_ERROR_FILE,
                              "100 bytes cannot hold 60000 x 60000");
    files_assert_grid_refused(write_claim("a.tga", 2045, 20000), desc, CUMULUS_ERROR_LIMIT,
                              "2045 x 1 x 2045");
    files_assert_grid_refused(write_claim("a.tga", 200, 100), desc, CUMULUS_ERROR_FILE,
                              "truncated");
    files_assert_grid_refused(write_claim("field_data.001.tga", 1, 100), NULL,
                              CUMULUS_ERROR_UNSUPPORTED, "modeling_data");
}
END_TEST

/* The cloud is in the top left of the second slice: above, to the west and the north. */
START_TEST(a_scene_stands_the_slices_up_with_north_at_their_top) {
    write_image("corner.png", 4, 2, 3, (const uint8_t[24]){[7] = 255});
    scenes_load_text("[cloud]\nfile = corner.png\ngrid = green\ncolumns = 2\nvoxel_size = 100\n"
                     "position = -100 -100 -100\ndetail = 0\nextinction = 0.01\n");
    view *camera = view_create(2, 2, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 200.0);
    /* Linear filtering spreads the cell over a tent, whose integral is the cell's. */
    picture seen = view_settle(camera);
    assert_near(picture_at(seen, 0, 1)[TRANSMITTANCE], 0.36788, 0.03);
    assert_near(picture_at(seen, 1, 0)[TRANSMITTANCE], 1.0, 0.01);
    view_look(camera, (vector){600, 0, 0}, (vector){0, 0, 0});
    seen = view_settle(camera);
    assert_near(picture_at(seen, 1, 1)[TRANSMITTANCE], 0.36788, 0.03);
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("slice_reader");
    Suite *suite = suite_create("image slices");
    TCase *group = runner_add_group(suite, "reading");
    tcase_add_loop_test(group, a_nubis_field_is_three_channels_in_the_order_of_their_numbers, 0,
                        COUNT(fields));
    tcase_add_test(group, grey_is_density_and_of_colours_one_must_be_named);
    tcase_add_loop_test(group, a_sheet_is_read_like_a_page, 0, COUNT(sheets));
    tcase_add_test(group, a_strip_of_squares_needs_no_layout_and_keeps_16_bits);
    tcase_add_test(group, a_scene_stands_the_slices_up_with_north_at_their_top);

    group = runner_add_group(suite, "refusing");
    tcase_add_test(group, white_with_alpha_is_not_taken_for_a_solid_box);
    tcase_add_test(group, a_sheet_that_cannot_be_cut_is_named);
    tcase_add_test(group, a_slice_that_is_odd_missing_or_repeated_is_named);
    tcase_add_test(group, a_header_that_claims_too_much_is_refused);
    return suite;
}
