/* Damaged images, and what stb_image would silently misread. */
#include "grids.h"
#include "images.h"

#include "support/cleanup.h"
#include "support/runner.h"

#define JPEG_HUFFMAN "\xFF\xC4"
#define JPEG_SCAN "\xFF\xDA"

static void assert_refused(const char *name, bytes file, cumulus_result result, const char *cause) {
    files_assert_grid_refused(files_write(name, file.data, file.size), NULL, result, cause);
}

/* The part then stands there `times` times. */
static bytes with_repeats(bytes file, const unsigned char *part, size_t size, size_t times) {
    const size_t before = (size_t)(part - file.data);
    const size_t after = file.size - before - size;
    const bytes longer = {scratch(before + times * size + after, 1), before + times * size + after};
    memcpy(longer.data, file.data, before);
    for (size_t i = 0; i < times; i++) {
        memcpy(longer.data + before + i * size, part, size);
    }
    memcpy(longer.data + before + times * size, part + size, after);
    return longer;
}

static bytes jpeg_with_scans(size_t count) {
    const bytes file = image_write(IMAGE_JPEG, 16, 8, 1);
    const unsigned char *scan = files_find(file, JPEG_SCAN);
    const unsigned char *end_marker = file.data + file.size - 2;
    return with_repeats(file, scan, (size_t)(end_marker - scan), count);
}

START_TEST(a_jpeg_has_one_to_a_hundred_scans) {
    assert_refused("a.jpg", jpeg_with_scans(0), CUMULUS_ERROR_FILE, "no scan");
    assert_refused("a.jpg", jpeg_with_scans(101), CUMULUS_ERROR_LIMIT, "101 scans");
    const bytes most = jpeg_with_scans(100);
    files_read_grid(files_write("a.jpg", most.data, most.size), NULL);
}
END_TEST

START_TEST(a_huffman_table_of_too_many_codes_is_refused) {
    enum { COUNTS_AT = 5 };
    const bytes file = image_write(IMAGE_JPEG, 16, 8, 1);
    memset(files_find(file, JPEG_HUFFMAN) + COUNTS_AT, 255, 16);
    assert_refused("a.jpg", file, CUMULUS_ERROR_FILE, "over 256 codes");
}
END_TEST

START_TEST(a_jpeg_segment_that_outruns_its_length_is_refused) {
    const bytes file = image_write(IMAGE_JPEG, 16, 8, 1);
    memcpy(files_find(file, JPEG_HUFFMAN) + 2, (uint8_t[]){0, 3}, 2);
    assert_refused("a.jpg", file, CUMULUS_ERROR_FILE, "longer than it says");
}
END_TEST

START_TEST(a_png_with_a_second_header_is_refused) {
    enum { HEADER_AT = 8, HEADER_SIZE = 25 };
    const bytes file = image_write(IMAGE_PNG, 16, 8, 1);
    assert_refused("a.png", with_repeats(file, file.data + HEADER_AT, HEADER_SIZE, 2),
                   CUMULUS_ERROR_FILE, "multiple IHDR");
}
END_TEST

START_TEST(a_bmp_that_is_compressed_or_starts_within_its_header_is_refused) {
    enum { START_AT = 10, CODING_AT = 30 };
    const bytes file = image_write(IMAGE_BMP, 16, 8, 3);
    file.data[START_AT] = 20;
    assert_refused("a.bmp", file, CUMULUS_ERROR_FILE, "bad offset");
    file.data[CODING_AT] = 1;
    assert_refused("a.bmp", file, CUMULUS_ERROR_FILE, "uncompressed BMP");
}
END_TEST

static const char *const NAMES[IMAGE_FORMAT_COUNT] = {"a.png", "a.jpg", "a.bmp", "a.tga", "a.tga"};

/* stb_image reads rows that are longer than its buffer in another way. */
START_TEST(an_image_cut_anywhere_is_called_truncated) {
    files_assert_truncations_refused(NAMES[_i], image_write(_i, 16, 8, 3));
    files_assert_truncations_refused(NAMES[_i], image_write(_i, 400, 2, 1));
}
END_TEST

START_TEST(a_truncated_slice_is_named) {
    const bytes slice = image_write(IMAGE_PNG, 8, 8, 1);
    const char *first = files_write("slice0.png", slice.data, slice.size);
    files_write("slice1.png", slice.data, slice.size - 1);
    cumulus_io_error error = {""};
    cumulus_grid_file *file = NULL;
    ck_assert_int_eq(cumulus_grid_file_read(first, NULL, &file, &error), CUMULUS_ERROR_FILE);
    assert_mentions(error.message, "slice1.png: cannot decode the image: it is truncated");
}
END_TEST

/* Bit 4 of the descriptor starts each row at the right, and bit 5 starts with the top row. */
START_TEST(a_tga_may_start_at_any_corner) {
    enum { WIDTH = 3, HEIGHT = 2, HEADER = 18, GREY = 3, RUN_LENGTH_GREY = 11 };
    const bool from_right = _i & 1;
    const bool from_top = _i & 2;
    const bool is_packed = _i & 4;
    uint8_t file[HEADER + 1 + WIDTH * HEIGHT] = {[2] = is_packed ? RUN_LENGTH_GREY : GREY,
                                                 [12] = WIDTH,
                                                 [14] = HEIGHT,
                                                 [16] = 8,
                                                 [17] = (uint8_t)(_i % 4 << 4),
                                                 [HEADER] = WIDTH * HEIGHT - 1};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const int x = from_right ? WIDTH - 1 - i % WIDTH : i % WIDTH;
        const int row = from_top ? i / WIDTH : HEIGHT - 1 - i / WIDTH;
        file[HEADER + is_packed + i] = (uint8_t)(10 * row + x);
    }
    cumulus_grid_file_desc *desc = files_choose(NULL);
    desc->columns = 1;
    const cumulus_grid grid = files_read_grid(files_write("a.tga", file, sizeof file), desc);
    for (int row = 0; row < HEIGHT; row++) {
        for (int x = 0; x < WIDTH; x++) {
            ck_assert_float_eq(grid_value(&grid, x, 0, row), (float)(10 * row + x) / 255.0F);
        }
    }
}
END_TEST

Suite *test_suite(void) {
    files_use_folder("image_check");
    Suite *suite = suite_create("damaged images");
    TCase *group = runner_add_group(suite, "refusing");
    tcase_add_test(group, a_jpeg_has_one_to_a_hundred_scans);
    tcase_add_test(group, a_huffman_table_of_too_many_codes_is_refused);
    tcase_add_test(group, a_jpeg_segment_that_outruns_its_length_is_refused);
    tcase_add_test(group, a_png_with_a_second_header_is_refused);
    tcase_add_test(group, a_bmp_that_is_compressed_or_starts_within_its_header_is_refused);
    tcase_add_loop_test(group, an_image_cut_anywhere_is_called_truncated, 0, IMAGE_FORMAT_COUNT);
    tcase_add_test(group, a_truncated_slice_is_named);
    tcase_add_loop_test(runner_add_group(suite, "reading"), a_tga_may_start_at_any_corner, 0, 8);
    return suite;
}
