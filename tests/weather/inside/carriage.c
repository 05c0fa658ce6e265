/* The wind on a globe, where it turns a layer about the planet's centre. */
#include "suite.h"

#include "support/cleanup.h"

#include <math.h>

static const double PI = 3.141592653589793;
static const double MILLIMETRE = 1e-3;

static cumulus_weather *add_weather_on_globe(double latitude, double longitude, uint32_t up_axis) {
    world(); /* for its GL context */
    cumulus_context_desc desc = world_desc();
    desc.world = up_axis == CUMULUS_UP_Z ? CUMULUS_WORLD_CENTRED : CUMULUS_WORLD_ANCHORED;
    desc.up_axis = up_axis;
    desc.latitude = latitude;
    desc.longitude = longitude;
    world_open(&desc);
    return add_clear_weather();
}

static double radius(void) {
    return cml_sky_planet_radius(&world()->sky);
}

static cml_vector carried(const cml_layer *layer, double time, cml_vector point) {
    return cml_affine_point(cml_layer_carriage(layer, time), point);
}

static void assert_at(cml_vector point, double x, double y, double z, double tolerance) {
    ck_assert_double_lt(cml_vector_distance(point, (cml_vector){{x, y, z}}), tolerance);
}

/* Cloud over the anchor follows the great circle that the wind starts along. */
START_TEST(the_velocity_at_the_anchor_is_the_wind) {
    const double a = 0.9;
    const double o = -2.0;
    const cml_vector up = {{cos(a) * cos(o), cos(a) * sin(o), sin(a)}};
    const cml_vector east = {{-sin(o), cos(o), 0}};
    const cml_vector south = {{sin(a) * cos(o), sin(a) * sin(o), -cos(a)}};
    cumulus_weather *weather = add_weather_on_globe(a, o, (uint32_t)_i);
    cumulus_layer layer = heaps(0.3, 30, 40);
    if (_i == CUMULUS_UP_Z) {
        layer.wind[1] = -40;
        layer.wind[2] = 7;
    }
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0));
    const cml_vector way = cml_vector_moved(cml_vector_scaled(east, 0.6), south, 0.8);
    for (int power = 0; power <= 7; power++) {
        const double time = pow(10, power);
        const double angle = 50 * time / radius();
        const cml_vector wanted = cml_vector_scaled(
            cml_vector_moved(cml_vector_scaled(up, cos(angle)), way, sin(angle)), radius());
        const cml_vector got =
            carried(advance(weather, time), time, cml_vector_scaled(up, radius()));
        ck_assert_double_lt(cml_vector_distance(got, wanted), MILLIMETRE);
    }
}
END_TEST

/* A quarter turn east takes X to Y and Y to -X. One north then takes X to Z and Z to -X. */
START_TEST(changes_of_wind_compose_and_the_offset_carries_the_whole_rotation) {
    cumulus_weather *weather = add_weather_on_globe(0, 0, CUMULUS_UP_Y);
    const double r = radius();
    const double quarter_s = 0.5 * PI * r / 100;
    const cumulus_layer northerly = heaps(0.3, 0, -100);
    assert_ok(cumulus_weather_set_layers(weather, (cumulus_layer[]){heaps(0.3, 100, 0)}, 1, 0));
    advance(weather, quarter_s);
    assert_ok(cumulus_weather_set_layers(weather, &northerly, 1, 0));
    for (int pass = 0; pass < 2; pass++) {
        const cml_layer *layer = advance(weather, 2 * quarter_s);
        assert_at(carried(layer, 2 * quarter_s, (cml_vector){{r, 0, 0}}), 0, r, 0, MILLIMETRE);
        assert_at(carried(layer, 2 * quarter_s, (cml_vector){{0, r, 0}}), 0, 0, -r, MILLIMETRE);
        assert_at(carried(layer, 2 * quarter_s, (cml_vector){{0, 0, r}}), -r, 0, 0, MILLIMETRE);

        double offset[3];
        assert_ok(cumulus_weather_get_offset(weather, 0, offset));
        ck_assert_double_gt(fabs(offset[1]), r);
        cleanup_now(weather);
        weather = add_clear_weather();
        assert_ok(cumulus_weather_set_layers(weather, &northerly, 1, 0));
        assert_ok(cumulus_weather_set_offset(weather, 0, offset));
    }
}
END_TEST

START_TEST(motion_is_even_after_a_million_million_seconds) {
    cumulus_weather *weather = add_weather_on_globe(0, 0, CUMULUS_UP_Y);
    assert_ok(cumulus_weather_set_layers(weather, (cumulus_layer[]){heaps(0.3, 999.9, 0)}, 1, 0));
    const cml_layer *layer = advance(weather, 1e12);
    const cml_vector point = {{radius(), 0, 0}};
    for (int frame = 0; frame < 16; frame++) {
        const double time = 1e12 - frame / 64.0;
        ck_assert_double_eq_tol(cml_vector_distance(carried(layer, time, point),
                                                    carried(layer, time - 1 / 64.0, point)),
                                999.9 / 64, MILLIMETRE);
    }
}
END_TEST

START_TEST(a_planet_that_shrinks_keeps_its_clouds_and_their_speed) {
    cumulus_weather *weather = add_weather_on_globe(0, 0, CUMULUS_UP_Y);
    assert_ok(cumulus_weather_set_layers(weather, (cumulus_layer[]){heaps(0.3, 20, 0)}, 1, 0));
    const double angle = 20 * 1e5 / radius();
    advance(weather, 1e5);
    cumulus_atmosphere_desc air;
    cumulus_atmosphere_desc_init(&air, sizeof air);
    air.planet_radius = 1e6F;
    assert_ok(cumulus_atmosphere_create(world(), &air, &(cumulus_atmosphere *){NULL}));
    const double later = angle + 20 * 1000 / 1e6;
    assert_at(carried(advance(weather, 1e5 + 1000), 1e5 + 1000, (cml_vector){{1e6, 0, 0}}),
              1e6 * cos(later), 1e6 * sin(later), 0, MILLIMETRE);
}
END_TEST

void add_carriage_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "carriage");
    tcase_add_loop_test(group, the_velocity_at_the_anchor_is_the_wind, CUMULUS_UP_Y,
                        CUMULUS_UP_Z + 1);
    tcase_add_test(group, changes_of_wind_compose_and_the_offset_carries_the_whole_rotation);
    tcase_add_test(group, motion_is_even_after_a_million_million_seconds);
    tcase_add_test(group, a_planet_that_shrinks_keeps_its_clouds_and_their_speed);
}
