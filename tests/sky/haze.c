/* Aerial perspective: on the host's geometry, by visibility, under overcast, and switched off. */
#include "suite.h"

#include "measures.h"
#include "model.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

START_TEST(a_wall_fades_into_the_sky_with_distance) {
    add_air(earth_air());
    view *probe = probe_create();
    const vector direction = toward(2, 70);
    for (int power = 0; power < 5; ++power) {
        const double distance = 200 * pow(4, power);
        const colour added = probe_haze(probe, 500, direction, distance).added;
        const colour once = model_single_scattering(500, direction, distance, toward(45, 180), 1);
        for (int channel = RED; channel <= BLUE; ++channel) {
            ck_assert_double_gt(added.at[channel], once.at[channel]);
            ck_assert_double_lt(added.at[channel], 2.5 * once.at[channel]);
        }
    }
    assert_colour_near(probe_haze(probe, 500, direction, 2e6).added,
                       probe_radiance(probe, 500, direction), 0.005);
}
END_TEST

START_TEST(a_valley_below_sea_level_has_the_haze_of_sea_level) {
    add_air(earth_air());
    const view *probe = probe_create();
    const colour wanted = model_transmittance(1, toward(0, 70), 3000);
    assert_colour_near(probe_haze(probe, 1, toward(-5, 70), 3000).transmittance, wanted, 0.005);
    assert_colour_near(probe_haze(probe, -400, toward(0, 70), 3000).transmittance, wanted, 0.005);
}
END_TEST

/* Each with the share by which the distance of 2% contrast may differ. Koschmieder's law takes the
 * air to be the same all along the ray, but over 100 km a level ray climbs out of the haze. */
static const double VISIBILITIES[][2] = {
    {200, 0.03}, {1000, 0.03}, {5000, 0.03}, {20e3, 0.05}, {100e3, 0.15}};

START_TEST(a_black_target_is_lost_at_the_visibility) {
    const double visibility = VISIBILITIES[_i][0];
    const double margin = VISIBILITIES[_i][1] * visibility;
    cumulus_atmosphere_desc desc = earth_air();
    desc.visibility = (float)visibility;
    add_air(desc);
    view *probe = probe_create();
    for (int azimuth = 0; azimuth <= 180; azimuth += 90) {
        const vector level = toward(0, azimuth);
        const double sky = probe_radiance(probe, 2, level).at[GREEN];
        const double nearer = probe_haze(probe, 2, level, visibility - margin).added.at[GREEN];
        const double further = probe_haze(probe, 2, level, visibility + margin).added.at[GREEN];
        ck_assert_double_gt(1 - nearer / sky, 0.02);
        ck_assert_double_lt(1 - further / sky, 0.02);
        assert_near(probe_haze(probe, 2, level, visibility).transmittance.at[GREEN], 0.02, 0.03);
    }
}
END_TEST

static double level_depth(double distance) {
    return -log(probe_haze(probe_create(), 2, toward(0, 70), distance).transmittance.at[GREEN]);
}

/* Observers report a visibility of 20 to 100 km on most fine days. */
START_TEST(weather_brings_haze_unless_the_host_turns_it_off_or_sets_the_visibility) {
    const double distance = 5000;
    cumulus_atmosphere_desc desc = quick_air();
    cumulus_atmosphere *atmosphere = add_air(desc);
    scale_solved_light(0.0f);
    const double clean = level_depth(distance);
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_near(level_depth(distance), clean, 0.01);

    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_FAIR, 0));
    const double visibility = -log(0.02) * distance / level_depth(distance);
    ck_assert(visibility > 20e3 && visibility < 100e3);

    desc.weather_haze = 0;
    assert_ok(cumulus_atmosphere_set(atmosphere, &desc));
    assert_near(level_depth(distance), clean, 0.01);
    desc.weather_haze = 10;
    desc.visibility = (float)distance;
    assert_ok(cumulus_atmosphere_set(atmosphere, &desc));
    assert_near(level_depth(distance), -log(0.02), 0.02);
}
END_TEST

static double saturation(colour value) {
    return 1 - fmin(value.at[RED], fmin(value.at[GREEN], value.at[BLUE])) /
                   fmax(value.at[RED], fmax(value.at[GREEN], value.at[BLUE]));
}

