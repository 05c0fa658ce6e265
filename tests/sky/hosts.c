/* The sky in a host's own framebuffer, axes, unit and origin. */
#include "suite.h"

#include "measures.h"
#include "support/attachments.h"
#include "support/host.h"
#include "support/scenes.h"

enum { SIDE = 8 };

/* Sky in the upper half, and a coloured wall 30 km away in the lower. */
static view *view_of_sky_and_wall(void) {
    view *camera = view_of_sky(SIDE, SIDE, 20);
    view_face(camera, 1500, toward(8, 30));
    view_set_far_wall(camera, 30e3);
    float depths[SIDE * SIDE];
    for (int pixel = 0; pixel < COUNT(depths); ++pixel) {
        depths[pixel] = pixel < COUNT(depths) / 2 ? view_depth_at(camera, 30e3) : 1.0f;
    }
    view_set_depth(camera, depths);
    store_direction((vector){0.1, 0.05, 0.2}, camera->background);
    return camera;
}

/* Dual-source blending is not allowed there, so a draw of the haze takes another path. */
START_TEST(several_draw_buffers_get_the_same_picture_in_the_first_alone) {
    add_air(earth_air());
    const target *normals = host_add_target(SIDE, SIDE, GL_RGBA32F);
    view *camera = view_of_sky_and_wall();
    attach_colour(camera->canvas, _i ? RENDERBUFFER : IMMUTABLE_TEXTURE, GL_RGBA32F);
    const picture wanted = view_render(camera, 1);
    target_clear(normals, (float[]){0.25f, 0.5f, 0.75f}, 1.0f);
    const picture untouched = picture_read(normals);

    view_clear(camera);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, normals->colour_texture, 0);
    glDrawBuffers(2, (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    assert_ok(cumulus_render(camera->pass, &camera->frame));
    const picture got = picture_read(camera->canvas);
    assert_same_light(got, wanted, ROUNDING);
    ck_assert_double_eq(picture_mean(got, ALPHA), 1.0);
    ck_assert(picture_equals(picture_read(normals), untouched));
}
END_TEST

START_TEST(a_near_far_plane_and_none_give_the_same_sky) {
    add_air(earth_air());
    view *camera = view_of_sky(SIDE, SIDE, 60);
    view_face(camera, 2, toward(10, 30));
    const picture wanted = view_render(camera, 1);
    camera->frame.projection[10] = -1000.1 / 999.9;
    camera->frame.projection[14] = -200.0 / 999.9;
    target_clear(camera->canvas, camera->background, 1.0f);
    camera->frame.depth_texture = camera->canvas->depth_texture;
    assert_same_light(view_render(camera, 1), wanted, ROUNDING);
}
END_TEST

START_TEST(a_tone_mapped_sky_is_the_same_whoever_encodes_it) {
    add_air(earth_air());
    view *camera = view_of_sky(SIDE, SIDE, 60);
    view_face(camera, 2, toward(35, 30));
    camera->frame.exposure = 5.0f;
    camera->frame.tone_map = 1;
    view_use_target(camera, host_add_target(SIDE, SIDE, GL_RGBA8));
    const picture by_library = view_render(camera, 1);
    view_use_target(camera, host_add_target(SIDE, SIDE, GL_SRGB8_ALPHA8));
    assert_same_light(view_render(camera, 1), by_library, 0.01);
}
END_TEST

/* A night at Greenwich with a gibbous moon, stars, a cloud and a wall. `host_from_usual` takes
 * metres with Y up to the host's world. */
static picture night_in(matrix host_from_usual, matrix usual_from_host, double metres_per_unit) {
    cumulus_atmosphere *air = add_air(earth_air());
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    set_heavens(air, heavens);
    const cumulus_observer observer = {sizeof observer, 2024, 1, 21, 21, 0, 0, 51.5 * DEGREE, 0};
    assert_ok(cumulus_atmosphere_set_observer(air, &observer));
    const vector unit = vector_scale((vector){1, 1, 1}, metres_per_unit);
    const matrix place =
        matrix_multiply(matrix_translation((vector){0, 5000, -20e3}), matrix_scaling(unit));
    add_grid(grid_ball(2000, 500), plain_medium(0.001, matrix_multiply(host_from_usual, place)));

    view *camera = view_of_sky_and_wall();
    camera->frame.exposure = 3000.0f;
    view_face(camera, 1500, toward(8, 0));
    const matrix shrink = matrix_scaling(vector_scale((vector){1, 1, 1}, 1 / metres_per_unit));
    matrix_store(
        matrix_multiply(shrink, matrix_multiply(matrix_load(camera->frame.view), usual_from_host)),
        camera->frame.view);
    camera->frame.projection[14] /= metres_per_unit;
    return view_render(camera, 1);
}

START_TEST(a_host_with_z_up_centimetres_and_a_moved_origin_sees_the_same_sky) {
    cumulus_context_desc desc = world_desc();
    world_open(&desc);
    const picture wanted = night_in(matrix_identity(), matrix_identity(), 1);

    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    const vector origin = {3e5, -2e5, 4e5};
    assert_ok(cumulus_context_set_origin(world(), (double[]){origin.x, origin.y, origin.z}));
    const vector east = {1, 0, 0};
    const matrix host_from_usual = matrix_multiply(
        matrix_translation(vector_scale(origin, -1)),
        matrix_multiply(matrix_scaling((vector){100, 100, 100}), matrix_rotation(east, PI / 2)));
    const matrix usual_from_host = matrix_multiply(
        matrix_multiply(matrix_rotation(east, -PI / 2), matrix_scaling((vector){0.01, 0.01, 0.01})),
        matrix_translation(origin));
    assert_same_light(night_in(host_from_usual, usual_from_host, 0.01), wanted, 0.005);
}
END_TEST

START_TEST(with_z_up_a_sun_along_z_is_overhead) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    world_open(&desc);
    cumulus_heavens heavens = plain_heavens(0, 0);
    store_direction((vector){0, 0, 1}, heavens.to_sun);
    set_heavens(add_air(earth_air()), heavens);
    view *probe = probe_create();
    view_look(probe, (vector){0, 0, 2}, (vector){0, 0, 3});
    ck_assert_double_gt(view_colour(probe).at[GREEN], 1e4);
}
END_TEST

void add_host_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "hosts");
    tcase_add_loop_test(group, several_draw_buffers_get_the_same_picture_in_the_first_alone, 0, 2);
    tcase_add_test(group, a_near_far_plane_and_none_give_the_same_sky);
    tcase_add_test(group, a_tone_mapped_sky_is_the_same_whoever_encodes_it);
    tcase_add_test(group, a_host_with_z_up_centimetres_and_a_moved_origin_sees_the_same_sky);
    tcase_add_test(group, with_z_up_a_sun_along_z_is_overhead);
}
