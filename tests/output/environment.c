/* The cube map of an environment pass. */
#include "suite.h"

#include "support/air.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

enum { SIDE = 32, FACES = 6 };

static picture face_of(cumulus_pass_outputs outputs, int face, int level) {
    return read_texture(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, outputs.environment_texture, level);
}

/* What the view's rays find in the cube, by the driver's own idea of its faces. */
static picture seen_in_cube(const view *camera, cumulus_pass_outputs outputs) {
    const GLuint program = use_host_shader(
        "uniform samplerCube cube; uniform mat4 view; uniform vec4 lens;"
        "void main() {"
        "    vec3 way = vec3((2.0 * gl_FragCoord.xy / lens.zw - 1.0) / lens.xy, -1.0);"
        "    colour = textureLod(cube, way * mat3(view), 0.0);"
        "}");
    const cumulus_frame *frame = &camera->frame;
    float matrix_values[16];
    for (int i = 0; i < 16; ++i) {
        matrix_values[i] = (float)frame->view[i];
    }
    glUniformMatrix4fv(glGetUniformLocation(program, "view"), 1, GL_FALSE, matrix_values);
    glUniform4f(glGetUniformLocation(program, "lens"), (float)frame->projection[0],
                (float)frame->projection[5], (float)frame->viewport[2], (float)frame->viewport[3]);
    set_sampler(program, "cube", 1, GL_TEXTURE_CUBE_MAP, outputs.environment_texture);
    target_clear(camera->canvas, camera->background, 1.0f);
    draw_all_over(program);
    return picture_read(camera->canvas);
}

/* Toward each face, and toward a corner where three meet. */
static const vector WAYS[] = {{1, 0.1, 0.2}, {-1, 0.2, 0.1}, {0.1, 1, 0.2}, {0.2, -1, 0.1},
                              {0.1, 0.2, 1}, {0.2, 0.1, -1}, {1, 1, -1}};

START_TEST(the_cube_shows_the_cloud_that_a_view_does_in_every_direction) {
    add_lit_lumps();
    set_green_ambient(0, 0);
    view *camera = view_create(24, 24, CUMULUS_QUALITY_HIGH);
    view_look(camera, vector_scale(vector_normalize(WAYS[_i]), -330), ORIGIN);
    view_set_lens(camera, 60 * DEGREE);
    const picture cube =
        seen_in_cube(camera, render_outputs(add_environment_pass(2 * SIDE, 1), camera->frame));
    for (int i = 0; i < 4 * cube.width * cube.height; i += 4) {
        cube.rgba[i + TRANSMITTANCE] = cube.rgba[i + ALPHA];
    }
    const picture wanted = view_settle(camera);
    assert_channel_alike(cube, wanted, TRANSMITTANCE, 0.04);
    assert_channel_alike(cube, wanted, SUNLIGHT, 0.06);
}
END_TEST

START_TEST(the_cube_shows_the_sky_and_the_weather) {
    add_air(quick_air());
    add_preset(CUMULUS_PRESET_CLOUDY);
    view *camera = view_create(48, 48, CUMULUS_QUALITY_HIGH);
    view_face(camera, 100, toward(20, 45));
    view_set_lens(camera, 80 * DEGREE);
    const picture wanted = picture_blocks(view_render(camera, 4), 8);
    const cumulus_pass_outputs outputs =
        render_outputs(add_environment_pass(SIDE, 1), camera->frame);
    const picture cube = picture_blocks(seen_in_cube(camera, outputs), 8);
    for (int channel = RED; channel <= BLUE; ++channel) {
        assert_near(picture_mean(cube, channel), picture_mean(wanted, channel), 0.03);
    }
    ck_assert_double_lt(picture_error(cube, wanted, GREEN), 0.05);
}
END_TEST

START_TEST(the_cube_has_the_suns_glow_but_not_its_disc) {
    add_air(quick_air());
    const cumulus_pass_outputs outputs =
        render_outputs(add_environment_pass(SIDE, 1), frame_at((vector){0, 100, 0}, 0));
    view *camera = view_of_sky(8, 8, 6);
    view_face(camera, 100, toward(45, 180));
    const double at_sun = picture_mean(seen_in_cube(camera, outputs), GREEN);
    view_face(camera, 100, toward(45, 187));
    assert_near(at_sun, view_colour(camera).at[GREEN], 0.3);
}
END_TEST

/* The mean step from the last column of one face to the first of the next, all round the horizon,
 * against those to the columns on either side. */
