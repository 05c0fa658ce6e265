/* The light cache: its shadows, and keeping them up to date. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 24 };
static const double TOLERANCE = 0.05;

/* Along each axis, between two and three of them, and to each side of a change of main axis. */
static const vector SUNS[] = {{1, 0, 0},      {-1, 0, 0},      {0, 1, 0},   {0, -1, 0},
                              {0, 0, 1},      {0, 0, -1},      {1, 1, 0},   {0, -1, 1},
                              {-1, 0, -1},    {1, 1, 1},       {-1, 1, -1}, {1, 0.98, 0.2},
                              {0.98, 1, 0.2}, {-0.3, 0.1, 0.9}};

static view *view_of_cache(void) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, 220);
    view_set_debug(camera, CUMULUS_DEBUG_LIGHT_CACHE);
    return camera;
}

START_TEST(the_cache_holds_the_optical_depth_of_a_ball) {
    const ball cloud = {ORIGIN, 100, 0.015};
    add_sun(SUNS[_i]);
    add_grid(grid_ball(cloud.radius, 4), plain_medium(cloud.extinction, matrix_identity()));
    view *camera = view_of_cache();
    assert_channel_alike(view_settle(camera), expected_ball(camera, cloud, SUNS[_i]), SUNLIGHT,
                         TOLERANCE);
}
END_TEST

START_TEST(the_cache_works_in_world_metres_under_a_turned_and_scaled_transform) {
    const ball cloud = {ORIGIN, 100, 0.015};
    const vector to_light = {0.8, 0.5, -0.3};
    add_sun(to_light);
    const matrix transform =
        matrix_multiply(matrix_rotation((vector){1, 2, 3}, 2.0), matrix_scaling((vector){4, 4, 4}));
    add_grid(grid_ball(25, 1), plain_medium(cloud.extinction, transform));
    view *camera = view_of_cache();
    assert_channel_alike(view_settle(camera), expected_ball(camera, cloud, to_light), SUNLIGHT,
                         TOLERANCE);
}
END_TEST

static const double SLAB_SUN_DEGREES[] = {0, 30, 45, 60};

/* At optical depth t into the slab the sun has crossed t / cosine, and the eye t. */
START_TEST(the_cache_holds_the_optical_depth_of_a_slab) {
    const double cosine = cos(SLAB_SUN_DEGREES[_i] * DEGREE);
    const double optical_depth = 2.0;
    add_sun((vector){sin(SLAB_SUN_DEGREES[_i] * DEGREE), 0, cosine});
    add_slab(optical_depth / SLAB_THICKNESS);
    const double rate = 1 + 1 / cosine;
    assert_near(picture_mean(view_settle(view_of_cache()), SUNLIGHT),
                (1 - exp(-rate * optical_depth)) / rate, TOLERANCE);
}
END_TEST

static view *view_of_direct_light(uint32_t light_cache) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 25 * DEGREE);
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.debug_view = CUMULUS_DEBUG_DIRECT;
    desc.light_cache = light_cache;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    return camera;
}

START_TEST(the_cache_matches_marched_shadow_rays) {
    add_sun(SUNS[_i]);
    add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
    assert_alike(view_settle(view_of_direct_light(1)), view_settle(view_of_direct_light(0)),
                 TOLERANCE);
}
END_TEST

START_TEST(the_cache_view_shows_in_scattered_sunlight_in_green) {
    add_sun((vector){1, 0, 0});
    add_ball(ORIGIN, 100, 0.1);
    view *camera = view_of_cache();
    const picture image = view_settle(camera);
    const picture sunward = picture_crop(image, 2 * SIDE / 3, 0, SIDE / 3, SIDE);
    const picture shaded = picture_crop(image, 0, 0, SIDE / 3, SIDE);
    ck_assert_double_gt(picture_mean(shaded, GREEN), 0);
    ck_assert_double_gt(picture_mean(sunward, GREEN), picture_mean(shaded, GREEN));

    camera->frame.exposure = 5.0f;
    ck_assert(picture_equals(view_settle(camera), image));
}
END_TEST

static void assert_lit_like(view *camera, ball cloud, vector to_light) {
    assert_channel_alike(view_render(camera, 1), expected_ball(camera, cloud, to_light), SUNLIGHT,
                         TOLERANCE);
}

START_TEST(a_jump_of_the_sun_relights_in_the_same_frame) {
    const ball cloud = {ORIGIN, 100, 0.015};
    cumulus_light *sun = add_sun((vector){1, 0, 0});
    add_grid(grid_ball(cloud.radius, 4), plain_medium(cloud.extinction, matrix_identity()));
    view *camera = view_of_cache();
    assert_lit_like(camera, cloud, (vector){1, 0, 0});
    move_sun(sun, (vector){-1, 1, 0});
    assert_lit_like(camera, cloud, (vector){-1, 1, 0});
}
END_TEST

START_TEST(the_light_keeps_up_with_a_sun_that_creeps) {
    const ball cloud = {ORIGIN, 100, 0.015};
    vector to_light = {1, 0, 0};
    cumulus_light *sun = add_sun(to_light);
    add_grid(grid_ball(cloud.radius, 5), plain_medium(cloud.extinction, matrix_identity()));
    view *passing_time = view_create(2, 2, CUMULUS_QUALITY_LOW);
    for (int frame = 0; frame < 100; ++frame) {
        to_light = (vector){cos(0.25 * DEGREE * frame), sin(0.25 * DEGREE * frame), 0};
        move_sun(sun, to_light);
        passing_time->frame.time = frame / 60.0;
        view_render(passing_time, 1);
    }
    view *camera = view_of_cache();
    camera->frame.time = passing_time->frame.time;
    assert_lit_like(camera, cloud, to_light);
}
END_TEST

