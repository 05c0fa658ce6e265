/* The clear sky against integrals on the CPU. */
#include "suite.h"

#include "measures.h"
#include "model.h"

#include <math.h>

static const struct {
    double altitude, sun_elevation;
} PLACES[] = {{2, 50}, {3000, 8}, {12e3, -2}, {400e3, 20}};

/* Elevations from the horizon, and azimuths from the sun. The last two are for low eyes only. */
static const double RAYS[][2] = {{0.4, 20}, {0.6, 130}, {12, 15}, {70, 200}};

static int ray_count(double altitude) {
    return altitude < 60e3 ? COUNT(RAYS) : 2;
}

static vector direction_of(double altitude, int index) {
    return toward(model_horizon(altitude) + RAYS[index][0], RAYS[index][1]);
}

START_TEST(transmittance_follows_beer_and_lambert) {
    const double altitude = PLACES[_i].altitude;
    add_air(earth_air());
    const view *probe = probe_create();
    for (int index = 0; index < ray_count(altitude); ++index) {
        const vector direction = direction_of(altitude, index);
        static const double DISTANCES[] = {300, 4e3, 25e3, 5e6};
        for (int reach = 0; reach < COUNT(DISTANCES); ++reach) {
            const colour got =
                probe_haze(probe, altitude, direction, DISTANCES[reach]).transmittance;
            const colour wanted = model_transmittance(altitude, direction, DISTANCES[reach]);
            for (int channel = RED; channel <= BLUE; ++channel) {
                /* Of the transmittance, or of the optical depth where that is above 1. */
                const double depth = -log(wanted.at[channel]);
                assert_near(got.at[channel], wanted.at[channel], 0.01 * fmax(depth, 1));
            }
        }
    }
}
END_TEST

/* Over black ground, air this thin scatters about one part in a thousand twice. */
START_TEST(thin_air_shows_single_scattering) {
    const float density = 1e-3f;
    const double altitude = PLACES[_i].altitude;
    cumulus_atmosphere_desc desc = quick_air();
    for (int channel = RED; channel <= BLUE; ++channel) {
        desc.ground_albedo[channel] = 0.0f;
        desc.rayleigh_scattering[channel] *= density;
        desc.mie_scattering[channel] *= density;
        desc.mie_absorption[channel] *= density;
        desc.ozone_absorption[channel] *= density;
    }
    set_heavens(add_air(desc), plain_heavens(PLACES[_i].sun_elevation, 0));
    view *probe = probe_create();
    const float exposure = probe->frame.exposure = 1e4f;
    for (int index = 0; index < ray_count(altitude); ++index) {
        const vector direction = direction_of(altitude, index);
        const colour wanted = model_single_scattering(altitude, direction, TO_SPACE,
                                                      toward(PLACES[_i].sun_elevation, 0), density);
        assert_colour_near(probe_radiance(probe, altitude, direction),
                           colour_scaled(wanted, exposure), 0.02);
    }
}
END_TEST

/* What is scattered again grows with the optical depth, which is least in red. */
START_TEST(multiple_scattering_adds_most_in_blue) {
    add_air(earth_air());
    const vector up = toward(80, 0);
    const colour got = probe_radiance(probe_create(), 2, up);
    const colour once = model_single_scattering(2, up, TO_SPACE, toward(45, 180), 1);
    double gain = 1.05;
    for (int channel = RED; channel <= BLUE; ++channel) {
        ck_assert_double_gt(got.at[channel] / once.at[channel], gain);
        gain = got.at[channel] / once.at[channel];
    }
    ck_assert_double_lt(gain, 2.0);
}
END_TEST

START_TEST(the_sky_is_in_proportion_to_the_sun_and_the_exposure) {
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    const colour unit = probe_radiance(probe, 2, toward(20, 60));
    cumulus_heavens heavens = air_heavens(air);
    store_direction((vector){1e5, 2e5, 4e5}, heavens.sun_irradiance);
    set_heavens(air, heavens);
    probe->frame.exposure = 1e-4f;
    assert_colour_near(view_colour(probe), colour_product(unit, (colour){{10, 20, 40}}), ROUNDING);
}
END_TEST

START_TEST(the_default_sky_is_blue_by_day_and_red_toward_a_setting_sun) {
    cumulus_atmosphere *air = add_bare_air(NULL);
    view *probe = probe_create();
    const colour day = probe_radiance(probe, 2, toward(50, 300));
    ck_assert(day.at[BLUE] > 1.5 * day.at[GREEN] && day.at[GREEN] > 1.3 * day.at[RED]);
    cumulus_heavens heavens = air_heavens(air);
    store_direction(toward(0, 270), heavens.to_sun);
    set_heavens(air, heavens);
    const colour glow = probe_radiance(probe, 2, toward(1.5, 272));
    ck_assert(glow.at[RED] > glow.at[GREEN] && glow.at[GREEN] > glow.at[BLUE]);
    const colour zenith = probe_radiance(probe, 2, toward(90, 0));
    ck_assert(zenith.at[BLUE] > zenith.at[GREEN] && zenith.at[GREEN] > zenith.at[RED]);
}
END_TEST

void add_physics_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "physics");
    tcase_add_loop_test(group, transmittance_follows_beer_and_lambert, 0, COUNT(PLACES));
    tcase_add_loop_test(group, thin_air_shows_single_scattering, 0, COUNT(PLACES));
    tcase_add_test(group, multiple_scattering_adds_most_in_blue);
    tcase_add_test(group, the_sky_is_in_proportion_to_the_sun_and_the_exposure);
    tcase_add_test(group, the_default_sky_is_blue_by_day_and_red_toward_a_setting_sun);
}
