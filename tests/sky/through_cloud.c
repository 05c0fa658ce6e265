/* The sun, the moon and a host's bright pixels follow Beer-Lambert's law through cloud, however
 * little of them is left. */
#include "suite.h"

#include "measures.h"
#include "support/attachments.h"
#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 12, FRAMES = 6 };
static const double DEPTHS[] = {3, 4.5, 5, 8, 12};
static const double THICKNESS = 96;

/* Black, so that only what it lets through is seen. It faces south. */
static cumulus_volume *add_black_slab(matrix transform, double depth) {
    cumulus_volume_desc medium = plain_medium(depth / THICKNESS, transform);
    medium.albedo = 0.0f;
    return add_grid(grid_box((vector){96, 96, THICKNESS}, 8, 1.0f), medium);
}

START_TEST(the_discs_of_the_sun_and_the_moon_fade_by_beer_lambert) {
    const bool is_moon = _i >= QUALITY_COUNT;
    const vector to_disc = toward(40, 0);
    cumulus_heavens heavens = plain_heavens(is_moon ? -40 : 40, is_moon ? 180 : 0);
    store_direction(to_disc, heavens.to_moon);
    heavens.moon_gain = is_moon ? 1.0f : 0.0f;
    cumulus_atmosphere_desc air = quick_air();
    air.draw_haze = 0;
    set_heavens(add_air(air), heavens);
    view *camera = view_create(SIDE, SIDE, _i % QUALITY_COUNT);
    view_set_lens(camera, 0.8 * DEGREE);
    view_face(camera, 0, to_disc);
    camera->frame.exposure = is_moon ? 4e5f : 1.0f;
    const double clear = picture_mean(view_render(camera, 1), GREEN);

    const matrix across = matrix_multiply(matrix_translation(vector_scale(to_disc, 500)),
                                          matrix_rotation((vector){1, 0, 0}, 40 * DEGREE));
    for (int i = 0; i < COUNT(DEPTHS); ++i) {
        cumulus_volume *slab = add_black_slab(across, DEPTHS[i]);
        camera->frame.camera_cut = 1;
        assert_near(picture_mean(view_render(camera, FRAMES), GREEN), clear * exp(-DEPTHS[i]),
                    0.02);
        cleanup_now(slab);
    }
}
END_TEST

static const GLenum HOST_FORMATS[] = {GL_RGBA32F, GL_RGBA16F};
static const float BRIGHT = 50000.0f;

/* The middle pixel of a picture in which it alone is bright. */
static double through_cloud(view *camera) {
    const float bright[] = {BRIGHT, BRIGHT, BRIGHT, 1.0f};
    for (int frame = 0; frame < FRAMES; ++frame) {
        view_clear(camera);
        glBindTexture(GL_TEXTURE_2D, camera->canvas->colour_texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, SIDE / 2, SIDE / 2, 1, 1, GL_RGBA, GL_FLOAT, bright);
        glBindTexture(GL_TEXTURE_2D, 0);
        camera->frame.camera_cut = frame == 0;
        assert_ok(cumulus_render(camera->pass, &camera->frame));
    }
    return picture_at(picture_read(camera->canvas), SIDE / 2, SIDE / 2)[GREEN];
}

static view *narrow_view(cumulus_quality quality) {
    view *camera = view_create(SIDE, SIDE, quality);
    view_set_lens(camera, 2 * DEGREE);
    return camera;
}

START_TEST(one_bright_pixel_of_the_hosts_fades_by_beer_lambert) {
    view *camera = narrow_view(_i);
    view_use_target(camera, host_add_target(SIDE, SIDE, HOST_FORMATS[_i % 2]));
    for (int i = 0; i < COUNT(DEPTHS); ++i) {
        cumulus_volume *slab = add_black_slab(matrix_identity(), DEPTHS[i]);
        assert_near(through_cloud(camera), BRIGHT * exp(-DEPTHS[i]), 0.02);
        cleanup_now(slab);
    }
}
END_TEST

