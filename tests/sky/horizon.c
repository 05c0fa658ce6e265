/* The sky is smooth: across the horizon, with altitude, and through twilight. */
#include "suite.h"

#include "measures.h"
#include "model.h"

#include <math.h>

enum { ROWS = 96 };

static const double ALTITUDES[] = {-500, 0, 2, 100, 3000, 30e3, 59.9e3, 60.1e3, 200e3, 1000e3};

/* One column of pixels. The horizon runs between its two halves. */
static view *view_of_horizon(double altitude) {
    view *camera = view_of_sky(1, ROWS, 1.5);
    view_face(camera, altitude, toward(model_horizon(fmax(altitude, 1)), 100));
    return camera;
}

/* A stripe is a row that is outside the range of the rows two below and two above it. */
static void assert_no_stripe(picture column, int first, int last) {
    ck_assert(picture_is_finite_and_not_negative(column));
    for (int channel = RED; channel <= BLUE; ++channel) {
        for (int y = first + 2; y <= last - 2; ++y) {
            const double below = picture_at(column, 0, y - 2)[channel];
            const double here = picture_at(column, 0, y)[channel];
            const double above = picture_at(column, 0, y + 2)[channel];
            ck_assert_msg(here >= 0.97 * fmin(below, above) && here <= 1.03 * fmax(below, above),
                          "channel %d of row %d is %g, between %g and %g", channel, y, here, below,
                          above);
        }
    }
}

/* A host near the ground has a flat world that ends 200 km away; a higher one has a globe. */
static double distance_to_terrain(double altitude, vector direction) {
    if (altitude < 10e3) {
        const double distance = -fmax(altitude, 2) / direction.y;
        return distance < 200e3 ? distance : -1;
    }
    const ray line = {{0, PLANET_RADIUS + altitude, 0}, direction};
    const double chord = ray_length_in_ball(line, (vector){0, 0, 0}, PLANET_RADIUS);
    return chord > 0 ? -line.origin.y * direction.y - chord / 2 : -1;
}

static void add_terrain(view *camera, double altitude) {
    float depths[ROWS];
    view_set_far_wall(camera, fmax(altitude, 20));
    for (int y = 0; y < ROWS; ++y) {
        const double distance = distance_to_terrain(altitude, view_ray(camera, 0, y).direction);
        depths[y] = distance > 0 && y < ROWS / 2 ? view_depth_at(camera, distance) : 1.0f;
    }
    view_set_depth(camera, depths);
}

START_TEST(the_horizon_has_no_stripe_with_or_without_terrain) {
    add_air(earth_air());
    view *camera = view_of_horizon(ALTITUDES[_i]);
    const picture bare = view_render(camera, 1);
    /* The ground's edge is a step, so each side is judged with the row that it blurs. */
    assert_no_stripe(bare, 0, ROWS / 2 - 1);
    assert_no_stripe(bare, ROWS / 2, ROWS - 1);
    /* The air is opaque along the horizon, so it is as bright as light that is scattered once. */
    const double altitude = fmax(ALTITUDES[_i], 1);
    const vector lowest_sky = view_ray(camera, 0, ROWS / 2 + 1).direction;
    const colour once = model_single_scattering(altitude, lowest_sky, TO_SPACE, toward(45, 180), 1);
    for (int y = ROWS / 2; y < ROWS / 2 + 3; ++y) {
        const double gain = picture_at(bare, 0, y)[GREEN] / once.at[GREEN];
        ck_assert_msg(gain > 1 && gain < 2.5, "row %d has %g times the single scattering", y, gain);
    }
    for (int y = 0; y < ROWS / 2; ++y) {
        ck_assert_double_gt(picture_at(bare, 0, y)[GREEN], 0.2 * once.at[GREEN]);
    }

    /* Terrain as bright as the planet's own ground: its albedo, times the sun's sine, over pi. */
    add_terrain(camera, ALTITUDES[_i]);
    camera->background[RED] = camera->background[GREEN] = camera->background[BLUE] = 0.021f;
    const picture covered = view_render(camera, 1);
    assert_no_stripe(covered, 0, ROWS / 2 - 1);
    assert_same_light(picture_crop(covered, 0, ROWS / 2, 1, ROWS / 2),
                      picture_crop(bare, 0, ROWS / 2, 1, ROWS / 2), ROUNDING);
    assert_same_light(picture_crop(covered, 0, 0, 1, ROWS / 2),
                      picture_crop(bare, 0, 0, 1, ROWS / 2), 0.25);
}
END_TEST

