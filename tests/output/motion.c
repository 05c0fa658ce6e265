/* Motion vectors, depth and the reactive mask, against known motion. */
#include "suite.h"

#include "support/billboards.h"
#include "support/cleanup.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 48, MIDDLE = SIDE / 2 };
/* The front of the cloud, and the pixels that a metre spans there under a 40 degree lens. */
static const double CLOUD_M = 600;
#define PIXELS_PER_M (0.5 * SIDE / tan(20 * DEGREE) / CLOUD_M)

/* An opaque plate that covers the middle of the picture. */
static cumulus_volume *add_plate(double extinction) {
    return add_grid(grid_box((vector){200, 200, 16}, 4, 1),
                    plain_medium(extinction, matrix_translation((vector){0, 0, -8})));
}

static void stand_at(view *camera, double x) {
    view_look(camera, (vector){x, 0, CLOUD_M}, (vector){x, 0, 0});
}

static view *view_with_motion(cumulus_quality quality) {
    scale_solved_light(0);
    view *camera = view_create(SIDE, SIDE, quality);
    camera->frame.write_motion = 1;
    view_render(camera, 3);
    return camera;
}

static const float *texel_of(GLuint texture, int x, int y) {
    return picture_at(read_texture(GL_TEXTURE_2D, texture, 0), x, y);
}

#define assert_motion(texture, x, y, across, up)         \
    do {                                                 \
        const float *found = texel_of(texture, x, y);    \
        ck_assert_double_eq_tol(found[0], across, 0.02); \
        ck_assert_double_eq_tol(found[1], up, 0.02);     \
    } while (0)

START_TEST(cloud_has_the_parallax_and_the_depth_of_its_distance) {
    if (_i == CUMULUS_QUALITY_PATH_TRACED + 1) {
        add_card(card_at(ORIGIN, 200), 0, 0, 255);
    } else {
        add_plate(1);
    }
    view *camera = view_with_motion(_i % (CUMULUS_QUALITY_PATH_TRACED + 1));
    stand_at(camera, 10);
    view_render(camera, 1);
    const cumulus_pass_outputs outputs = outputs_of(camera->pass);
    const double slack = _i > CUMULUS_QUALITY_PATH_TRACED ? 0.1 : 0.01;
    assert_near(texel_of(outputs.motion_texture, MIDDLE, MIDDLE)[0], 10 * PIXELS_PER_M, slack);
    assert_near(1 - texel_of(outputs.device_depth_texture, MIDDLE, MIDDLE)[0],
                1 - view_depth_at(camera, CLOUD_M), slack);
    assert_motion(outputs.motion_texture, 1, 1, 0, 0);
    ck_assert_float_eq(texel_of(outputs.device_depth_texture, 1, 1)[0], 1);
    ck_assert_float_eq(texel_of(outputs.reactive_texture, MIDDLE, MIDDLE)[0], 0);
}
END_TEST

START_TEST(a_volume_has_its_own_motion_and_a_cut_has_none) {
    cumulus_volume *plate = add_plate(1);
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    place_volume(plate, matrix_translation((vector){12, -20, -8}));
    view_render(camera, 1);
    const GLuint motion = outputs_of(camera->pass).motion_texture;
    assert_motion(motion, MIDDLE, MIDDLE, -12 * PIXELS_PER_M, 20 * PIXELS_PER_M);
    stand_at(camera, 10);
    camera->frame.camera_cut = 1;
    view_render(camera, 1);
    assert_motion(motion, MIDDLE, MIDDLE, 0, 0);
}
END_TEST

START_TEST(jitter_is_left_out_and_the_scale_applied) {
    add_plate(1);
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    camera->frame.jitter[0] = 0.4f;
    camera->frame.jitter[1] = -0.3f;
    camera->frame.projection[8] -= 2.0 * 0.4 / SIDE;
    camera->frame.projection[9] += 2.0 * 0.3 / SIDE;
    camera->frame.motion_scale[0] = -0.5f;
    stand_at(camera, 10);
    view_render(camera, 1);
    const GLuint motion = outputs_of(camera->pass).motion_texture;
    assert_motion(motion, MIDDLE, MIDDLE, -5 * PIXELS_PER_M, 0);
    assert_motion(motion, 1, 1, 0, 0);
}
END_TEST

START_TEST(a_clear_sky_turns_and_geometry_keeps_its_depth) {
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 0, CLOUD_M}, (vector){0, 15, 0});
    view_render(camera, 1);
    const cumulus_pass_outputs outputs = outputs_of(camera->pass);
    assert_motion(outputs.motion_texture, MIDDLE, MIDDLE, 0, 15 * PIXELS_PER_M);
    add_plate(1);
    stand_at(camera, 0);
    view_set_wall(camera, CLOUD_M / 2);
    view_render(camera, 1);
    stand_at(camera, 10);
    view_render(camera, 1);
    assert_motion(outputs.motion_texture, MIDDLE, MIDDLE, 20 * PIXELS_PER_M, 0);
    ck_assert_float_eq(texel_of(outputs.device_depth_texture, MIDDLE, MIDDLE)[0],
                       view_depth_at(camera, CLOUD_M / 2));
}
END_TEST

