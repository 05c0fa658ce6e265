/* Lamps, and the sun, the moon, the sky and the ground of an atmosphere. */
#include "suite.h"

#include "support/air.h"
#include "support/lamps.h"

#include <math.h>

static const ball BALL = {{0, 0, 0}, 100, 0.01};

static cumulus_volume *add_round_cloud(vector centre, double anisotropy) {
    cumulus_volume_desc medium = plain_medium(BALL.extinction, matrix_translation(centre));
    medium.albedo = 1.0f;
    medium.anisotropy = (float)anisotropy;
    return add_grid(grid_ball(BALL.radius, BALL.radius / 8), medium);
}

/* The ball fills it. */
static view *close_view(void) {
    view *camera = tracing_view(8);
    view_set_orthographic(camera, BALL.radius);
    return camera;
}

START_TEST(lamps_of_every_type_scatter_once_as_the_integral_says) {
    add_round_cloud(ORIGIN, 0.3);
    set_gains(1, 0, 0);
    const cumulus_light_desc lamps[] = {
        point_lamp((vector){150, 0, 0}, 1e4),
        spot_lamp((vector){0, 200, 0}, 4e4, (vector){0, -1, 0}, 0.3),
        area_lamp((vector){0, -140, 0}, 1e4, (vector){0, 1, 0}, 120, 60)};
    for (int i = 0; i < COUNT(lamps); ++i) {
        add_lamp(lamps[i]);
    }
    view *camera = close_view();
    assert_near(picture_mean(trace(camera, 384), RED),
                picture_mean(expected_lamplit_ball(camera, BALL, 0.3, lamps, COUNT(lamps)), RED),
                0.05);
}
END_TEST

/* Connections to a light turn only if some cloud scatters forward. */
START_TEST(a_lamps_light_is_the_same_whether_or_not_connections_turn) {
    add_round_cloud(ORIGIN, 0.0);
    add_lamp(point_lamp((vector){130, 0, 0}, 1e4));
    set_gains(0, 1, 0);
    const double with_straight_rays = picture_mean(trace(close_view(), 256), RED);
    add_round_cloud((vector){0, 1e5, 0}, 0.8);
    assert_near(picture_mean(trace(close_view(), 384), RED), with_straight_rays, 0.08);
}
END_TEST

static const vector ALOFT = {0, 3000, 0};

/* One term of the light of a ball there, with no sky or haze. */
static colour radiance_of_ball(cumulus_debug_view term) {
    view *camera = close_view();
    view_look(camera, vector_add(ALOFT, (vector){0, 0, 600}), ALOFT);
    view_set_debug(camera, term);
    camera->background[BLUE] = 0.0f;
    const picture image = trace(camera, 256);
    return (colour){
        {picture_mean(image, RED), picture_mean(image, GREEN), picture_mean(image, BLUE)}};
}

START_TEST(the_sun_and_the_moon_come_through_the_air_as_the_host_is_told) {
    cumulus_heavens heavens = plain_heavens(_i == 0 ? 4 : -40, 100);
    store_direction(toward(30, 170), heavens.to_moon);
    heavens.moon_gain = 1e5f;
    set_heavens(add_air(quick_air()), heavens);
    add_round_cloud(ALOFT, 0.0);
    cumulus_sunlight light;
    cumulus_sunlight_init(&light, sizeof light);
    assert_ok(cumulus_context_get_sunlight(world(), (double[]){ALOFT.x, ALOFT.y, ALOFT.z}, &light));

    const vector to_key = {light.to_key[0], light.to_key[1], light.to_key[2]};
    const double scattered =
        picture_mean(expected_ball(close_view(), BALL, to_key), SUNLIGHT) / (4 * PI);
    const colour traced = radiance_of_ball(CUMULUS_DEBUG_DIRECT);
    for (int channel = 0; channel < 3; ++channel) {
        assert_near(traced.at[channel], scattered * light.key_irradiance[channel], 0.04);
    }
}
END_TEST

/* Over all directions but the sun's own, from the six faces of a cube. */
static colour mean_of_drawn_sky(vector to_sun) {
    enum { SIDE = 64 };
    static const vector FACES[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                   {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    view *camera = tracing_view(SIDE);
    view_set_lens(camera, 90 * DEGREE);
    colour mean = {{0}};
    for (int face = 0; face < COUNT(FACES); ++face) {
        view_face(camera, ALOFT.y, FACES[face]);
        const picture image = view_render(camera, 1);
        for (int pixel = 0; pixel < SIDE * SIDE; ++pixel) {
            const vector way = view_ray(camera, pixel % SIDE, pixel / SIDE).direction;
            const double share = pow(vector_dot(way, FACES[face]), 3) / (SIDE * SIDE * PI);
            for (int channel = 0; channel < 3 && vector_dot(way, to_sun) < cos(3 * DEGREE);
                 ++channel) {
                mean.at[channel] += share * picture_at(image, pixel, 0)[channel];
            }
        }
    }
    return mean;
}

/* Seen from the side, with the sun across the view, a ball that scatters evenly shows the mean. */
START_TEST(the_sky_and_the_ground_light_cloud_as_they_are_drawn) {
    cumulus_atmosphere *air = add_air(quick_air());
    set_heavens(air, plain_heavens(40, 90));
    const colour drawn = mean_of_drawn_sky(toward(40, 90));
    add_round_cloud(ALOFT, 0.0);
    const double opacity = picture_opacity(expected_ball(close_view(), BALL, ALOFT));
    const colour traced = radiance_of_ball(CUMULUS_DEBUG_AMBIENT);
    for (int channel = 0; channel < 3; ++channel) {
        assert_near(traced.at[channel], drawn.at[channel] * opacity, 0.06);
    }
}
END_TEST

void add_light_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "lights");
    tcase_add_test(group, lamps_of_every_type_scatter_once_as_the_integral_says);
    tcase_add_test(group, a_lamps_light_is_the_same_whether_or_not_connections_turn);
    tcase_add_loop_test(group, the_sun_and_the_moon_come_through_the_air_as_the_host_is_told, 0, 2);
    tcase_add_test(group, the_sky_and_the_ground_light_cloud_as_they_are_drawn);
}