START_TEST(nothing_jumps_at_sea_level_or_at_the_top_of_the_air) {
    static const double CROSSINGS[][2] = {{-3, 3}, {59.99e3, 60.01e3}};
    add_air(earth_air());
    view *camera = view_of_sky(8, 31, 150);
    view_face(camera, CROSSINGS[_i][0], toward(1, 100));
    const picture below = view_render(camera, 1);
    view_face(camera, CROSSINGS[_i][1], toward(1, 100));
    assert_same_light(view_render(camera, 1), below, 0.01);
}
END_TEST

/* Overhead, toward the sun, across and away. */
static const double TWILIGHT_RAYS[][2] = {{90, 0}, {6, 8}, {20, 90}, {25, 180}};

typedef struct dusk {
    double logarithms[COUNT(TWILIGHT_RAYS)];
} dusk;

/* With the night's glow as in nature. The exposure keeps it all within 16-bit floats. */
static dusk dusk_at(cumulus_atmosphere *air, view *probe, double elevation) {
    cumulus_heavens heavens = plain_heavens(elevation, 0);
    heavens.glow_gain = 1.0f;
    set_heavens(air, heavens);
    probe->frame.exposure = elevation > -5 ? 1e3f : 1e6f;
    dusk seen;
    for (int index = 0; index < COUNT(TWILIGHT_RAYS); ++index) {
        const vector direction = toward(TWILIGHT_RAYS[index][0], TWILIGHT_RAYS[index][1]);
        seen.logarithms[index] =
            log(probe_radiance(probe, 2, direction).at[GREEN] / probe->frame.exposure);
    }
    return seen;
}

/* Steps would show as a rate of fading that swings between 0 and twice its mean. The rate peaks
 * where the planet's shadow reaches the top of the air. Twilight is over at -18 degrees. */
START_TEST(twilight_fades_smoothly_and_ends) {
    enum { STEPS = 47 };
    const double step = 0.5;
    cumulus_atmosphere *air = add_air(earth_air());
    view *probe = probe_create();
    dusk seen[STEPS];
    for (int index = 0; index < STEPS; ++index) {
        seen[index] = dusk_at(air, probe, 5 - step * index);
    }
    const dusk late = dusk_at(air, probe, -24);
    const dusk night = dusk_at(air, probe, -30);
    for (int ray_index = 0; ray_index < COUNT(TWILIGHT_RAYS); ++ray_index) {
        double rate = (seen[0].logarithms[ray_index] - seen[1].logarithms[ray_index]) / step;
        for (int index = 1; index < STEPS; ++index) {
            const double earlier = rate;
            rate =
                (seen[index - 1].logarithms[ray_index] - seen[index].logarithms[ray_index]) / step;
            ck_assert_msg(rate > 0 && rate < log(8.0) &&
                              fabs(rate - earlier) < 0.05 + 0.4 * fmax(rate, earlier),
                          "at %g degrees, ray %d fades by %g a degree, after %g", 5 - step * index,
                          ray_index, rate, earlier);
        }
        const double darkest = night.logarithms[ray_index];
        ck_assert_double_gt(seen[0].logarithms[ray_index] - darkest, log(1e6));
        ck_assert_double_lt(seen[STEPS - 1].logarithms[ray_index] - darkest, log(2.0));
        ck_assert_double_eq_tol(late.logarithms[ray_index], darkest, 0.02);
    }
}
END_TEST

/* Blocks would show as kinks in the fall of light along a row or a column. */
START_TEST(a_picture_of_twilight_has_no_blocks) {
    enum { SIDE = 48 };
    set_heavens(add_air(earth_air()), plain_heavens(-3.0 - 4.0 * _i, 0));
    view *camera = view_of_sky(SIDE, SIDE, 24);
    camera->frame.exposure = 1e4f;
    view_face(camera, 2, toward(20, 40));
    const picture image = view_render(camera, 1);
    for (int y = 1; y < SIDE - 1; ++y) {
        for (int x = 1; x < SIDE - 1; ++x) {
            const double here = picture_at(image, x, y)[GREEN];
            ck_assert_double_gt(here, 0.0);
            assert_near(picture_at(image, x - 1, y)[GREEN] + picture_at(image, x + 1, y)[GREEN],
                        2 * here, 0.01);
            assert_near(picture_at(image, x, y - 1)[GREEN] + picture_at(image, x, y + 1)[GREEN],
                        2 * here, 0.01);
        }
    }
}
END_TEST

void add_horizon_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "horizon");
    tcase_add_loop_test(group, the_horizon_has_no_stripe_with_or_without_terrain, 0,
                        COUNT(ALTITUDES));
    tcase_add_loop_test(group, nothing_jumps_at_sea_level_or_at_the_top_of_the_air, 0, 2);
    group = runner_add_group(suite, "twilight");
    tcase_add_test(group, twilight_fades_smoothly_and_ends);
    tcase_add_loop_test(group, a_picture_of_twilight_has_no_blocks, 0, 3);
}
