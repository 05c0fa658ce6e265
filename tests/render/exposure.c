/* The range of the output: exposure, tone mapping, and the extremes near the sun. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 30 };

START_TEST(exposure_scales_the_clouds_light_and_not_the_hosts) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_REFERENCE);
    const picture plain = view_reference(camera);
    camera->frame.exposure = 8.0f;
    assert_alike(view_reference(camera), picture_scale_light(plain, 8.0), ROUNDING);
    camera->frame.exposure = 0.0f;
    assert_alike(view_reference(camera), picture_scale_light(plain, 0.0), ROUNDING);
}
END_TEST

START_TEST(a_change_of_exposure_shows_in_the_same_frame) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    const picture before = view_settle(camera);
    camera->frame.exposure = 0.25f;
    const picture after = view_render(camera, 1);
    assert_near(picture_mean(after, SKYLIGHT), 0.25 * picture_mean(before, SKYLIGHT), 0.02);
}
END_TEST

static const float LIGHT_UNITS[] = {1e-6f, 1e5f, 1e12f};

START_TEST(exposure_undoes_any_unit_of_light) {
    const float unit = LIGHT_UNITS[_i];
    cumulus_light_desc sun = red_sun((vector){1, 1, 0});
    cumulus_light *light = world_add_light(&sun);
    set_green_ambient(1, 0.5);
    add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
    const picture plain = view_render(view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM), 4);

    sun.irradiance[RED] = unit;
    assert_ok(cumulus_light_set(light, &sun));
    set_green_ambient(unit, 0.5 * unit);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    camera->frame.exposure = 1.0f / unit;
    assert_alike(view_render(camera, 4), plain, 0.005);
}
END_TEST

static const GLenum SHORT_FLOAT_FORMATS[] = {GL_RGBA16F, GL_R11F_G11F_B10F};

START_TEST(looking_into_the_sun_stays_finite_and_not_negative) {
    static const float BRIGHTNESS[][2] = {{1.2e5f, 1.0f}, {1e12f, 1.0f}, {1e12f, 1e12f}};
    cumulus_light_desc sun = red_sun((vector){0, 0, -1});
    cumulus_light *light = world_add_light(&sun);
    cumulus_volume_desc medium = plain_medium(0.01, matrix_identity());
    medium.anisotropy = 0.99f;
    add_grid(grid_lumps(), medium);
    view *camera = view_create(41, 31, _i % QUALITY_COUNT);
    view_use_target(camera, host_add_target(41, 31, SHORT_FLOAT_FORMATS[_i / QUALITY_COUNT]));

    for (int level = 0; level < COUNT(BRIGHTNESS); ++level) {
        sun.irradiance[RED] = BRIGHTNESS[level][0];
        assert_ok(cumulus_light_set(light, &sun));
        camera->frame.exposure = BRIGHTNESS[level][1];
        const picture image = view_render(camera, 3);
        ck_assert(picture_is_finite_and_not_negative(image));
        ck_assert_double_gt(picture_at(image, 20, 15)[SUNLIGHT], 10000);
        ck_assert_double_le(picture_at(image, 20, 15)[SUNLIGHT], 60000);
    }
}
END_TEST

START_TEST(the_extremes_of_a_medium_stay_finite_and_not_negative) {
    static const float EXTINCTIONS[] = {0.0f, 1e-30f, 1000.0f};
    add_daylight();
    cumulus_volume *volume = add_shape(small_shape(1));
    view *camera = view_create(16, 12, CUMULUS_QUALITY_MEDIUM);
    for (int corner = 0; corner < 4 * COUNT(EXTINCTIONS); ++corner) {
        cumulus_volume_desc medium = volume_desc_of(volume);
        medium.extinction = EXTINCTIONS[corner / 4];
        medium.anisotropy = corner % 2 ? 0.99f : -0.99f;
        medium.albedo = corner % 4 < 2 ? 0.0f : 1.0f;
        medium.detail_size = corner % 3 ? 0.001f : 1e6f;
        assert_ok(cumulus_volume_set(volume, &medium));
        ck_assert_msg(picture_is_finite_and_not_negative(view_render(camera, 2)), "corner %d",
                      corner);
    }
    ck_assert_double_gt(picture_opacity(picture_read(camera->canvas)), LEAST_OPACITY);
}
END_TEST

static void draw_with_nonsense_depth(view *camera) {
    static const float NONSENSE[] = {NAN, INFINITY, -INFINITY, -1.0f, 2.0f};
    const target *holder = host_add_target(WIDTH, HEIGHT, GL_R32F);
    float *depths = scratch((size_t)WIDTH * HEIGHT, sizeof *depths);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        depths[pixel] = NONSENSE[pixel / 7 % COUNT(NONSENSE)];
    }
    glBindTexture(GL_TEXTURE_2D, holder->colour_texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, WIDTH, HEIGHT, GL_RED, GL_FLOAT, depths);
    glBindTexture(GL_TEXTURE_2D, 0);
    camera->frame.depth_texture = holder->colour_texture;
    ck_assert(picture_is_finite_and_not_negative(view_render(camera, 1)));
    camera->frame.depth_texture = 0;
}

static void draw_with_absurd_exposure(view *camera) {
    camera->frame.exposure = 1e12f;
    ck_assert(picture_is_finite_and_not_negative(view_render(camera, 1)));
    camera->frame.exposure = 1.0f;
}

static void draw_with_blinding_flash(view *camera) {
    cumulus_light_desc flash = red_sun((vector){0, 0, -1});
    flash.irradiance[RED] = 1e12f;
    cumulus_light *light = world_add_light(&flash);
    ck_assert(picture_is_finite_and_not_negative(view_render(camera, 1)));
    cleanup_now(light);
}

static void (*const BAD_FRAMES[])(view *) = {draw_with_nonsense_depth, draw_with_absurd_exposure,
                                             draw_with_blinding_flash};

START_TEST(one_bad_frame_does_not_poison_the_history) {
    add_lit_lumps();
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_use_target(camera, host_add_target(WIDTH, HEIGHT, GL_RGBA16F));
    view_set_lens(camera, 20 * DEGREE);
    const picture before = view_settle(camera);
    BAD_FRAMES[_i](camera);
    assert_alike(picture_blocks(view_render(camera, 2), 4), picture_blocks(before, 4), 0.05);
}
END_TEST

/* An opaque cloud in uniform light has that light's radiance. */
static double tone_mapped_radiance(double radiance, GLenum format) {
    const float grey = (float)radiance;
    const cumulus_ambient ambient = {sizeof ambient, {grey, grey, grey}, {grey, grey, grey}};
    assert_ok(cumulus_context_set_ambient(world(), &ambient));
    view *camera = view_create(8, 8, CUMULUS_QUALITY_REFERENCE);
    view_use_target(camera, host_add_target(8, 8, format));
    camera->frame.tone_map = 1;
    return picture_mean(view_render(camera, 1), GREEN);
}

