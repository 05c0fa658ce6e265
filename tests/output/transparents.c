/* Glass drawn after the clouds, through cumulus.glsl. It must look like the share of an opaque wall
 * that its alpha says, and the clouds before such a wall are known to be right. */
#include "suite.h"

#include "support/air.h"
#include "support/billboards.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/scenes.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 32, HEIGHT = 24 };
static const float GLASS[3] = {0.02f, 0.5f, 2.0f};
static const float GLASS_ALPHA = 0.75f;

static GLuint use_view_shader(const view *camera, const char *main_function) {
    char text[1024] = "uniform sampler2D clouds; uniform sampler2DArray depth;"
                      "uniform sampler3D haze;"
                      "uniform vec4 viewport, glass; uniform vec3 plane;"
                      "vec2 uv() { return (gl_FragCoord.xy - viewport.xy) / viewport.zw; }";
    strncat(text, main_function, sizeof text - strlen(text) - 1);
    const GLuint program = use_host_shader(text);
    const cumulus_pass_outputs outputs = outputs_of(camera->pass);
    const int32_t *viewport = camera->frame.viewport;
    set_sampler(program, "clouds", 1, GL_TEXTURE_2D, outputs.colour_texture);
    set_sampler(program, "depth", 2, GL_TEXTURE_2D_ARRAY, outputs.depth_texture);
    set_sampler(program, "haze", 3, GL_TEXTURE_3D, outputs.haze_texture);
    glUniform4f(glGetUniformLocation(program, "viewport"), (float)viewport[0], (float)viewport[1],
                (float)viewport[2], (float)viewport[3]);
    glBindFramebuffer(GL_FRAMEBUFFER, camera->canvas->framebuffer);
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    return program;
}

static picture with_glass(view *camera, double distance) {
    view_keep_textures(camera);
    view_settle(camera);
    const GLuint program = use_view_shader(
        camera, "void main() {"
                "    float metres = plane.z * length(vec3((2.0 * uv() - 1.0) / plane.xy, 1.0));"
                "    cumulus_veil veil = cumulus_veil_at(clouds, depth, haze, uv(), metres);"
                "    colour = vec4(cumulus_veiled(veil, glass.rgb), glass.a);"
                "}");
    const double *projection = camera->frame.projection;
    glUniform3f(glGetUniformLocation(program, "plane"), (float)projection[0], (float)projection[5],
                (float)distance);
    glUniform4f(glGetUniformLocation(program, "glass"), GLASS[0], GLASS[1], GLASS[2], GLASS_ALPHA);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_all_over(program);
    glDisable(GL_BLEND);
    return picture_read(camera->canvas);
}

static picture expected_glass(const view *camera, double distance) {
    view wall = *camera;
    const picture image = view_settle(&wall);
    memcpy(wall.background, GLASS, sizeof GLASS);
    view_set_far_wall(&wall, distance);
    const picture opaque = view_settle(&wall);
    for (int i = 0; i < 4 * image.width * image.height; ++i) {
        image.rgba[i] += GLASS_ALPHA * (opaque.rgba[i] - image.rgba[i]);
    }
    return image;
}

/* Against the brightest that each channel gets. */
static void assert_glass_is_right(view *camera, double distance, double tolerance) {
    const picture wanted = expected_glass(camera, distance);
    const picture got = with_glass(camera, distance);
    for (int channel = RED; channel <= BLUE; ++channel) {
        double brightest = GLASS[channel];
        double sum = 0.0;
        for (int i = channel; i < 4 * got.width * got.height; i += 4) {
            brightest = fmax(brightest, wanted.rgba[i]);
            sum += fabs((double)got.rgba[i] - wanted.rgba[i]);
        }
        const double error = sum / (got.width * got.height * brightest);
        ck_assert_msg(error <= tolerance, "glass at %g m is off by %.2f%% in channel %d", distance,
                      100 * error, channel);
    }
}

START_TEST(glass_is_right_before_inside_and_behind_a_cloud) {
    add_daylight();
    add_slab(0.015);
    view *camera = view_create(WIDTH, HEIGHT, _i);
    assert_glass_is_right(camera, 400, ROUNDING);
    for (int distance = 560; distance <= 640; distance += 40) {
        assert_glass_is_right(camera, distance, 0.05);
    }
    assert_glass_is_right(camera, 800, 0.005);
}
END_TEST

START_TEST(glass_is_right_in_and_around_a_cumulus) {
    add_daylight();
    add_shape(small_shape(1));
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 25 * DEGREE);
    assert_glass_is_right(camera, 450 + 60 * _i, 0.03);
}
END_TEST

