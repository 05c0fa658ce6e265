/* Viewports of any size and place. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/optics.h"
#include "support/scenes.h"

#include <string.h>

static void set_viewport(view *camera, int x, int y, int width, int height) {
    memcpy(camera->frame.viewport, (int32_t[]){x, y, width, height}, sizeof camera->frame.viewport);
}

/* Parallel rays all cross as much of a slab, so any pixel that differs was missed or bled into. */
static void assert_every_pixel_shows_the_slab(const view *camera, picture image) {
    const picture wanted = expected_slab(camera, -SLAB_THICKNESS / 2, SLAB_THICKNESS / 2, 0.005);
    ck_assert_double_le(picture_worst_difference(image, wanted, TRANSMITTANCE), 0.03);
}

static void assert_untouched_outside_viewport(const view *camera, picture image) {
    const int32_t *box = camera->frame.viewport;
    int touched = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const bool inside =
                x >= box[0] && x < box[0] + box[2] && y >= box[1] && y < box[1] + box[3];
            const float *colour = picture_at(image, x, y);
            touched += !inside && (colour[RED] != 0 || colour[GREEN] != 0 || colour[BLUE] != 1);
        }
    }
    ck_assert_int_eq(touched, 0);
}

static void draw_slab_at_size(int width, int height, cumulus_quality quality) {
    view *camera = view_create(width, height, quality);
    view_set_orthographic(camera, width > height ? 400.0 * height / width : 400.0);
    assert_every_pixel_shows_the_slab(camera, view_render(camera, 1));
}

START_TEST(tiny_and_odd_sizes_are_filled_to_their_edges) {
    static const int SIZES[][2] = {{1, 1}, {2, 1}, {1, 37}, {5, 7}, {17, 16}, {49, 25}};
    set_green_ambient(1, 1);
    add_slab(0.005);
    for (int size = 0; size < COUNT(SIZES); ++size) {
        draw_slab_at_size(SIZES[size][0], SIZES[size][1], _i);
    }
}
END_TEST

START_TEST(a_picture_of_1279_by_719_is_filled_to_its_edges) {
    set_green_ambient(1, 1);
    add_slab(0.005);
    draw_slab_at_size(1279, 719, CUMULUS_QUALITY_MEDIUM);
}
END_TEST

/* Geometry through the lumps over the left half of a box, and sky everywhere else. */
static void set_half_wall(view *camera, int left, int bottom, int width, int height) {
    const target *canvas = camera->canvas;
    float *depths = scratch((size_t)canvas->width * canvas->height, sizeof *depths);
    for (int y = 0; y < canvas->height; ++y) {
        for (int x = 0; x < canvas->width; ++x) {
            const bool wall =
                x >= left && x < left + width / 2 && y >= bottom && y < bottom + height;
            depths[y * canvas->width + x] = wall ? view_depth_at(camera, 580) : 1.0f;
        }
    }
    view_set_depth(camera, depths);
}

START_TEST(an_offset_viewport_holds_the_same_picture_and_spills_nothing) {
    enum { LEFT = 23, BOTTOM = 11, WIDTH = 37, HEIGHT = 29, FRAMES = 8 };
    add_lit_lumps();
    view *whole = view_create(WIDTH, HEIGHT, _i);
    set_half_wall(whole, 0, 0, WIDTH, HEIGHT);
    view *inset = view_create(71, 53, _i);
    set_viewport(inset, LEFT, BOTTOM, WIDTH, HEIGHT);
    view_set_lens(whole, 20 * DEGREE);
    view_set_lens(inset, 20 * DEGREE);
    set_half_wall(inset, LEFT, BOTTOM, WIDTH, HEIGHT);

    const picture image = view_render(inset, FRAMES);
    assert_alike(picture_crop(image, LEFT, BOTTOM, WIDTH, HEIGHT), view_render(whole, FRAMES),
                 0.01);
    assert_untouched_outside_viewport(inset, image);
}
END_TEST

START_TEST(a_viewport_may_overhang_the_framebuffer) {
    add_lit_lumps();
    view *whole = view_create(48, 36, CUMULUS_QUALITY_MEDIUM);
    view *part = view_create(48, 36, CUMULUS_QUALITY_MEDIUM);
    view_use_target(part, host_add_target(20, 16, GL_RGBA32F));
    set_viewport(part, -13, -9, 48, 36);
    assert_alike(view_render(part, 4), picture_crop(view_render(whole, 4), 13, 9, 20, 16), 0.01);
}
END_TEST

START_TEST(each_frame_is_right_while_the_size_changes_every_frame) {
    static const int SIZES[][2] = {{64, 48}, {65, 47}, {81, 63}, {52, 60}, {96, 72}, {63, 49}};
    add_lit_lumps();
    view *camera = view_create(96, 72, _i);
    for (int size = 0; size < COUNT(SIZES); ++size) {
        const int width = SIZES[size][0];
        const int height = SIZES[size][1];
        set_viewport(camera, 0, 0, width, height);
        view_set_lens(camera, 25 * DEGREE);
        const picture image = view_render(camera, 1);
        assert_untouched_outside_viewport(camera, image);
        const picture wanted = picture_crop(view_reference(camera), 0, 0, width, height);
        assert_channel_alike(picture_blocks(picture_crop(image, 0, 0, width, height), 4),
                             picture_blocks(wanted, 4), TRANSMITTANCE, 0.05);
    }
}
END_TEST

START_TEST(a_viewport_with_no_area_draws_nothing) {
    add_daylight();
    add_slab(0.01);
    view *camera = view_create(16, 16, CUMULUS_QUALITY_MEDIUM);
    set_viewport(camera, 0, 0, 0, 16);
    assert_untouched_outside_viewport(camera, view_render(camera, 1));
    set_viewport(camera, 0, 0, 16, 16);
    ck_assert_double_gt(picture_opacity(view_render(camera, 1)), 0.5);
    set_viewport(camera, 0, 0, 16, 0);
    assert_untouched_outside_viewport(camera, view_render(camera, 1));
}
END_TEST

void add_viewport_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "viewports");
    tcase_add_loop_test(group, tiny_and_odd_sizes_are_filled_to_their_edges, 0, QUALITY_COUNT);
    tcase_add_test(group, a_picture_of_1279_by_719_is_filled_to_its_edges);
    tcase_add_loop_test(group, an_offset_viewport_holds_the_same_picture_and_spills_nothing, 0,
                        QUALITY_COUNT);
    tcase_add_test(group, a_viewport_may_overhang_the_framebuffer);
    tcase_add_loop_test(group, each_frame_is_right_while_the_size_changes_every_frame, 0,
                        CUMULUS_QUALITY_REFERENCE);
    tcase_add_test(group, a_viewport_with_no_area_draws_nothing);
}
