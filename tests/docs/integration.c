/* Runs the code of docs/integration.md as an engine would. */
#include "integration_page.h"

#include "camera.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/runner.h"

#include <math.h>
#include <time.h>

enum { SIDE = 32, COARSE_RESOLUTION = 128 };
static const double EYE[3] = {0, 2, 0};

static void destroy_sky(void *made) {
    cumulus_context_destroy(((sky *)made)->context);
}

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static sky *add_sky(void) {
    host_shared();
    sky *made = scratch(1, sizeof *made);
    cleanup_add(destroy_sky, made);
    ck_assert(sky_create(made, headless_get_proc_address));
    for (float progress = 0.0f; progress < 1.0f;) {
        progress = sky_prepare(made->context, cpu_seconds);
        ck_assert_float_ge(progress, 0.0f);
    }
    /* The page's weather takes llvmpipe 10 s to light, so the usual run has coarser grids. */
    cumulus_weather_desc weather;
    cumulus_weather_desc_init(&weather, sizeof weather);
    ck_assert_int_eq(cumulus_weather_get(made->weather, &weather), CUMULUS_OK);
    weather.resolution = runner_repetitions(COARSE_RESOLUTION, (int)weather.resolution);
    cumulus_weather_destroy(made->weather);
    ck_assert_int_eq(cumulus_weather_create(made->context, &weather, &made->weather), CUMULUS_OK);
    return made;
}

static cumulus_frame begin_frame(const target *canvas) {
    double view_from_world[16];
    double projection[16];
    camera_look_at(EYE, (double[]){0, 600, -1000}, view_from_world);
    camera_perspective(0.9, 1.0, 0.1, INFINITY, projection);
    target_clear(canvas, (float[]){0, 0, 0}, 1.0f);
    return sky_frame(canvas->framebuffer, canvas->depth_texture, SIDE, SIDE, view_from_world,
                     projection, 0.0);
}

typedef struct extremes {
    double least;
    double most;
} extremes;

static extremes extremes_of(picture image, int channel) {
    extremes found = {INFINITY, -INFINITY};
    for (int i = 0; i < SIDE * SIDE; ++i) {
        found.least = fmin(found.least, image.rgba[4 * i + channel]);
        found.most = fmax(found.most, image.rgba[4 * i + channel]);
    }
    return found;
}

START_TEST(white_ground_is_sunlit_between_the_clouds_and_blue_in_their_shadows) {
    sky *made = add_sky();
    ck_assert(sky_add_maps(made));
    const target *canvas = host_add_target(SIDE, SIDE, GL_RGBA32F);
    const cumulus_frame frame = begin_frame(canvas);
    const GLuint program = use_host_shader(
        PAGE_GLSL "void main() {"
                  "    vec2 at = 400.0 * (gl_FragCoord.xy - 16.0);"
                  "    vec3 up = vec3(0.0, 1.0, 0.0);"
                  "    colour = vec4(lit(vec3(at.x, 0.0, at.y), up, vec3(1.0)), 1.0);"
                  "}");
    for (int i = 0; i < 2; ++i) {
        glFinish();
        ck_assert(sky_light(made, &frame, EYE, program));
    }
    draw_all_over(program);
    glActiveTexture(GL_TEXTURE0);
    const picture ground = picture_read(canvas);
    const extremes red = extremes_of(ground, RED);
    cumulus_sunlight sun;
    cumulus_sunlight_init(&sun, sizeof sun);
    cumulus_context_get_sunlight(made->context, EYE, &sun);
    assert_near(red.most - red.least, sun.sun_irradiance[RED] * sun.to_sun[1] / PI, 0.02);
    ck_assert_double_gt(red.least, 0.0);
    ck_assert_double_gt(extremes_of(ground, BLUE).least, red.least);
}
END_TEST

START_TEST(glass_is_clear_near_the_eye_and_hidden_behind_cloud_that_a_query_sees_too) {
    sky *made = add_sky();
    ck_assert(sky_keep_textures(made));
    const target *canvas = host_add_target(SIDE, SIDE, GL_RGBA32F);
    const cumulus_frame frame = begin_frame(canvas);
    ck_assert_int_eq(cumulus_render(made->view, &frame), CUMULUS_OK);
    const picture clouds = picture_read(canvas);
    const GLuint program = use_host_shader(
        PAGE_GLSL "void main() {"
                  "    vec4 own = vec4(100.0, 100.0, 100.0, 1.0);"
                  "    colour = vec4(veiled(own, 10.0).r, veiled(own, 3e4).g, 0.0, 1.0);"
                  "}");
    sky_veil(made, &frame, program);
    draw_all_over(program);
    glActiveTexture(GL_TEXTURE0);
    const picture glass = picture_read(canvas);
    assert_near(picture_mean(glass, RED), 100.0, ROUNDING);
    const extremes far = extremes_of(glass, GREEN);
    ck_assert_double_gt(far.most, 30.0);
    ck_assert_double_le(far.least, extremes_of(clouds, GREEN).most);

    /* A level line through the layer is far longer than any gap in it. */
    float seen = -1.0f;
    for (int i = 0; i < 2; ++i) {
        glFinish();
        ck_assert(sky_look(made, (double[]){-2e4, 1400, 0}, (double[]){2e4, 1400, 0}, &seen));
    }
    ck_assert_double_eq_tol(seen, 0.0, 1e-3);
}
END_TEST

START_TEST(motion_is_written_in_uv_units) {
    sky *made = add_sky();
    const target *canvas = host_add_target(SIDE, SIDE, GL_RGBA32F);
    const GLuint motion = host_add_target(SIDE, SIDE, GL_RG16F)->colour_texture;
    const GLuint reactive = host_add_target(SIDE, SIDE, GL_R8)->colour_texture;
    glClearTexImage(motion, 0, GL_RG, GL_FLOAT, NULL);
    cumulus_frame frame = begin_frame(canvas);
    sky_write_motion(&frame, (const float[]){0, 0}, motion, reactive);
    ck_assert_int_eq(cumulus_render(made->view, &frame), CUMULUS_OK);
    /* The picture moves left by a twentieth of its width. */
    frame.projection[8] += 0.1;
    ck_assert_int_eq(cumulus_render(made->view, &frame), CUMULUS_OK);
    assert_near(extremes_of(read_texture(GL_TEXTURE_2D, motion, 0), RED).most, 0.05, 0.02);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("docs");
    TCase *group = runner_add_group(suite, "integration");
    tcase_add_test(group, white_ground_is_sunlit_between_the_clouds_and_blue_in_their_shadows);
    tcase_add_test(group,
                   glass_is_clear_near_the_eye_and_hidden_behind_cloud_that_a_query_sees_too);
    tcase_add_test(group, motion_is_written_in_uv_units);
    return suite;
}