START_TEST(thin_cloud_is_reactive_only_while_it_slips_over_the_sky) {
    add_plate(log(2.0) / 16);
    view *camera = view_with_motion(CUMULUS_QUALITY_HIGH);
    const GLuint mask = outputs_of(camera->pass).reactive_texture;
    ck_assert_float_lt(texel_of(mask, MIDDLE, MIDDLE)[0], 0.02f);
    stand_at(camera, 20);
    view_render(camera, 1);
    ck_assert_float_gt(texel_of(mask, MIDDLE, MIDDLE)[0], 0.7f);
    ck_assert_float_eq(texel_of(mask, 1, 1)[0], 0);
}
END_TEST

static void delete_texture(void *name) {
    glDeleteTextures(1, name);
}

/* With 0.2 in every texel. */
static GLuint add_texture(GLenum format, int side) {
    GLuint *name = scratch(1, sizeof *name);
    glGenTextures(1, name);
    cleanup_add(delete_texture, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, side, side);
    glClearTexImage(*name, 0, GL_RG, GL_FLOAT, (const float[]){0.2f, 0.2f});
    return *name;
}

START_TEST(a_depth_that_is_not_a_number_is_the_skys) {
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    const float depth = NAN;
    camera->frame.depth_texture = add_texture(GL_R32F, SIDE);
    glTexSubImage2D(GL_TEXTURE_2D, 0, MIDDLE, MIDDLE, 1, 1, GL_RED, GL_FLOAT, &depth);
    view_render(camera, 1);
    const GLuint depths = outputs_of(camera->pass).device_depth_texture;
    ck_assert_float_eq(texel_of(depths, MIDDLE, MIDDLE)[0], 1);
    ck_assert_float_eq_tol(texel_of(depths, 1, 1)[0], 0.2f, 1e-6f);
}
END_TEST

START_TEST(the_hosts_textures_change_only_under_cloud) {
    enum { CORNER = 8, INNER = SIDE - CORNER };
    add_plate(1);
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    cumulus_frame *frame = &camera->frame;
    frame->viewport[0] = frame->viewport[1] = CORNER;
    frame->viewport[2] = frame->viewport[3] = INNER;
    view_render(camera, 2);
    frame->motion_texture = add_texture(GL_RG16F, SIDE);
    frame->device_depth_texture = add_texture(GL_R32F, SIDE);
    frame->reactive_texture = add_texture(GL_R8, SIDE);
    stand_at(camera, 10);
    view_render(camera, 1);
    /* The cloud is 18 pixels wide, so this is in it only if the corner counts. */
    const int at = CORNER + INNER / 2 + 5;
    assert_motion(frame->motion_texture, at, at, 10 * PIXELS_PER_M * INNER / SIDE, 0);
    assert_near(1 - texel_of(frame->device_depth_texture, at, at)[0],
                1 - view_depth_at(camera, CLOUD_M), 0.01);
    assert_near(texel_of(frame->reactive_texture, at, at)[0], 0.2, 0.01);
    assert_motion(frame->motion_texture, CORNER + 4, CORNER + 4, 0.2, 0.2);
    ck_assert_float_eq(texel_of(frame->device_depth_texture, CORNER + 4, CORNER + 4)[0], 0.2f);
    ck_assert_uint_eq(outputs_of(camera->pass).motion_texture, 0);
}
END_TEST

START_TEST(unfit_textures_are_refused) {
    view *camera = view_with_motion(CUMULUS_QUALITY_MEDIUM);
    const struct {
        GLuint texture;
        const char *cause;
    } cases[] = {{add_texture(GL_RG32F, SIDE), "must be GL_RG16F"},
                 {add_texture(GL_RG16F, SIDE - 1), "does not cover"},
                 {123456, "motion_texture 123456"}};
    for (int i = 0; i < COUNT(cases); ++i) {
        camera->frame.motion_texture = cases[i].texture;
        assert_refused(cumulus_render(camera->pass, &camera->frame), CUMULUS_ERROR_FRAMEBUFFER,
                       cases[i].cause);
    }
}
END_TEST

void add_motion_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "motion");
    /* Each quality, and then a billboard. */
    tcase_add_loop_test(group, cloud_has_the_parallax_and_the_depth_of_its_distance, 0,
                        CUMULUS_QUALITY_PATH_TRACED + 2);
    tcase_add_test(group, a_volume_has_its_own_motion_and_a_cut_has_none);
    tcase_add_test(group, jitter_is_left_out_and_the_scale_applied);
    tcase_add_test(group, a_clear_sky_turns_and_geometry_keeps_its_depth);
    tcase_add_test(group, a_depth_that_is_not_a_number_is_the_skys);
    tcase_add_test(group, thin_cloud_is_reactive_only_while_it_slips_over_the_sky);
    tcase_add_test(group, the_hosts_textures_change_only_under_cloud);
    tcase_add_test(group, unfit_textures_are_refused);
}
