/* How the picture converges, and what starts it again. */
#include "suite.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/edits.h"
#include "support/lamps.h"
#include "support/weather.h"

#include <math.h>

static uint64_t paths_of(const view *camera) {
    return view_stats(camera).paths_per_pixel;
}

/* Of a picture whose pixels should all be `wanted`. */
static double noise_of(picture image, double wanted) {
    double sum = 0.0;
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        sum += pow(picture_at(image, pixel, 0)[TRANSMITTANCE] - wanted, 2);
    }
    return sqrt(sum / (image.width * image.height));
}

/* A path gets through or not, so the noise is that of the binomial distribution. */
START_TEST(each_frame_adds_an_independent_path_to_every_pixel) {
    add_slab(log(2.0) / SLAB_THICKNESS);
    set_gains(0, 0, 0);
    view *camera = tracing_view(20);
    view_set_orthographic(camera, 200);
    assert_near(noise_of(view_render(camera, 1), 0.5), 0.5, ROUNDING);
    assert_near(noise_of(view_render(camera, 3), 0.5), 0.5 / 2, 0.12);
    assert_near(noise_of(view_render(camera, 12), 0.5), 0.5 / 4, 0.12);
    ck_assert_uint_eq(paths_of(camera), 16);
}
END_TEST

START_TEST(the_picture_depends_only_on_the_number_of_paths) {
    add_lit_lumps();
    view *batched = tracing_view(9);
    trace(batched, 2);
    const picture wanted = view_render(tracing_view(9), 5);
    ck_assert_double_gt(picture_mean(wanted, SUNLIGHT), 0.0);
    ck_assert(picture_equals(trace(batched, 3), wanted));
}
END_TEST

/* They take many dispatches, and more loops than llvmpipe allows in one. */
START_TEST(the_longest_paths_are_followed_to_their_ends) {
    cumulus_volume_desc medium = plain_medium(2.5, matrix_identity());
    medium.albedo = 1.0f;
    medium.anisotropy = 0.0f;
    add_grid(grid_ball(100, 10), medium);
    set_green_ambient(1, 1);
    view *camera = tracing_view(1);
    view_look(camera, ORIGIN, (vector){0, 0, -1});
    view_set_measure(camera, CUMULUS_MEASURE_WORK);
    assert_near(picture_mean(trace(camera, 2), SKYLIGHT), 1.0, ROUNDING);
    const cumulus_pass_stats stats = view_stats(camera);
    ck_assert_uint_eq(stats.rays, 2);
    ck_assert_uint_gt(stats.lit_samples, 20000);
    ck_assert_uint_ge(stats.samples, stats.lit_samples);
}
END_TEST

/* After a change, the picture is that of a new pass; and then it converges again. */
static void assert_restarted(view *camera) {
    const picture image = view_render(camera, 1);
    ck_assert_uint_eq(paths_of(camera), 1);
    view fresh = *camera;
    const cumulus_pass_desc desc = view_pass_desc(camera);
    fresh.pass = world_add_pass(&desc);
    ck_assert(picture_equals(view_render(&fresh, 1), image));
    cleanup_now(fresh.pass);
    view_render(camera, 1);
    ck_assert_uint_eq(paths_of(camera), 2);
}

START_TEST(any_change_of_view_starts_it_again) {
    add_lit_lumps();
    view *camera = tracing_view(4);
    view_render(camera, 2);
    camera->frame.view[12] += 0.01;
    assert_restarted(camera);
    view_set_lens(camera, 20 * DEGREE);
    assert_restarted(camera);
    camera->frame.viewport[2] = 3;
    assert_restarted(camera);
    camera->frame.camera_cut = 1;
    assert_restarted(camera);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    assert_restarted(camera);
}
END_TEST

START_TEST(any_change_of_light_starts_it_again) {
    add_ball(ORIGIN, 200, 0.005);
    cumulus_light *sun = add_daylight();
    view *camera = tracing_view(4);
    view_render(camera, 2);
    move_sun(sun, (vector){0, 1, 0});
    assert_restarted(camera);
    set_green_ambient(0.5, 0.25);
    assert_restarted(camera);
    set_gains(2, 1, 1);
    assert_restarted(camera);
    cumulus_light *lamp = add_lamp(point_lamp(ORIGIN, 1e4));
    assert_restarted(camera);
    set_lamp(lamp, point_lamp((vector){1, 0, 0}, 1e4));
    assert_restarted(camera);
    cleanup_now(lamp);
    assert_restarted(camera);

    cumulus_atmosphere *air = add_air(quick_air());
    assert_restarted(camera);
    set_heavens(air, plain_heavens(44.9, 180));
    assert_restarted(camera);
    cumulus_atmosphere_desc hazy = air_desc(air);
    hazy.visibility = 5000.0f;
    assert_ok(cumulus_atmosphere_set(air, &hazy));
    assert_restarted(camera);
}
END_TEST

START_TEST(any_change_of_cloud_starts_it_again) {
    add_daylight();
    cumulus_volume *cloud = add_ball(ORIGIN, 200, 0.005);
    view *camera = tracing_view(4);
    view_render(camera, 2);
    place_volume(cloud, matrix_translation((vector){1, 0, 0}));
    assert_restarted(camera);
    const cumulus_grid other = grid_ball(200, 12.5);
    grid_values(&other)[0] = 1.0f;
    assert_ok(cumulus_volume_set_grid(cloud, &other));
    assert_restarted(camera);
    cumulus_volume_desc desc = volume_desc_of(cloud);
    desc.detail = 1.0f;
    desc.wind[0] = 5.0;
    assert_ok(cumulus_volume_set(cloud, &desc));
    assert_restarted(camera);
    camera->frame.time += 0.1;
    assert_restarted(camera);
    add_sphere(plain_disturber(matrix_identity()), 50);
    assert_restarted(camera);
    add_layer(still_layer(CUMULUS_CLOUD_CIRRUS, 0.5));
    assert_restarted(camera);
}
END_TEST

START_TEST(what_changes_nothing_in_the_scene_does_not_start_it_again) {
    cumulus_volume *cloud = add_ball(ORIGIN, 200, 0.005);
    cumulus_light *sun = add_sun((vector){0, 1, 0});
    view *camera = tracing_view(6);
    const picture before = trace(camera, 64);
    move_sun(sun, (vector){0, 1, 0});
    place_volume(cloud, matrix_identity());
    view *other = tracing_view(4);
    view_look(other, (vector){900, 0, 0}, ORIGIN);
    view_render(other, 1);
    camera->frame.time += 1.0;
    camera->frame.exposure = 3.0f;
    const picture after = trace(camera, 1);
    ck_assert_uint_eq(paths_of(camera), 65);
    assert_channel_alike(after, picture_scale_light(before, 3.0), SUNLIGHT, 0.08);
}
END_TEST

void add_progress_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "progress");
    tcase_add_test(group, each_frame_adds_an_independent_path_to_every_pixel);
    tcase_add_test(group, the_picture_depends_only_on_the_number_of_paths);
    tcase_add_test(group, the_longest_paths_are_followed_to_their_ends);
    tcase_add_test(group, any_change_of_view_starts_it_again);
    tcase_add_test(group, any_change_of_light_starts_it_again);
    tcase_add_test(group, any_change_of_cloud_starts_it_again);
    tcase_add_test(group, what_changes_nothing_in_the_scene_does_not_start_it_again);
}
