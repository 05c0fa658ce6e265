/* The light that the sun, the moon and the sky give to clouds. */
#include "suite.h"

#include "measures.h"
#include "model.h"
#include "support/cleanup.h"
#include "support/scenes.h"

#include <math.h>

static cumulus_atmosphere *add_unseen_air(void) {
    cumulus_atmosphere_desc desc = earth_air();
    desc.draw_sky = desc.draw_haze = 0;
    return add_air(desc);
}

/* One term of the light of a small cloud over the origin, seen from the east. */
static colour cloud_light(double altitude, cumulus_debug_view term, double exposure) {
    const vector centre = {0, altitude, 0};
    cumulus_volume *cloud =
        add_grid(grid_ball(20, 5), plain_medium(0.02, matrix_translation(centre)));
    view *camera = view_of_sky(2, 2, 2);
    view_look(camera, vector_add(centre, (vector){300, 0, 0}), centre);
    view_set_debug(camera, term);
    camera->frame.exposure = (float)exposure;
    const colour light = colour_scaled(view_colour(camera), 1 / exposure);
    cleanup_now(cloud);
    return light;
}

/* The same under a white light of irradiance 1, with no atmosphere. */
static colour direct_light_in_vacuum(vector to_light) {
    cumulus_light_desc desc = red_sun(to_light);
    desc.irradiance[GREEN] = desc.irradiance[BLUE] = 1.0f;
    cumulus_light *light = world_add_light(&desc);
    const colour lit = cloud_light(1000, CUMULUS_DEBUG_DIRECT, 100);
    ck_assert_double_gt(lit.at[RED], 1e-4);
    cleanup_now(light);
    return lit;
}

static const struct {
    double altitude, sun_elevation;
} SUNLIT[] = {{1000, 60}, {1000, 5}, {9000, 5}, {11e3, -2}};

START_TEST(sunlight_is_reddened_by_the_air_above_each_cloud) {
    const double altitude = SUNLIT[_i].altitude;
    const vector to_sun = toward(SUNLIT[_i].sun_elevation, 200);
    const colour unfiltered = direct_light_in_vacuum(to_sun);
    set_heavens(add_unseen_air(), plain_heavens(SUNLIT[_i].sun_elevation, 200));
    assert_colour_near(cloud_light(altitude, CUMULUS_DEBUG_DIRECT, 1e4),
                       colour_product(unfiltered, model_transmittance(altitude, to_sun, TO_SPACE)),
                       0.03);
}
END_TEST

/* At -2 degrees the planet's shadow reaches up to 3.9 km. */
START_TEST(after_sunset_high_cloud_glows_red_and_low_cloud_has_only_the_sky) {
    set_heavens(add_unseen_air(), plain_heavens(-2, 200));
    const colour high = cloud_light(10e3, CUMULUS_DEBUG_NONE, 1e3);
    const colour low = cloud_light(1000, CUMULUS_DEBUG_NONE, 1e3);
    ck_assert_double_gt(high.at[RED], 2 * high.at[BLUE]);
    ck_assert_double_gt(high.at[RED], 4 * low.at[RED]);
    ck_assert_double_gt(low.at[BLUE], 0.0);
    assert_colour_near(low, cloud_light(1000, CUMULUS_DEBUG_AMBIENT, 1e3), ROUNDING);
}
END_TEST

/* A cloud that absorbs nothing takes on a radiance within the range of that around it. */
START_TEST(ambient_light_comes_from_the_sky_and_not_from_the_context) {
    cumulus_atmosphere *air = add_air(earth_air());
    const colour ambient = cloud_light(1000, CUMULUS_DEBUG_AMBIENT, 10);
    set_green_ambient(5, 5);
    assert_colour_near(cloud_light(1000, CUMULUS_DEBUG_AMBIENT, 10), ambient, 0.0);
    view *probe = probe_create();
    const colour darkest = probe_radiance(probe, 1000, toward(50, 0));
    const colour brightest = probe_radiance(probe, 1000, toward(3, 180));
    const double opacity = 1 - exp(-0.02 * 39);
    for (int channel = RED; channel <= BLUE; ++channel) {
        ck_assert_double_gt(ambient.at[channel], opacity * darkest.at[channel]);
        ck_assert_double_lt(ambient.at[channel], opacity * brightest.at[channel]);
    }
    ck_assert_double_gt(ambient.at[BLUE], ambient.at[RED]);

    cleanup_now(air);
    assert_near(cloud_light(1000, CUMULUS_DEBUG_AMBIENT, 10).at[GREEN], 5 * opacity, 0.1);
}
END_TEST

/* Phase angles, and the light as a share of the full moon's: by the usual phase curve, 0.026 a +
 * 4e-9 a^4 magnitudes less. The full moon is 14 magnitudes fainter than the sun. */
static const double PHASES[][2] = {{0, 1.0}, {60, 0.23}, {90, 0.09}};

START_TEST(moonlight_on_a_cloud_follows_the_phase) {
    const vector to_moon = toward(40, 200);
    const colour full = colour_product(colour_scaled(direct_light_in_vacuum(to_moon), 2.5e-6),
                                       model_transmittance(1000, to_moon, TO_SPACE));
    cumulus_heavens heavens = plain_heavens(-40 - PHASES[_i][0], 20);
    store_direction(to_moon, heavens.to_moon);
    store_direction((vector){0.5, 1, 2}, heavens.moonlight_tint);
    heavens.moon_gain = 10.0f;
    cumulus_atmosphere *air = add_unseen_air();
    set_heavens(air, heavens);
    assert_colour_near(cloud_light(1000, CUMULUS_DEBUG_DIRECT, 1e7),
                       colour_product(colour_scaled(full, PHASES[_i][1]), (colour){{5, 10, 20}}),
                       0.08);

    store_direction(toward(-10, 200), heavens.to_moon);
    set_heavens(air, heavens);
    ck_assert_double_eq(cloud_light(1000, CUMULUS_DEBUG_DIRECT, 1e7).at[RED], 0.0);
}
END_TEST

void add_cloud_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "clouds");
    tcase_add_loop_test(group, sunlight_is_reddened_by_the_air_above_each_cloud, 0, COUNT(SUNLIT));
    tcase_add_test(group, after_sunset_high_cloud_glows_red_and_low_cloud_has_only_the_sky);
    tcase_add_test(group, ambient_light_comes_from_the_sky_and_not_from_the_context);
    tcase_add_loop_test(group, moonlight_on_a_cloud_follows_the_phase, 0, COUNT(PHASES));
}
