/* Drawing into whatever kind of framebuffer the host has. */
#include "suite.h"

#include "support/attachments.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 30, FRAMES = 2 };

/* The step between a format's values just below 1, in linear light, and half as much again. */
#define BYTE_TOLERANCE (1.5 / 255)
#define SRGB_TOLERANCE (1.5 * 2.3 / 255)
static const struct {
    GLenum format;
    double tolerance;
} FORMATS[] = {{GL_RGBA8, BYTE_TOLERANCE}, {GL_SRGB8_ALPHA8, SRGB_TOLERANCE},
               {GL_RGB10_A2, 1.5 / 1023},  {GL_R11F_G11F_B10F, 1.5 / 64},
               {GL_RGBA16F, 1.5 / 2048},   {GL_RGBA32F, 0.0}};

static picture decode_srgb(picture image) {
    for (int index = 0; index < image.width * image.height * 4; ++index) {
        const double value = image.rgba[index];
        image.rgba[index] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return image;
}

/* The wall cuts through the lumps, so it changes the picture. */
static picture render_into(const target *canvas, bool with_depth) {
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    if (with_depth) {
        view_set_wall(camera, 600);
    }
    view_use_target(camera, canvas);
    return view_render(camera, FRAMES);
}

static void assert_matches_floats(picture image, bool with_depth, double tolerance) {
    const picture exact = render_into(host_add_target(WIDTH, HEIGHT, GL_RGBA32F), with_depth);
    ck_assert_double_gt(picture_opacity(exact), 0.05);
    for (int channel = RED; channel <= BLUE; ++channel) {
        ck_assert_double_le(picture_worst_difference(image, exact, channel), tolerance);
    }
}

START_TEST(each_colour_format_holds_the_same_picture_with_and_without_depth) {
    const GLenum format = FORMATS[_i / 2].format;
    const bool with_depth = _i % 2;
    add_lit_lumps();
    const picture stored = render_into(host_add_target(WIDTH, HEIGHT, format), with_depth);
    assert_matches_floats(format == GL_SRGB8_ALPHA8 ? decode_srgb(stored) : stored, with_depth,
                          FORMATS[_i / 2].tolerance);
}
END_TEST

/* Some drivers make every window sRGB, whatever was asked for. */
static void assert_window_matches_floats(bool with_depth) {
    const bool is_encoded = window_encodes_srgb();
    const picture stored = render_into(&(target){.width = WIDTH, .height = HEIGHT}, with_depth);
    if (is_encoded) {
        assert_matches_floats(decode_srgb(stored), with_depth, SRGB_TOLERANCE);
    } else {
        assert_matches_floats(stored, with_depth, BYTE_TOLERANCE);
    }
}

START_TEST(the_windows_own_framebuffer_holds_the_same_picture_with_and_without_depth) {
    headless_options options = headless_defaults();
    options.window_width = WIDTH;
    options.window_height = HEIGHT;
    host_open(options);
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_lit_lumps();
    assert_window_matches_floats(false);
    assert_window_matches_floats(true);
}
END_TEST

START_TEST(the_first_draw_buffer_need_not_be_the_first_attachment) {
    add_lit_lumps();
    const target *canvas = host_add_target(WIDTH, HEIGHT, GL_RGBA32F);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT3, canvas->colour_texture, 0);
    glDrawBuffer(GL_COLOR_ATTACHMENT3);
    glReadBuffer(GL_COLOR_ATTACHMENT3);
    assert_matches_floats(render_into(canvas, false), false, 0.0);
}
END_TEST

START_TEST(the_hosts_colour_shows_through_by_the_transmittance) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_REFERENCE);
    const picture wanted = view_reference(camera);
    camera->background[RED] = 5.0f;
    camera->background[GREEN] = 0.25f;
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        float *colour = picture_at(wanted, pixel, 0);
        colour[RED] += camera->background[RED] * colour[TRANSMITTANCE];
        colour[GREEN] += camera->background[GREEN] * colour[TRANSMITTANCE];
    }
    assert_alike(view_reference(camera), wanted, ROUNDING);
}
END_TEST

START_TEST(a_world_with_no_cloud_leaves_the_picture_as_it_was) {
    add_daylight();
    view *camera = view_create(WIDTH, HEIGHT, _i);
    camera->background[RED] = 0.3f;
    const picture before = view_render(camera, 1);
    view_clear(camera);
    ck_assert(picture_equals(before, picture_read(camera->canvas)));

    world_add_volume(NULL);
    add_grid(grid_empty(9, 9, 9, 8), plain_medium(0.1, matrix_identity()));
    ck_assert(picture_equals(view_render(camera, FRAMES), before));
}
END_TEST

void add_framebuffer_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "framebuffers");
    tcase_add_loop_test(group, each_colour_format_holds_the_same_picture_with_and_without_depth, 0,
                        2 * COUNT(FORMATS));
    tcase_add_test(group,
                   the_windows_own_framebuffer_holds_the_same_picture_with_and_without_depth);
    tcase_add_test(group, the_first_draw_buffer_need_not_be_the_first_attachment);
    tcase_add_test(group, the_hosts_colour_shows_through_by_the_transmittance);
    tcase_add_loop_test(group, a_world_with_no_cloud_leaves_the_picture_as_it_was, 0,
                        QUALITY_COUNT);
}