/* The default colours and sun, whose light is white at the ground. */
START_TEST(under_overcast_the_light_and_the_haze_are_grey) {
    cumulus_atmosphere_desc desc = quick_air();
    desc.colour_space = CUMULUS_COLOUR_SPACE_SRGB;
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    set_heavens(add_air(desc), heavens);
    view *probe = probe_create();
    view *upward = view_of_sky(6, 6, 60);
    view_face(upward, 2, toward(60, 315));
    const colour clear_sky = view_colour(upward);
    const colour clear_ground = probe_radiance(probe, 2, toward(-90, 0));
    const colour clear_haze = probe_haze(probe, 2, toward(0, 315), 30e3).added;

    add_preset(CUMULUS_PRESET_OVERCAST);
    const colour sky = view_colour(upward);
    const colour ground = probe_radiance(probe, 2, toward(-90, 0));
    const colour distance = probe_haze(probe, 2, toward(0, 315), 30e3).added;
    ck_assert_double_gt(saturation(clear_sky), 0.6);
    ck_assert_double_lt(saturation(sky), 0.25);
    ck_assert_double_lt(saturation(ground), 0.15);
    ck_assert_double_lt(ground.at[GREEN], 0.6 * clear_ground.at[GREEN]);
    ck_assert_double_gt(ground.at[GREEN], 0.05 * clear_ground.at[GREEN]);
    ck_assert_double_gt(saturation(clear_haze), 0.4);
    ck_assert_double_lt(saturation(distance), 0.25);
    /* With no beam there is no aureole. */
    assert_colour_near(probe_haze(probe, 2, toward(40, 135), 200).added,
                       probe_haze(probe, 2, toward(40, 315), 200).added, 0.1);
}
END_TEST

static void set_switches(cumulus_atmosphere *air, bool has_sky, bool has_haze) {
    cumulus_atmosphere_desc desc = air_desc(air);
    desc.draw_sky = has_sky;
    desc.draw_haze = has_haze;
    assert_ok(cumulus_atmosphere_set(air, &desc));
    ck_assert(air_status(air).is_current);
}

/* The three pixels see the sky, an opaque cloud 20 km away, and a wall beside it. */
START_TEST(the_sky_and_the_haze_switch_off_apart_and_the_clouds_stay) {
    enum { SKY, CLOUD, WALL };
    cumulus_atmosphere *air = add_air(earth_air());
    add_ball((vector){0, 2000, -20e3}, 400, 0.05);
    view *camera = view_of_sky(3, 1, 5);
    view_face(camera, 2000, toward(0, 0));
    view_set_far_wall(camera, 20e3);
    view_set_depth(camera, (float[]){1.0f, 1.0f, view_depth_at(camera, 20e3)});
    const colour host = {{0.25, 0.5, 0.75}};
    store_direction((vector){0.25, 0.5, 0.75}, camera->background);

    colour seen[2][2][3];
    for (int choice = 0; choice < 4; ++choice) {
        set_switches(air, choice / 2, choice % 2);
        const picture image = view_render(camera, 1);
        for (int x = SKY; x <= WALL; ++x) {
            seen[choice / 2][choice % 2][x] = colour_of(picture_at(image, x, 0));
        }
    }
    for (int other = 0; other < 2; ++other) {
        assert_colour_near(seen[0][other][SKY], host, 0.0);
        assert_colour_near(seen[other][0][WALL], host, 0.0);
        assert_colour_near(seen[0][other][CLOUD], seen[1][other][CLOUD], 0.05);
        ck_assert_double_lt(seen[1][other][SKY].at[BLUE], 0.2);
        ck_assert_double_lt(seen[other][1][WALL].at[BLUE], 0.6);
    }
    ck_assert(seen[0][0][CLOUD].at[BLUE] > 0.05 && seen[0][0][CLOUD].at[BLUE] < 0.5);

    /* The cloud has the haze that a wall at its face would have. */
    const haze before = probe_haze(probe_create(), 2000, toward(0, 0), 19.6e3);
    assert_colour_near(colour_difference(seen[1][1][CLOUD], before.added),
                       colour_product(seen[1][0][CLOUD], before.transmittance), 0.02);
}
END_TEST

void add_haze_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "haze");
    tcase_add_test(group, a_wall_fades_into_the_sky_with_distance);
    tcase_add_test(group, a_valley_below_sea_level_has_the_haze_of_sea_level);
    tcase_add_loop_test(group, a_black_target_is_lost_at_the_visibility, 0, COUNT(VISIBILITIES));
    tcase_add_test(group, weather_brings_haze_unless_the_host_turns_it_off_or_sets_the_visibility);
    tcase_add_test(group, under_overcast_the_light_and_the_haze_are_grey);
    tcase_add_test(group, the_sky_and_the_haze_switch_off_apart_and_the_clouds_stay);
}