START_TEST(glass_between_two_clouds_has_only_the_nearer_before_it) {
    add_daylight();
    add_slab(0.004);
    add_ball((vector){0, 0, -3000}, 1500, 0.01);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_keep_textures(camera);
    view_settle(camera);
    draw_all_over(use_view_shader(
        camera,
        "void main() {"
        "    colour.r = cumulus_veil_at(clouds, depth, haze, uv(), 800.0).transmittance.r;"
        "    colour.g = cumulus_veil_at(clouds, depth, haze, uv(), 1900.0).transmittance.r;"
        "    colour.ba = cumulus_veil_at(clouds, depth, haze, uv(), 5000.0).transmittance.rr;"
        "}"));
    const picture middle = picture_crop(picture_read(camera->canvas), 14, 10, 4, 4);
    assert_near(picture_mean(middle, RED), exp(-0.004 * SLAB_THICKNESS), 0.02);
    assert_near(picture_mean(middle, GREEN), exp(-0.004 * SLAB_THICKNESS), 0.02);
    ck_assert_double_lt(picture_mean(middle, BLUE), 0.001);
}
END_TEST

START_TEST(glass_is_sorted_with_billboards_alone_or_among_volumes) {
    /* Near and far cloud are told apart by their brightness, and not by their hue. */
    world_add_light(NULL);
    add_card(card_at((vector){0, 0, 300}, 400), 60, 0, 160);
    if (_i) {
        add_slab(0.01);
    }
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    assert_glass_is_right(camera, 200, ROUNDING);
    assert_glass_is_right(camera, 500, 0.03);
}
END_TEST

START_TEST(glass_takes_the_haze_that_geometry_does) {
    static const double DISTANCES[] = {5, 300, 4000, 40000};
    cumulus_atmosphere_desc desc = quick_air();
    desc.visibility = 8000.0f;
    add_air(desc);
    view *camera = view_of_sky(WIDTH, HEIGHT, 40);
    view_face(camera, 800, toward(5, 140));
    camera->frame.exposure = 8.0f;
    assert_glass_is_right(camera, DISTANCES[_i], 0.005);
}
END_TEST

START_TEST(the_colour_texture_holds_what_was_blended_into_the_viewport) {
    cumulus_volume *cloud = add_lit_lumps();
    view *camera = view_create(WIDTH + 9, HEIGHT + 6, CUMULUS_QUALITY_LOW);
    memcpy(camera->frame.viewport, (int32_t[]){5, 3, WIDTH, HEIGHT}, sizeof camera->frame.viewport);
    camera->frame.tone_map = _i;
    ck_assert_uint_eq(outputs_of(camera->pass).colour_texture, 0);
    const picture without = view_settle(camera);
    view_keep_textures(camera);
    ck_assert(picture_equals(view_settle(camera), without));

    const GLuint name = outputs_of(camera->pass).colour_texture;
    const picture layer = read_texture(GL_TEXTURE_2D, name, 0);
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i += 4) {
        layer.rgba[i + BLUE] += layer.rgba[i + ALPHA];
    }
    assert_alike(layer, picture_crop(without, 5, 3, WIDTH, HEIGHT), ROUNDING);

    place_volume(cloud, matrix_translation((vector){0, 0, 5000}));
    view_render(camera, 1);
    ck_assert_uint_eq(outputs_of(camera->pass).colour_texture, name);
    ck_assert_double_eq(picture_mean(read_texture(GL_TEXTURE_2D, name, 0), ALPHA), 1.0);
    const GLuint depth = outputs_of(camera->pass).depth_texture;
    ck_assert_double_eq(picture_mean(read_texture(GL_TEXTURE_2D_ARRAY, depth, 0), BLUE), 0.0);
}
END_TEST

START_TEST(the_cloud_distance_is_a_free_path_behind_the_surface) {
    add_daylight();
    add_slab(0.05);
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 200);
    view_keep_textures(camera);
    view_settle(camera);
    draw_all_over(use_view_shader(
        camera, "void main() { colour = vec4(cumulus_cloud_distance(depth, uv())); }"));
    ck_assert_double_eq_tol(picture_mean(picture_read(camera->canvas), RED),
                            600 - SLAB_THICKNESS / 2 + 1 / 0.05, 3);
}
END_TEST

void add_transparent_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "transparents");
    tcase_add_loop_test(group, glass_is_right_before_inside_and_behind_a_cloud, 0, QUALITY_COUNT);
    tcase_add_loop_test(group, glass_is_right_in_and_around_a_cumulus, 0, 5);
    tcase_add_test(group, glass_between_two_clouds_has_only_the_nearer_before_it);
    tcase_add_loop_test(group, glass_is_sorted_with_billboards_alone_or_among_volumes, 0, 2);
    tcase_add_loop_test(group, glass_takes_the_haze_that_geometry_does, 0, 4);
    tcase_add_loop_test(group, the_colour_texture_holds_what_was_blended_into_the_viewport, 0, 2);
    tcase_add_test(group, the_cloud_distance_is_a_free_path_behind_the_surface);
}