/* A renderbuffer, and multisampled textures. The viewport is off the corner. */
START_TEST(a_bright_pixel_fades_likewise_in_a_target_that_kernels_cannot_read) {
    enum { MARGIN = 4, AT = MARGIN + SIDE / 2 };
    const double depth = 8;
    add_black_slab(matrix_identity(), depth);
    view *camera = narrow_view(CUMULUS_QUALITY_MEDIUM);
    const target *canvas = host_add_target(SIDE + MARGIN, SIDE + MARGIN, GL_RGBA16F);
    cumulus_frame frame = camera->frame;
    frame.framebuffer = canvas->framebuffer;
    frame.viewport[0] = frame.viewport[1] = MARGIN;
    frame.depth_texture = 0;
    if (_i == 0) {
        attach_colour(canvas, RENDERBUFFER, GL_RGBA16F);
    } else {
        attach_multisampled(canvas, 4);
    }
    for (int i = 0; i < FRAMES; ++i) {
        glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
        glClearBufferfv(GL_COLOR, 0, (const float[]){0.0f, 0.0f, 0.0f, 1.0f});
        glEnable(GL_SCISSOR_TEST);
        glScissor(AT, AT, 1, 1);
        glClearBufferfv(GL_COLOR, 0, (const float[]){BRIGHT, BRIGHT, BRIGHT, 1.0f});
        glScissor(0, 0, 0, 0);
        glReadBuffer(GL_NONE);
        assert_ok(cumulus_render(camera->pass, &frame));
        glDisable(GL_SCISSOR_TEST);
    }
    GLint read_buffer = -1;
    glGetIntegerv(GL_READ_BUFFER, &read_buffer);
    ck_assert_int_eq(read_buffer, GL_NONE);
    glReadBuffer(GL_COLOR_ATTACHMENT0);
    const picture drawn = _i == 0 ? picture_read(canvas) : picture_resolved(canvas);
    assert_near(picture_at(drawn, AT, AT)[GREEN], BRIGHT * exp(-depth), 0.02);
}
END_TEST

START_TEST(a_bright_pixel_within_cloud_is_dimmed_only_by_what_is_before_it) {
    view *camera = narrow_view(_i);
    add_black_slab(matrix_identity(), 16);
    float depths[SIDE * SIDE];
    for (int pixel = 0; pixel < SIDE * SIDE; ++pixel) {
        depths[pixel] = pixel == SIDE / 2 * (SIDE + 1) ? view_depth_at(camera, 600) : 1.0f;
    }
    view_set_depth(camera, depths);
    assert_near(through_cloud(camera), BRIGHT * exp(-8), 0.05);
}
END_TEST

START_TEST(a_bright_pixel_shows_through_billboards_with_or_without_a_volume) {
    const int opacity = 230;
    for (int i = 0; i < 3; ++i) {
        add_card(card_at((vector){0, 0, -200.0 * (i + 1)}, 100), 0, 0, opacity);
    }
    set_green_ambient(0, 0);
    if (_i) {
        add_black_slab(matrix_identity(), 2);
    }
    assert_near(through_cloud(narrow_view(CUMULUS_QUALITY_MEDIUM)),
                BRIGHT * pow(1 - opacity / 255.0, 3) * exp(-2 * _i), 0.02);
}
END_TEST

/* Beside the disc, the light that is scattered once falls off smoothly. */
START_TEST(the_glow_around_a_veiled_sun_has_no_sparkles) {
    enum { WIDTH = 32 };
    cumulus_light_desc sun = red_sun(toward(40, 0));
    world_add_light(&sun);
    add_layer(still_layer(CUMULUS_CLOUD_STRATUS, 1));
    view *camera = view_create(WIDTH, WIDTH, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 5 * DEGREE);
    view_face(camera, 2, toward(40, 0));
    const picture image = view_render(camera, 8);
    const picture reference = view_reference(camera);
    for (int pixel = 0; pixel < WIDTH * WIDTH; ++pixel) {
        ck_assert_double_lt(picture_at(image, pixel, 0)[RED],
                            1.3 * picture_at(reference, pixel, 0)[RED]);
    }
}
END_TEST

void add_through_cloud_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "through cloud");
    tcase_add_loop_test(group, the_discs_of_the_sun_and_the_moon_fade_by_beer_lambert, 0,
                        QUALITY_COUNT + 2);
    tcase_add_loop_test(group, one_bright_pixel_of_the_hosts_fades_by_beer_lambert, 0,
                        QUALITY_COUNT);
    tcase_add_loop_test(group, a_bright_pixel_fades_likewise_in_a_target_that_kernels_cannot_read,
                        0, 2);
    tcase_add_loop_test(group, a_bright_pixel_within_cloud_is_dimmed_only_by_what_is_before_it, 0,
                        QUALITY_COUNT);
    tcase_add_loop_test(group, a_bright_pixel_shows_through_billboards_with_or_without_a_volume, 0,
                        2);
    tcase_add_test(group, the_glow_around_a_veiled_sun_has_no_sparkles);
}
