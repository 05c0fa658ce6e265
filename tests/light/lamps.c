/* Point, spot and area lights that stand still. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 24, BLOCK = 4 };
static const double TOLERANCE = 0.05;
/* The glow of thick cloud is a fit, so it is held less tightly. */
static const double GLOW_TOLERANCE = 0.10;
static const double INTENSITY = 1e7;

/* Light that the thin one scatters twice adds under 2%. */
static const ball THIN = {{0, 0, 0}, 100, 0.00007};
static const ball THICK = {{0, 0, 0}, 100, 0.06};

/* At the default quality, with no ambient light. */
static view *view_of_cells(ball cloud, double anisotropy, double cell_size) {
    set_green_ambient(0, 0);
    cumulus_volume_desc medium = plain_medium(cloud.extinction, matrix_identity());
    medium.anisotropy = (float)anisotropy;
    add_grid(grid_ball(cloud.radius, cell_size), medium);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 220);
    return camera;
}

static view *view_of_ball(ball cloud, double anisotropy) {
    return view_of_cells(cloud, anisotropy, 8);
}

static picture settled_blocks(view *camera) {
    return picture_blocks(view_settle(camera), BLOCK);
}

/* A ray looks at the lamps from a few points chosen at random, so one frame has some grain. */
static picture mean_blocks(view *camera) {
    enum { PICTURES = 4 };
    const picture sum = settled_blocks(camera);
    for (int index = 1; index < PICTURES; ++index) {
        picture_add_light(sum, picture_blocks(view_render(camera, 13), BLOCK));
    }
    return picture_scale_light(sum, 1.0 / PICTURES);
}

static picture lit_by(view *camera, cumulus_light_desc lamp) {
    cumulus_light *light = add_lamp(lamp);
    const picture image = settled_blocks(camera);
    cleanup_now(light);
    ck_assert_double_gt(picture_mean(image, RED) + picture_mean(image, GREEN), 0);
    return image;
}

static void assert_single_scattering(double anisotropy, const cumulus_light_desc *lamps,
                                     int count) {
    view *camera = view_of_ball(THIN, anisotropy);
    for (int index = 0; index < count; ++index) {
        add_lamp(lamps[index]);
    }
    const picture wanted =
        picture_blocks(expected_lamplit_ball(camera, THIN, anisotropy, lamps, count), BLOCK);
    const picture image = mean_blocks(camera);
    assert_channel_alike(image, wanted, RED, TOLERANCE);
    assert_channel_alike(image, wanted, GREEN, TOLERANCE);
}

enum { LONE_LAMPS = 5 };

START_TEST(one_lamp_in_thin_cloud_matches_single_scattering) {
    const cumulus_light_desc lamps[LONE_LAMPS] = {
        point_lamp((vector){130, 60, -40}, INTENSITY),
        spot_lamp((vector){-40, -220, 0}, INTENSITY, (vector){0.3, 1, 0}, 15 * DEGREE),
        area_lamp((vector){0, -160, 30}, INTENSITY, (vector){0.5, 1, 0}, 10, 10),
        area_lamp((vector){0, -130, 0}, INTENSITY, (vector){0, 1, 0}, 300, 120),
        area_lamp((vector){40, 110, -110}, INTENSITY, (vector){-0.3, -1, 1}, 60, 260)};
    assert_single_scattering(_i / LONE_LAMPS ? 0.86 : 0.0, &lamps[_i % LONE_LAMPS], 1);
}
END_TEST

START_TEST(a_lamp_inside_thin_cloud_matches_single_scattering) {
    const cumulus_light_desc lamp = point_lamp((vector){18.3, -18.3, 20}, INTENSITY);
    assert_single_scattering(_i ? 0.86 : 0.0, &lamp, 1);
}
END_TEST

static const int LAMP_COUNTS[] = {3, 64};

/* Of every type and of many colours, on a spiral around the cloud. */
static cumulus_light_desc one_of_many(int index, int count) {
    const double height = (2 * index + 1.0) / count - 1;
    const double level = sqrt(1 - height * height);
    const vector inward = {level * cos(2.4 * index), height, level * sin(2.4 * index)};
    const vector position = vector_scale(inward, -200);
    const cumulus_light_desc lamps[] = {point_lamp(position, INTENSITY),
                                        spot_lamp(position, 2 * INTENSITY, inward, 25 * DEGREE),
                                        area_lamp(position, INTENSITY, inward, 30, 20)};
    cumulus_light_desc lamp = lamps[index % COUNT(lamps)];
    lamp.intensity[GREEN] = (float)(INTENSITY * (index % 4));
    return lamp;
}