START_TEST(tone_mapping_keeps_order_and_fits_between_0_and_1) {
    static const double RADIANCES[] = {0.02, 0.18, 1.0, 2.0};
    add_slab(0.2);
    double darker = tone_mapped_radiance(0.0, GL_RGBA32F);
    ck_assert_double_le(darker, 0.5 / 255);
    for (int level = 0; level < COUNT(RADIANCES); ++level) {
        const double shown = tone_mapped_radiance(RADIANCES[level], GL_RGBA32F);
        ck_assert_double_gt(shown, darker + 2.0 / 255);
        darker = shown;
    }
    ck_assert_double_le(tone_mapped_radiance(1e4, GL_RGBA32F), 1.0);
}
END_TEST

/* sRGB stores middle grey as 0.46; unencoded it would be near 0.18, and encoded twice near 0.7. */
START_TEST(tone_mapped_cloud_is_encoded_as_srgb_exactly_once) {
    add_slab(0.2);
    const double encoded_by_library = tone_mapped_radiance(0.18, GL_RGBA8);
    ck_assert_double_eq_tol(encoded_by_library, 0.46, 0.15);
    ck_assert_double_eq_tol(tone_mapped_radiance(0.18, GL_SRGB8_ALPHA8), encoded_by_library,
                            2.0 / 255);
}
END_TEST

void add_exposure_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "exposure");
    tcase_add_test(group, exposure_scales_the_clouds_light_and_not_the_hosts);
    tcase_add_test(group, a_change_of_exposure_shows_in_the_same_frame);
    tcase_add_loop_test(group, exposure_undoes_any_unit_of_light, 0, COUNT(LIGHT_UNITS));
    tcase_add_loop_test(group, looking_into_the_sun_stays_finite_and_not_negative, 0,
                        QUALITY_COUNT * COUNT(SHORT_FLOAT_FORMATS));
    tcase_add_test(group, the_extremes_of_a_medium_stay_finite_and_not_negative);
    tcase_add_loop_test(group, one_bad_frame_does_not_poison_the_history, 0, COUNT(BAD_FRAMES));
    tcase_add_test(group, tone_mapping_keeps_order_and_fits_between_0_and_1);
    tcase_add_test(group, tone_mapped_cloud_is_encoded_as_srgb_exactly_once);
}