START_TEST(the_faces_meet_with_no_seam) {
    static const int RING[] = {0, 5, 1, 4, 0};
    add_air(quick_air());
    add_preset(CUMULUS_PRESET_CLOUDY);
    cumulus_pass *pass = add_environment_pass(SIDE, FACES);
    double across = 0.0;
    double within = 0.0;
    /* The few edges of cloud that fall on a seam decide one cube's sum, so there are several. */
    for (int place = 0; place < 8; ++place) {
        const vector eye = {130.0 * place, 300, 50.0 * place};
        const cumulus_pass_outputs outputs = render_outputs(pass, frame_at(eye, 0));
        for (int i = 0; i < 4; ++i) {
            const picture left = face_of(outputs, RING[i], 0);
            const picture right = face_of(outputs, RING[i + 1], 0);
            for (int y = 0; y < SIDE; ++y) {
                const double last = picture_at(left, SIDE - 1, y)[GREEN];
                const double first = picture_at(right, 0, y)[GREEN];
                across += fabs(first - last);
                within += 0.5 * fabs(picture_at(left, SIDE - 2, y)[GREEN] - last) +
                          0.5 * fabs(picture_at(right, 1, y)[GREEN] - first);
            }
        }
    }
    ck_assert_double_gt(within, 0.0);
    ck_assert_double_lt(across, 1.1 * within);
}
END_TEST

static int faces_with_green(cumulus_pass_outputs outputs, double radiance) {
    int count = 0;
    for (int face = 0; face < FACES; ++face) {
        count +=
            relative_error(picture_mean(face_of(outputs, face, 0), GREEN), radiance) < ROUNDING;
    }
    return count;
}

START_TEST(faces_take_turns_but_a_cut_draws_all_and_exposure_reaches_all) {
    const int each = _i;
    cumulus_pass *pass = add_environment_pass(4, each);
    cumulus_frame frame = frame_at(ORIGIN, 0);
    set_green_ambient(1, 1);
    ck_assert_int_eq(faces_with_green(render_outputs(pass, frame), 1), FACES);
    set_green_ambient(3, 3);
    for (int drawn = each; drawn < FACES + each; drawn += each) {
        ck_assert_int_eq(faces_with_green(render_outputs(pass, frame), 3), (int)fmin(drawn, FACES));
    }
    frame.exposure = 0.25f;
    ck_assert_int_eq(faces_with_green(render_outputs(pass, frame), 0.75), FACES);
    set_green_ambient(8, 8);
    frame.camera_cut = 1;
    ck_assert_int_eq(faces_with_green(render_outputs(pass, frame), 2), FACES);
}
END_TEST

START_TEST(a_jump_of_the_sun_redraws_every_face) {
    add_lit_lumps();
    cumulus_pass *pass = add_environment_pass(8, 1);
    const cumulus_frame frame = frame_at((vector){0, 0, 300}, 0);
    const double by_day = picture_mean(face_of(render_outputs(pass, frame), 5, 0), SUNLIGHT);
    cumulus_light_desc brighter;
    cumulus_light_desc_init(&brighter, sizeof brighter);
    memcpy(brighter.to_light, (float[]){0, 0, 1}, sizeof brighter.to_light);
    brighter.irradiance[RED] = 1000.0f;
    cumulus_light *light = NULL;
    assert_ok(cumulus_light_create(world(), &brighter, &light));
    const picture after = face_of(render_outputs(pass, frame), 5, 0);
    cumulus_light_destroy(light);
    ck_assert_double_gt(picture_mean(after, SUNLIGHT), 10.0 * by_day);
}
END_TEST

START_TEST(each_mip_level_is_the_mean_of_the_first) {
    add_lit_lumps();
    const cumulus_pass_outputs outputs =
        render_outputs(add_environment_pass(2 * SIDE, 1), frame_at((vector){0, 0, 300}, 0));
    const picture finest = face_of(outputs, 5, 0);
    for (int level = 1; 1 << level <= 2 * SIDE; ++level) {
        const picture wanted = picture_blocks(finest, 1 << level);
        ck_assert_double_lt(picture_error(face_of(outputs, 5, level), wanted, RED), ROUNDING);
    }
}
END_TEST

void add_environment_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "environment");
    tcase_add_loop_test(group, the_cube_shows_the_cloud_that_a_view_does_in_every_direction, 0,
                        COUNT(WAYS));
    tcase_add_test(group, the_cube_shows_the_sky_and_the_weather);
    tcase_add_test(group, the_cube_has_the_suns_glow_but_not_its_disc);
    tcase_add_test(group, the_faces_meet_with_no_seam);
    tcase_add_loop_test(group, faces_take_turns_but_a_cut_draws_all_and_exposure_reaches_all, 1, 5);
    tcase_add_test(group, a_jump_of_the_sun_redraws_every_face);
    tcase_add_test(group, each_mip_level_is_the_mean_of_the_first);
}