START_TEST(many_lamps_in_thin_cloud_match_single_scattering) {
    cumulus_light_desc lamps[CUMULUS_MAX_LIGHTS] = {{0}};
    for (int index = 0; index < LAMP_COUNTS[_i]; ++index) {
        lamps[index] = one_of_many(index, LAMP_COUNTS[_i]);
    }
    assert_single_scattering(0.86, lamps, LAMP_COUNTS[_i]);
}
END_TEST

static const vector BEARINGS[] = {{0.6, 0.7, 0.4}, {-1, 0.2, 0}, {0.3, 0.4, -1}};

START_TEST(a_distant_point_light_matches_a_directional_one) {
    const double distance = 1e5;
    const vector to_light = vector_normalize(BEARINGS[_i / 2]);
    view *camera = view_of_ball(_i % 2 ? THICK : THIN, 0.86);
    camera->frame.exposure = 100.0f;
    const picture wanted = lit_by(camera, red_sun(to_light));
    const picture image =
        lit_by(camera, point_lamp(vector_scale(to_light, distance), distance * distance));
    assert_channel_alike(image, wanted, RED, _i % 2 ? GLOW_TOLERANCE : TOLERANCE);
}
END_TEST

/* The cloud is within 10 degrees of their axis, where Lambert's cosine is above 0.98. */
START_TEST(a_small_area_light_matches_a_spot_and_a_point_light) {
    const vector position = {400, 400, 150};
    const vector inward = vector_scale(position, -1);
    view *camera = view_of_ball(_i ? THICK : THIN, 0.86);
    const picture area = lit_by(camera, area_lamp(position, INTENSITY, inward, 2, 1));
    assert_channel_alike(area, lit_by(camera, point_lamp(position, INTENSITY)), RED, 0.02);
    assert_channel_alike(area, lit_by(camera, spot_lamp(position, INTENSITY, inward, 0.5)), RED,
                         0.02);
}
END_TEST

START_TEST(a_spot_or_an_area_light_that_faces_away_gives_nothing) {
    const vector position = {0, 160, 0};
    view *camera = view_of_ball(THICK, 0.86);
    add_lamp(spot_lamp(position, INTENSITY, position, 80 * DEGREE));
    add_lamp(area_lamp(position, INTENSITY, position, 200, 200));
    ck_assert_double_eq(picture_mean(view_render(camera, 1), RED), 0);
}
END_TEST

static void assert_lights_add_up(view *camera, const cumulus_light_desc *lights, int count,
                                 double tolerance) {
    const picture sum = lit_by(camera, lights[0]);
    for (int index = 1; index < count; ++index) {
        picture_add_light(sum, lit_by(camera, lights[index]));
    }
    for (int index = 0; index < count; ++index) {
        add_lamp(lights[index]);
    }
    assert_alike(settled_blocks(camera), sum, tolerance);
}

START_TEST(lamps_and_the_sun_add_up_in_each_colour_in_thick_cloud) {
    cumulus_light_desc lights[] = {
        point_lamp((vector){-40, 20, 30}, 0.1 * INTENSITY),
        spot_lamp((vector){250, 50, 50}, INTENSITY, (vector){-1, 0, 0}, 20 * DEGREE),
        area_lamp((vector){0, -200, 60}, 0, (vector){0, 1, 0}, 80, 80),
        point_lamp((vector){-90, 150, 90}, 0.3 * INTENSITY), red_sun((vector){0, 1, -0.5})};
    lights[1].intensity[GREEN] = (float)(0.3 * INTENSITY);
    lights[2].intensity[GREEN] = (float)INTENSITY;
    lights[4].irradiance[RED] = 100.0f;
    assert_lights_add_up(view_of_ball(THICK, 0.86), lights, COUNT(lights), GLOW_TOLERANCE);
}
END_TEST

/* With one shadow for both, the lamp behind would shine through wherever the other does. */
START_TEST(a_lamp_in_front_of_thick_cloud_does_not_let_one_behind_it_through) {
    const cumulus_light_desc lights[] = {point_lamp((vector){-90, 150, 90}, 0.3 * INTENSITY),
                                         point_lamp((vector){60, 120, -200}, 0.6 * INTENSITY)};
    view *camera = view_of_ball(THICK, 0.86);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    assert_lights_add_up(camera, lights, COUNT(lights), 0.01);
}
END_TEST

