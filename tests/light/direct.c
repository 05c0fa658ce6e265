/* Light that scatters once, and how lights and terms combine. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/optics.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 24 };

static const struct {
    double anisotropy;
    double albedo;
    double degrees_from_sun;
} SCATTERINGS[] = {{0.8, 1.0, 10}, {0.8, 1.0, 60},   {0.8, 1.0, 170}, {0.0, 1.0, 90},
                   {0.0, 0.4, 90}, {-0.5, 0.8, 150}, {0.95, 1.0, 4}};

START_TEST(thin_cloud_matches_single_scattering_with_henyey_greenstein) {
    const ball cloud = {ORIGIN, 100, 0.002};
    const double angle = SCATTERINGS[_i].degrees_from_sun * DEGREE;
    const vector to_light = {0.6 * sin(angle), 0.8 * sin(angle), -cos(angle)};
    add_sun(vector_scale(to_light, 7.0));
    cumulus_volume_desc medium = plain_medium(cloud.extinction, matrix_identity());
    medium.anisotropy = (float)SCATTERINGS[_i].anisotropy;
    medium.albedo = (float)SCATTERINGS[_i].albedo;
    add_grid(grid_ball(cloud.radius, 5), medium);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_HIGH);
    view_set_orthographic(camera, 220);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);

    const double phase = henyey_greenstein(medium.anisotropy, cos(angle));
    const picture wanted =
        picture_scale_light(expected_ball(camera, cloud, to_light), medium.albedo * phase);
    assert_channel_alike(view_settle(camera), wanted, SUNLIGHT, 0.05);
}
END_TEST

START_TEST(the_phase_follows_each_pixels_own_angle_to_the_sun) {
    const ball cloud = {ORIGIN, 200, 0.001};
    const vector to_light = vector_normalize((vector){0.2, 0.1, -1});
    add_sun(to_light);
    const double anisotropy =
        volume_desc_of(add_ball(ORIGIN, cloud.radius, cloud.extinction)).anisotropy;
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);

    const picture wanted = expected_ball(camera, cloud, to_light);
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) {
            const double cosine = vector_dot(view_ray(camera, x, y).direction, to_light);
            picture_at(wanted, x, y)[SUNLIGHT] *= (float)henyey_greenstein(anisotropy, cosine);
        }
    }
    assert_channel_alike(view_settle(camera), wanted, SUNLIGHT, 0.05);
}
END_TEST

static double brightest_sunlight(picture image) {
    return picture_worst_difference(image, picture_create(image.width, image.height), SUNLIGHT);
}

START_TEST(a_back_lit_cloud_has_a_silver_lining) {
    enum { FINE = 64, CORE = 8 };
    cumulus_light *sun = add_sun((vector){0, 0, 1});
    add_ball(ORIGIN, 100, 0.1);
    view *camera = view_create(FINE, FINE, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 22 * DEGREE);
    const double front_lit = brightest_sunlight(view_settle(camera));

    move_sun(sun, (vector){0, 0, -1});
    const picture image = view_settle(camera);
    const picture core = picture_crop(image, (FINE - CORE) / 2, (FINE - CORE) / 2, CORE, CORE);
    ck_assert_double_gt(brightest_sunlight(image), 2 * picture_mean(core, SUNLIGHT));
    ck_assert_double_gt(brightest_sunlight(image), front_lit);
}
END_TEST

/* A white diffuse wall would return 1 / pi of the irradiance, and thick cloud is nearly one. Light
 * that scattered only once would be a hundredth of that. */
START_TEST(thick_cloud_glows_like_a_white_surface) {
    add_sun((vector){0, 0.3, 1});
    add_ball(ORIGIN, 200, 0.1);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 10 * DEGREE);
    const double radiance = picture_mean(view_settle(camera), SUNLIGHT);
    ck_assert_double_gt(radiance, 0.4 / PI);
    ck_assert_double_lt(radiance, 2.0 / PI);
}
END_TEST

START_TEST(cloud_with_no_albedo_is_black) {
    add_daylight();
    cumulus_volume_desc medium = plain_medium(0.02, matrix_identity());
    medium.albedo = 0.0f;
    add_grid(grid_lumps(), medium);
    const picture image = view_render(view_create(SIDE, SIDE, _i), 2);
    ck_assert_double_gt(picture_opacity(image), 0.05);
    ck_assert_double_eq(picture_mean(image, SUNLIGHT), 0);
    ck_assert_double_eq(picture_mean(image, SKYLIGHT), 0);
}
END_TEST