START_TEST(a_turned_thickened_or_refilled_volume_relights_in_the_same_frame) {
    const vector to_light = {1, 0.3, 0};
    add_sun(to_light);
    cumulus_volume *volume = add_grid(grid_ball(100, 4), plain_medium(0.015, matrix_identity()));
    view *camera = view_of_cache();
    assert_lit_like(camera, (ball){ORIGIN, 100, 0.015}, to_light);

    place_volume(volume, matrix_rotation((vector){0, 0, 1}, 2.5));
    assert_lit_like(camera, (ball){ORIGIN, 100, 0.015}, to_light);

    const cumulus_volume_desc thinner = plain_medium(0.005, matrix_identity());
    assert_ok(cumulus_volume_set(volume, &thinner));
    assert_lit_like(camera, (ball){ORIGIN, 100, 0.005}, to_light);

    const cumulus_grid smaller = grid_empty(52, 52, 52, 4);
    grid_draw_ball(&smaller, (vector){-35, 0, 0}, 60);
    assert_ok(cumulus_volume_set_grid(volume, &smaller));
    assert_lit_like(camera, (ball){{-35, 0, 0}, 60, 0.005}, to_light);
}
END_TEST

static const double SHADE_DISTANCES[] = {400, 5000};
static const double SHADE_OPTICAL_DEPTH = 1.5;

static matrix toward_sun(double distance) {
    return matrix_multiply(matrix_rotation((vector){0, 0, 1}, 30 * DEGREE),
                           matrix_translation((vector){0, distance, 0}));
}

static cumulus_volume *add_shade(double distance) {
    return add_grid(grid_box((vector){480, 96, 480}, 8, 1),
                    plain_medium(SHADE_OPTICAL_DEPTH / 96, toward_sun(distance)));
}

static view *view_of_ball_under_slanting_sun(uint32_t light_cache) {
    add_sun(matrix_apply(toward_sun(1), ORIGIN));
    add_ball(ORIGIN, 100, 0.005);
    return view_of_direct_light(light_cache);
}

START_TEST(one_volume_shadows_another_by_beer_lambert) {
    view *camera = view_of_ball_under_slanting_sun(_i % 2);
    const picture unshaded = view_render(camera, 1);
    add_shade(SHADE_DISTANCES[_i / 2]);
    assert_alike(view_render(camera, 1), picture_scale_light(unshaded, exp(-SHADE_OPTICAL_DEPTH)),
                 TOLERANCE);
}
END_TEST

START_TEST(the_shadows_of_several_volumes_multiply) {
    view *camera = view_of_ball_under_slanting_sun(1);
    const picture unshaded = view_render(camera, 1);
    add_shade(900);
    add_shade(400);
    add_shade(-400);
    assert_alike(view_render(camera, 1),
                 picture_scale_light(unshaded, exp(-2 * SHADE_OPTICAL_DEPTH)), TOLERANCE);
}
END_TEST

START_TEST(a_shadow_leaves_with_a_volume_that_is_moved_hidden_or_destroyed) {
    view *camera = view_of_ball_under_slanting_sun(1);
    const picture unshaded = view_render(camera, 1);
    cumulus_volume *shade = add_shade(400);
    ck_assert_double_lt(picture_mean(view_render(camera, 1), SUNLIGHT),
                        0.5 * picture_mean(unshaded, SUNLIGHT));

    cumulus_volume_desc desc = volume_desc_of(shade);
    if (_i == 0) {
        place_volume(shade, matrix_translation((vector){2000, 400, 0}));
    } else if (_i == 1) {
        desc.visible = 0;
        assert_ok(cumulus_volume_set(shade, &desc));
    } else {
        cleanup_now(shade);
    }
    assert_alike(view_render(camera, 1), unshaded, 0.01);
}
END_TEST

void add_cache_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "cache");
    tcase_add_loop_test(group, the_cache_holds_the_optical_depth_of_a_ball, 0, COUNT(SUNS));
    tcase_add_test(group, the_cache_works_in_world_metres_under_a_turned_and_scaled_transform);
    tcase_add_loop_test(group, the_cache_holds_the_optical_depth_of_a_slab, 0,
                        COUNT(SLAB_SUN_DEGREES));
    tcase_add_loop_test(group, the_cache_matches_marched_shadow_rays, 0, COUNT(SUNS));
    tcase_add_test(group, the_cache_view_shows_in_scattered_sunlight_in_green);
    tcase_add_test(group, a_jump_of_the_sun_relights_in_the_same_frame);
    tcase_add_test(group, the_light_keeps_up_with_a_sun_that_creeps);
    tcase_add_test(group, a_turned_thickened_or_refilled_volume_relights_in_the_same_frame);
    tcase_add_loop_test(group, one_volume_shadows_another_by_beer_lambert, 0,
                        2 * COUNT(SHADE_DISTANCES));
    tcase_add_test(group, the_shadows_of_several_volumes_multiply);
    tcase_add_loop_test(group, a_shadow_leaves_with_a_volume_that_is_moved_hidden_or_destroyed, 0,
                        3);
}