/* More than the cache holds shadows for. */
START_TEST(many_lamps_all_round_thick_cloud_add_up) {
    cumulus_light_desc lamps[32];
    for (int index = 0; index < COUNT(lamps); ++index) {
        lamps[index] = one_of_many(index, COUNT(lamps));
    }
    assert_lights_add_up(view_of_ball(THICK, 0.86), lamps, COUNT(lamps), GLOW_TOLERANCE);
}
END_TEST

START_TEST(cloud_shadows_a_lamp_by_beer_lambert) {
    const ball cloud = {ORIGIN, 100, 0.015};
    const cumulus_light_desc lamp = point_lamp((vector){220, 60, 0}, INTENSITY);
    view *camera = view_of_cells(cloud, 0.0, 5);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    assert_channel_alike(lit_by(camera, lamp),
                         picture_blocks(expected_lamplit_ball(camera, cloud, 0.0, &lamp, 1), BLOCK),
                         RED, TOLERANCE);
}
END_TEST

/* The shades are black, so they pass on no light of their own. */
START_TEST(another_volume_shadows_a_lamp_only_from_in_front_of_it) {
    const double optical_depth = 1.5;
    view *camera = view_of_ball(_i ? THICK : THIN, 0.0);
    const cumulus_light_desc lamp = point_lamp((vector){0, 2000, 0}, 100 * INTENSITY);
    const picture unshaded = lit_by(camera, lamp);
    for (int shade = 0; shade < 2; ++shade) {
        cumulus_volume_desc medium = plain_medium(
            optical_depth / 160, matrix_translation((vector){0, shade ? 2500 : 1000, 0}));
        medium.albedo = 0.0f;
        add_grid(grid_box((vector){280, 160, 280}, 20, 1), medium);
    }
    assert_channel_alike(lit_by(camera, lamp), picture_scale_light(unshaded, exp(-optical_depth)),
                         RED, _i ? GLOW_TOLERANCE : TOLERANCE);
}
END_TEST

START_TEST(a_lamp_is_whole_for_three_tenths_of_its_range_and_gone_beyond_it) {
    cumulus_light_desc lamp = point_lamp((vector){300, 0, 0}, INTENSITY);
    view *camera = view_of_ball(THIN, 0.0);
    const picture endless = lit_by(camera, lamp);
    lamp.range = 400 / 0.3f;
    assert_channel_alike(lit_by(camera, lamp), endless, RED, 0.02);

    lamp.range = 300.0f;
    const picture cut = lit_by(camera, lamp);
    const int third = cut.width / 3;
    ck_assert_double_lt(picture_mean(picture_crop(cut, 0, 0, third, cut.height), RED),
                        0.01 * picture_mean(picture_crop(endless, 0, 0, third, cut.height), RED));
    lamp.range = 180.0f;
    add_lamp(lamp);
    ck_assert_double_eq(picture_mean(view_settle(camera), RED), 0);
}
END_TEST

void add_lamp_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "lamps");
    tcase_add_loop_test(group, one_lamp_in_thin_cloud_matches_single_scattering, 0, 2 * LONE_LAMPS);
    tcase_add_loop_test(group, a_lamp_inside_thin_cloud_matches_single_scattering, 0, 2);
    tcase_add_loop_test(group, many_lamps_in_thin_cloud_match_single_scattering, 0,
                        COUNT(LAMP_COUNTS));
    tcase_add_loop_test(group, a_distant_point_light_matches_a_directional_one, 0,
                        2 * COUNT(BEARINGS));
    tcase_add_loop_test(group, a_small_area_light_matches_a_spot_and_a_point_light, 0, 2);
    tcase_add_test(group, a_spot_or_an_area_light_that_faces_away_gives_nothing);
    tcase_add_test(group, lamps_and_the_sun_add_up_in_each_colour_in_thick_cloud);
    tcase_add_test(group, many_lamps_all_round_thick_cloud_add_up);
    tcase_add_test(group, a_lamp_in_front_of_thick_cloud_does_not_let_one_behind_it_through);
    tcase_add_test(group, cloud_shadows_a_lamp_by_beer_lambert);
    tcase_add_loop_test(group, another_volume_shadows_a_lamp_only_from_in_front_of_it, 0, 2);
    tcase_add_test(group, a_lamp_is_whole_for_three_tenths_of_its_range_and_gone_beyond_it);
}
