/* The planet from far away, and things that are above its air. */
#include "suite.h"

#include "measures.h"
#include "model.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 64 };
static const vector DOWN = {0, -1, 0};

/* The planet fills the same share of the picture from any altitude. */
static view *view_of_planet(double altitude, double share_of_width) {
    const double tangent = tan(asin(PLANET_RADIUS / (PLANET_RADIUS + altitude)));
    view *camera = view_of_sky(SIDE, SIDE, 2 * atan(tangent / share_of_width) / DEGREE);
    matrix_store(matrix_multiply(matrix_rotation((vector){1, 0, 0}, PI / 2),
                                 matrix_translation(vector_scale(DOWN, altitude))),
                 camera->frame.view);
    /* The cosine of a right angle must be exactly 0. */
    camera->frame.view[5] = camera->frame.view[10] = camera->frame.view[13] = 0.0;
    return camera;
}

/* A matte ball of albedo 1 with the sun behind the eye has a mean radiance of 2 / (3 pi). */
static void add_bare_white_planet(void) {
    cumulus_atmosphere_desc desc = quick_air();
    for (int channel = RED; channel <= BLUE; ++channel) {
        desc.rayleigh_scattering[channel] = desc.mie_scattering[channel] =
            desc.mie_absorption[channel] = desc.ozone_absorption[channel] = 0.0f;
        desc.ground_albedo[channel] = 1.0f;
    }
    set_heavens(add_air(desc), plain_heavens(90, 0));
}

/* The moon, the sun, and the greatest translation that a view may have. */
static const double FAR_ALTITUDES[] = {3.84e8, 1.5e11, 1e15};

START_TEST(the_planet_has_its_size_and_its_light_from_any_distance) {
    add_bare_white_planet();
    const double share = 0.8;
    const picture image = view_render(view_of_planet(FAR_ALTITUDES[_i], share), 1);
    assert_near(picture_mean(image, GREEN), PI / 4 * share * share * 2 / (3 * PI), 0.02);
    assert_near(picture_at(image, SIDE / 2, SIDE / 2)[GREEN], 1 / PI, 0.01);
    ck_assert_float_eq(picture_at(image, 4, SIDE / 2)[GREEN], 0.0f);
}
END_TEST

START_TEST(the_air_looks_the_same_from_any_great_distance) {
    set_heavens(add_air(quick_air()), plain_heavens(20, 90));
    assert_same_light(view_render(view_of_planet(FAR_ALTITUDES[_i], 0.9), 1),
                      view_render(view_of_planet(1e10, 0.9), 1), _i == 0 ? 0.04 : 0.005);
}
END_TEST

/* A wall that is at the ground has as much air before it as the ground has. */
START_TEST(geometry_that_is_seen_from_far_away_has_the_haze_of_the_air_alone) {
    add_air(quick_air());
    const double altitude = _i ? 3.84e8 : 3.6e7;
    view *camera = view_of_planet(altitude, 100);
    view_set_far_wall(camera, altitude);
    const double black = view_colour(camera).at[GREEN];
    camera->background[GREEN] = 1.0f;
    assert_near(view_colour(camera).at[GREEN] - black,
                model_transmittance(0, (vector){0, 1, 0}, TO_SPACE).at[GREEN], 0.01);
}
END_TEST

static const float HEIGHTS[] = {1e3f, 2e4f, 6e4f};

START_TEST(space_is_black_whatever_the_height_of_the_air) {
    cumulus_atmosphere_desc desc = quick_air();
    desc.height = HEIGHTS[_i];
    cumulus_heavens heavens = plain_heavens(30, 180);
    heavens.glow_gain = 400.0f;
    set_heavens(add_air(desc), heavens);
    view *camera = view_of_sky(4, 4, 20);
    camera->frame.exposure = 1e4f;
    static const double ABOVE[] = {100, 400e3, 3.84e8};
    for (int i = 0; i < 2 * COUNT(ABOVE); ++i) {
        view_face(camera, HEIGHTS[_i] + ABOVE[i / 2], toward(i % 2 ? 70 : 12, 0));
        ck_assert_double_eq(view_colour(camera).at[BLUE], 0.0);
    }
}
END_TEST

/* From 400 km the horizon is 19.8 degrees down, and the top of the air 18.3. */
static const double ORBIT_SUNS[] = {-15, -19.3, -21};

START_TEST(above_the_air_the_sun_shines_until_the_planet_hides_it) {
    const vector place = {0, 400e3, 0};
    const vector to_sun = toward(ORBIT_SUNS[_i], 0);
    const double wanted = model_transmittance(place.y, to_sun, TO_SPACE).at[GREEN];
    cumulus_atmosphere *air = add_air(quick_air());
    add_grid(grid_ball(20, 5), plain_medium(0.02, matrix_translation(place)));
    view *camera = view_of_sky(2, 2, 2);
    view_look(camera, vector_add(place, (vector){300, 0, 0}), place);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    set_heavens(air, plain_heavens(-ORBIT_SUNS[_i], 0));
    const double unfiltered = view_colour(camera).at[GREEN];
    set_heavens(air, plain_heavens(ORBIT_SUNS[_i], 0));
    ck_assert_double_eq_tol(view_colour(camera).at[GREEN] / unfiltered, wanted, 0.03);

    cumulus_sunlight light;
    cumulus_sunlight_init(&light, sizeof light);
    assert_ok(cumulus_context_get_sunlight(world(), (double[]){0, place.y, 0}, &light));
    ck_assert_double_eq_tol(light.sun_irradiance[GREEN], wanted, 0.01);
}
END_TEST

void add_space_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "space");
    tcase_add_loop_test(group, the_planet_has_its_size_and_its_light_from_any_distance, 0,
                        COUNT(FAR_ALTITUDES));
    tcase_add_loop_test(group, the_air_looks_the_same_from_any_great_distance, 0,
                        COUNT(FAR_ALTITUDES));
    tcase_add_loop_test(group, geometry_that_is_seen_from_far_away_has_the_haze_of_the_air_alone, 0,
                        2);
    tcase_add_loop_test(group, space_is_black_whatever_the_height_of_the_air, 0, COUNT(HEIGHTS));
    tcase_add_loop_test(group, above_the_air_the_sun_shines_until_the_planet_hides_it, 0,
                        COUNT(ORBIT_SUNS));
}