static picture reference_debug_view(cumulus_debug_view debug_view) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_lens(camera, 25 * DEGREE);
    view_set_debug(camera, debug_view);
    return view_render(camera, 1);
}

START_TEST(the_three_lighting_views_add_up_to_the_picture) {
    add_lit_lumps();
    const picture direct = reference_debug_view(CUMULUS_DEBUG_DIRECT);
    const picture scattered = reference_debug_view(CUMULUS_DEBUG_IN_SCATTERING);
    const picture ambient = reference_debug_view(CUMULUS_DEBUG_AMBIENT);
    ck_assert(picture_mean(direct, SUNLIGHT) > 0 && picture_mean(direct, SKYLIGHT) == 0);
    ck_assert(picture_mean(scattered, SUNLIGHT) > 0 && picture_mean(scattered, SKYLIGHT) == 0);
    ck_assert(picture_mean(ambient, SUNLIGHT) == 0 && picture_mean(ambient, SKYLIGHT) > 0);
    assert_alike(picture_add_light(picture_add_light(direct, scattered), ambient),
                 reference_debug_view(CUMULUS_DEBUG_NONE), ROUNDING);
}
END_TEST

static void assert_lights_add_up(int count, cumulus_debug_view debug_view, double tolerance) {
    set_green_ambient(0, 0);
    add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
    const picture sum = reference_debug_view(debug_view);
    cumulus_light_desc lights[CUMULUS_MAX_LIGHTS];
    for (int index = 0; index < count; ++index) {
        lights[index] = red_sun((vector){cos(2.4 * index), 0.5, sin(2.4 * index)});
        lights[index].irradiance[RED] = 1.0f + 0.25f * (float)index;
        lights[index].irradiance[GREEN] = (float)(index % 2);
        cumulus_light *alone = world_add_light(&lights[index]);
        picture_add_light(sum, reference_debug_view(debug_view));
        cleanup_now(alone);
    }
    for (int index = 0; index < count; ++index) {
        world_add_light(&lights[index]);
    }
    assert_alike(reference_debug_view(debug_view), sum, tolerance);
}

START_TEST(the_direct_light_of_eight_directional_lights_adds_up) {
    assert_lights_add_up(8, CUMULUS_DEBUG_DIRECT, 0.05);
}
END_TEST

START_TEST(two_lights_add_up_with_their_glow) {
    assert_lights_add_up(2, CUMULUS_DEBUG_NONE, 0.10);
}
END_TEST

START_TEST(each_channel_of_a_light_is_scattered_alike) {
    set_green_ambient(0, 0);
    add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
    cumulus_light_desc sun = red_sun((vector){1, 1, 1});
    sun.irradiance[GREEN] = 2.0f;
    sun.irradiance[BLUE] = 5.0f;
    world_add_light(&sun);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    camera->background[BLUE] = 0.0f;
    const picture image = view_render(camera, 1);
    ck_assert_double_gt(picture_mean(image, RED), 0);
    assert_near(picture_mean(image, GREEN), 2 * picture_mean(image, RED), ROUNDING);
    assert_near(picture_mean(image, BLUE), 5 * picture_mean(image, RED), ROUNDING);
}
END_TEST

void add_direct_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "direct");
    tcase_add_loop_test(group, thin_cloud_matches_single_scattering_with_henyey_greenstein, 0,
                        COUNT(SCATTERINGS));
    tcase_add_test(group, the_phase_follows_each_pixels_own_angle_to_the_sun);
    tcase_add_test(group, a_back_lit_cloud_has_a_silver_lining);
    tcase_add_test(group, thick_cloud_glows_like_a_white_surface);
    tcase_add_loop_test(group, cloud_with_no_albedo_is_black, 0, QUALITY_COUNT);
    tcase_add_test(group, the_three_lighting_views_add_up_to_the_picture);
    tcase_add_test(group, the_direct_light_of_eight_directional_lights_adds_up);
    tcase_add_test(group, two_lights_add_up_with_their_glow);
    tcase_add_test(group, each_channel_of_a_light_is_scattered_alike);
}
