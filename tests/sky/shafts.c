/* Clouds' shadows and lamps' beams in the air. */
#include "suite.h"

#include "measures.h"
#include "model.h"
#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/scenes.h"

#include <math.h>

static const vector UP = {0, 1, 0};
static const vector NORTH = {0, 0, -1};

static void set_shafts_gain(double gain) {
    cumulus_gains gains = world_gains();
    gains.shafts = (float)gain;
    assert_ok(cumulus_context_set_gains(world(), &gains));
}

static void add_opaque_box(vector centre, vector size) {
    add_grid(grid_box(size, size.y / 4, 1), plain_medium(40 / size.y, matrix_translation(centre)));
}

/* The air between the eye and a black wall. */
static colour air_light(view *camera, vector eye, double wall_distance) {
    view_look(camera, eye, vector_add(eye, NORTH));
    view_set_far_wall(camera, wall_distance);
    return view_colour(camera);
}

/* The sun is overhead, and the ray is under the cloud from 3 to 9 km. */
START_TEST(a_shadow_takes_from_the_air_the_sunlight_that_it_would_scatter_once) {
    const vector under = {0, 500, 0};
    const vector beside = {5000, 500, 0};
    const double wall = 15000;
    set_heavens(add_air(earth_air()), plain_heavens(90, 0));
    view *camera = view_of_sky(8, 8, 0.5);
    const colour clear = air_light(camera, under, wall);
    add_opaque_box((vector){0, 2500, -6000}, (vector){4000, 1000, 6000});
    const colour wanted = colour_difference(model_single_scattering(500, NORTH, 9000, UP, 1),
                                            model_single_scattering(500, NORTH, 3000, UP, 1));
    assert_colour_near(colour_difference(clear, air_light(camera, under, wall)), wanted, 0.15);
    assert_colour_near(air_light(camera, beside, wall), clear, 0.01);
    const colour short_of_it = air_light(camera, under, 2000);
    set_shafts_gain(0);
    assert_colour_near(short_of_it, air_light(camera, under, 2000), 0.02);
    assert_colour_near(air_light(camera, under, wall), clear, ROUNDING);
    set_shafts_gain(0.5);
    assert_colour_near(colour_difference(clear, air_light(camera, under, wall)),
                       colour_scaled(wanted, 0.5), 0.15);
}
END_TEST

static const double BEAM_DISTANCE = 1000;
static const double BEAM_ANGLE = 8 * DEGREE;
static const double BEAM_INTENSITY = 1e10;

static void add_searchlight(void) {
    cumulus_light_desc lamp =
        spot_lamp((vector){0, 0, -BEAM_DISTANCE}, BEAM_INTENSITY, UP, BEAM_ANGLE);
    lamp.intensity[GREEN] = lamp.intensity[BLUE] = lamp.intensity[RED];
    add_lamp(lamp);
}

/* Along a level ray through the axis. The cone is as wide as the middle of its fade. */
static colour expected_beam(double altitude) {
    const double width = 2 * altitude * tan(0.875 * BEAM_ANGLE);
    const colour sunlit = model_single_scattering(altitude, NORTH, width, UP, 1);
    const colour sunlight = model_transmittance(altitude, UP, TO_SPACE);
    const colour passed = colour_product(model_transmittance(1, UP, altitude),
                                         model_transmittance(altitude, NORTH, BEAM_DISTANCE));
    colour beam = colour_scaled(colour_product(sunlit, passed), BEAM_INTENSITY / pow(altitude, 2));
    for (int channel = RED; channel <= BLUE; ++channel) {
        beam.at[channel] /= sunlight.at[channel];
    }
    return beam;
}

START_TEST(a_searchlight_draws_its_cone_in_the_air_up_to_a_cloud) {
    const vector low = {0, 400, 0};
    const vector high = {0, 1400, 0};
    const double wall = 4000;
    set_heavens(add_air(earth_air()), plain_heavens(-40, 0));
    add_searchlight();
    view *camera = view_of_sky(8, 8, 0.5);
    assert_colour_near(air_light(camera, low, wall), expected_beam(low.y), 0.10);
    assert_colour_near(air_light(camera, high, wall), expected_beam(high.y), 0.10);
    const double unseen = 0.01 * expected_beam(high.y).at[GREEN];
    ck_assert_double_lt(air_light(camera, (vector){90, low.y, 0}, wall).at[GREEN], unseen);
    ck_assert_double_lt(air_light(camera, low, 600).at[GREEN], unseen);

    add_opaque_box((vector){0, 900, -BEAM_DISTANCE}, (vector){600, 200, 600});
    assert_colour_near(air_light(camera, low, wall), expected_beam(low.y), 0.10);
    ck_assert_double_lt(air_light(camera, high, wall).at[GREEN], unseen);
    set_shafts_gain(0);
    ck_assert_double_lt(air_light(camera, low, wall).at[GREEN], unseen);
}
END_TEST

START_TEST(haze_brightens_a_beam) {
    cumulus_atmosphere_desc desc = earth_air();
    desc.visibility = 10000.0f;
    set_heavens(add_air(desc), plain_heavens(-40, 0));
    add_searchlight();
    ck_assert_double_gt(air_light(view_of_sky(8, 8, 0.5), (vector){0, 400, 0}, 4000).at[RED],
                        2 * expected_beam(400).at[RED]);
}
END_TEST

void add_shaft_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "shafts");
    tcase_add_test(group, a_shadow_takes_from_the_air_the_sunlight_that_it_would_scatter_once);
    tcase_add_test(group, a_searchlight_draws_its_cone_in_the_air_up_to_a_cloud);
    tcase_add_test(group, haze_brightens_a_beam);
}
