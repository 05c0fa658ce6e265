/* Rain and snow: where they fall, at what rate, and how they look from afar. */
#include "suite.h"

#include "support/air.h"
#include "support/cleanup.h"
#include "support/kernel.h"
#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 12, POINTS = SIDE * SIDE };

/* Queries see the weather of the latest frame. */
static void draw_a_frame(vector eye) {
    render_outputs(add_shadow_pass(16, 100), frame_at(eye, 0));
}

/* Over a square 60 km across. */
static cumulus_answers survey(double altitude_m, vector offset) {
    vector points[POINTS];
    for (int i = 0; i < POINTS; ++i) {
        const int row = i / SIDE;
        points[i] = vector_add(offset, (vector){5003.0 * (i % SIDE), altitude_m, 4999.0 * row});
    }
    return ask_and_wait(add_query(), points, NULL, POINTS);
}

static double mean_of(const float rates[POINTS]) {
    double sum = 0;
    for (int i = 0; i < POINTS; ++i) {
        sum += rates[i];
    }
    return sum / POINTS;
}

START_TEST(a_deck_gives_its_rate_as_snow_over_the_freezing_level_and_as_rain_under_it) {
    cumulus_weather *weather = add_layer(wet(deck(2000, 800), 6));
    assert_ok(cumulus_weather_set_freezing_level(weather, 1000));
    draw_a_frame(ORIGIN);
    const cumulus_answers low = survey(690, ORIGIN);
    assert_near(mean_of(low.rain_rates), 6, 0.1);
    ck_assert_double_eq(mean_of(low.snow_rates), 0);
    const cumulus_answers high = survey(1010, ORIGIN);
    assert_near(mean_of(high.snow_rates), 6, 0.1);
    ck_assert_double_eq(mean_of(high.rain_rates), 0);
    const cumulus_answers sleet = survey(850, ORIGIN);
    assert_near(mean_of(sleet.rain_rates), mean_of(sleet.snow_rates), 0.01);
    ck_assert_double_eq(mean_of(survey(2900, ORIGIN).snow_rates), 0);
}
END_TEST

START_TEST(it_evaporates_on_the_way_down) {
    cumulus_layer layer = wet(deck(2000, 800), 6);
    layer.evaporation = 0.8f;
    add_layer(layer);
    draw_a_frame(ORIGIN);
    assert_near(mean_of(survey(1500, ORIGIN).rain_rates),
                0.6 * mean_of(survey(2000, ORIGIN).rain_rates), 0.01);
    ck_assert_double_eq(mean_of(survey(740, ORIGIN).rain_rates), 0);
}
END_TEST

START_TEST(ice_fog_and_a_dry_layer_give_none) {
    const cumulus_layer layers[] = {wet(still_layer(CUMULUS_CLOUD_CIRROSTRATUS, 1), 50),
                                    wet(still_layer(CUMULUS_CLOUD_FOG, 1), 50), deck(2000, 800)};
    add_weather(small_weather(), layers, COUNT(layers));
    draw_a_frame(ORIGIN);
    const cumulus_answers found = survey(-60, ORIGIN);
    ck_assert_double_eq(mean_of(found.rain_rates) + mean_of(found.snow_rates), 0);
}
END_TEST

START_TEST(showers_fall_from_clouds_and_are_the_same_from_any_distance) {
    const cumulus_layer layer = wet(still_layer(CUMULUS_CLOUD_TOWERING_CUMULUS, 0.35), 20);
    add_layer(layer);
    draw_a_frame((vector){300e3, 50e3, 0});
    const cumulus_answers from_afar = survey(0, ORIGIN);
    draw_a_frame(ORIGIN);
    const cumulus_answers found = survey(0, ORIGIN);
    vector bases[POINTS];
    vector tops[POINTS];
    int count = 0;
    for (int i = 0; i < POINTS; ++i) {
        ck_assert_double_eq_tol(from_afar.rain_rates[i], found.rain_rates[i], 0.05);
        const int row = i / SIDE;
        bases[count] = (vector){5003.0 * (i % SIDE), 0, 4999.0 * row};
        tops[count] = vector_add(bases[count], (vector){0, layer.base + layer.thickness, 0});
        count += found.rain_rates[i] > 5;
    }
    ck_assert(count >= 5 && count < 0.35 * POINTS);
    const cumulus_answers overhead = ask_and_wait(add_query(), bases, tops, count);
    for (int i = 0; i < count; ++i) {
        ck_assert_double_lt(overhead.transmittances[i], 0.05);
    }
}
END_TEST

/* The air under the cloud is 30% slower, and rain falls at 7 m/s. */
START_TEST(a_shaft_trails_behind_its_cloud) {
    add_layer(blown(wet(deck(2000, 800), 6), (vector){7, 0, -14}));
    draw_a_frame(ORIGIN);
    const cumulus_answers at_base = survey(2000, ORIGIN);
    const cumulus_answers upwind = survey(1000, (vector){-300, 0, 600});
    const cumulus_answers below = survey(1000, ORIGIN);
    double difference = 0;
    for (int i = 0; i < POINTS; ++i) {
        assert_near(upwind.rain_rates[i], at_base.rain_rates[i], 0.01);
        difference += fabsf(below.rain_rates[i] - at_base.rain_rates[i]) / POINTS;
    }
    ck_assert_double_gt(difference, 0.3);
}
END_TEST

static void turn_particles_off(const view *camera) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.draw_particles = 0;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
}

/* From a white wall and a black one. */
static double transmittance_to_wall(view *camera) {
    const double black = view_colour(camera).at[GREEN];
    camera->background[GREEN] = 1;
    const double white = view_colour(camera).at[GREEN];
    camera->background[GREEN] = 0;
    return white - black;
}

/* Rain has an extinction of 0.3 R^0.67 per km, and snow 3 R^0.8. */
static double depth_by_queries(double altitude_m, double distance_m) {
    vector points[20];
    for (int i = 0; i < COUNT(points); ++i) {
        points[i] = (vector){distance_m * (i + 0.5) / COUNT(points), altitude_m, 0};
    }
    const cumulus_answers found = ask_and_wait(add_query(), points, NULL, COUNT(points));
    double sum = 0;
    for (int i = 0; i < COUNT(points); ++i) {
        sum += 3e-4 * pow(found.rain_rates[i], 0.67) + 3e-3 * pow(found.snow_rates[i], 0.8);
    }
    return sum * distance_m / COUNT(points);
}

START_TEST(the_visibility_matches_the_rate_that_queries_give) {
    const bool is_snow = _i;
    const double distance_m = 2000;
    scale_solved_light(0.0f);
    add_air(quick_air());
    cumulus_layer layer = deck(2000, 800);
    cumulus_weather *weather = add_layer(layer);
    assert_ok(cumulus_weather_set_freezing_level(weather, is_snow ? 0 : 3000));
    view *camera = view_of_sky(1, 1, 0.1);
    turn_particles_off(camera);
    view_face(camera, 100, toward(0, 90));
    view_set_far_wall(camera, distance_m);
    const double dry = transmittance_to_wall(camera);
    layer = wet(layer, is_snow ? 0.3 : 8);
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0));
    const double depth = log(dry / transmittance_to_wall(camera));
    const double wanted = depth_by_queries(100, distance_m);
    ck_assert_double_gt(wanted, 1);
    assert_near(depth, wanted, 0.1);
}
END_TEST

static int brightest_row(picture image, int channel) {
    int found = 0;
    for (int y = 0; y < image.height; ++y) {
        found = picture_at(image, 0, y)[channel] > picture_at(image, 0, found)[channel] ? y : found;
    }
    return found;
}

/* The sun is low in the west, and shines under a storm in the east. Rows are 0.1 degrees apart. */
START_TEST(sunlit_rain_shows_a_bow_at_42_degrees_with_red_outside) {
    enum { ROWS = 80 };
    scale_solved_light(0.0f);
    set_heavens(add_air(quick_air()), plain_heavens(10, 270));
    cumulus_storm storm = storm_at((vector){1800, 0, 0});
    storm.base = 5000;
    storm.radius = 2500;
    storm.thickness = 3000;
    storm.lightning = 0;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    assert_ok(cumulus_weather_set_freezing_level(weather, 9000));
    view *camera = view_of_sky(1, ROWS, 8);
    turn_particles_off(camera);
    view_face(camera, 2, toward(32, 90));
    const picture image = view_render(camera, 1);
    const double red = 38.05 + 0.1 * brightest_row(image, RED);
    const double blue = 38.05 + 0.1 * brightest_row(image, BLUE);
    ck_assert_double_eq_tol(red, 41.9, 0.5);
    ck_assert_double_eq_tol(red - blue, 1.4, 0.6);
    /* Outside it is Alexander's dark band. */
    ck_assert_double_gt(picture_at(image, 0, 0)[GREEN],
                        1.1 * picture_at(image, 0, ROWS - 1)[GREEN]);
}
END_TEST

/* A drop's phase function by geometric optics, as a mean between two angles from the antisolar
 * point, in degrees. Rays carry half of its extinction. They leave after 0, 2 or 3 chords. */
static double traced_phase(double index, double from, double to) {
    enum { RAYS = 40000 };
    double sum = 0;
    for (int i = 0; i < RAYS; ++i) {
        const double in = asin(sqrt((i + 0.5) / RAYS));
        const double bent = asin(sin(in) / index);
        const double reflected[2] = {pow(sin(in - bent) / sin(in + bent), 2),
                                     pow(tan(in - bent) / tan(in + bent), 2)};
        for (int chords = 0; chords <= 3; ++chords) {
            const double turn = 2 * (in - bent) + (chords - 1) * (PI - 2 * bent);
            const double angle = acos(-cos(chords > 0 ? turn : PI - 2 * in)) / DEGREE;
            for (int side = 0; side < 2 && angle >= from && angle < to; ++side) {
                const double share = reflected[side];
                sum += chords > 0 ? pow(1 - share, 2) * pow(share, chords - 1) : share;
            }
        }
    }
    return 0.25 * sum / RAYS / (2 * PI * (cos(from * DEGREE) - cos(to * DEGREE)));
}

/* Inside the primary, on it, in the dark band, on the secondary, and outside that. Water's index is
 * 1.3339 at 560 nm, where the eye is most sensitive. */
START_TEST(the_bows_are_as_bright_as_geometric_optics_makes_them) {
    static const float SPANS[][4] = {{5, 20},  {28, 36}, {38, 40}, {40.5f, 42.5f},
                                     {44, 49}, {50, 53}, {54, 62}};
    static const char BODY[] = "float share = (pixel.x + 8.0 * pixel.y + 32.0) / 64.0;"
                               "float angle = radians(mix(given.x, given.y, share));"
                               "return vec4(rain_phase(-cos(angle)), 1.0) * sin(angle);";
    for (int span = 0; span < COUNT(SPANS); ++span) {
        const texel *phases = kernel_run("weather/precipitation_phase.glsl", BODY, 8, SPANS[span]);
        double sum = 0;
        double weight = 0;
        for (int i = 0; i < 64; ++i) {
            sum += texel_luminance(phases[i]);
            weight += phases[i].alpha;
        }
        assert_near(sum / weight, traced_phase(1.3339, SPANS[span][0], SPANS[span][1]), 0.1);
    }
}
END_TEST

/* A storm before the afterglow, with its rain beyond the horizon of a camera at 2 m. It
 * strikes once, at time 1. */
static view *view_of_dusk_storm(int width, int height, double degrees) {
    scale_solved_light(0.0f);
    set_heavens(add_air(quick_air()), plain_heavens(-4, 90));
    cumulus_storm storm = storm_at((vector){12500, 0, 0});
    storm.base = 1500;
    storm.radius = 6000;
    storm.precipitation = 30;
    storm.lightning = 0;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    cumulus_strike strike = strike_between((vector){8500, 1800, 0}, (vector){8500, 0, 0});
    strike.time = 1;
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    view *camera = view_of_sky(width, height, degrees);
    turn_particles_off(camera);
    return camera;
}

/* The horizon crosses a row in steps of a quarter. */
START_TEST(no_sky_shows_through_rain_along_the_horizon) {
    enum { ROWS = 6 };
    view *camera = view_of_dusk_storm(1, ROWS, 0.24);
    for (int step = 0; step < 4; ++step) {
        view_face(camera, 2, toward(-0.045 + 0.01 * step, 90));
        const picture image = view_render(camera, 1);
        ck_assert_double_le(
            picture_at(image, 0, brightest_row(image, RED))[RED],
            1.05 * fmaxf(picture_at(image, 0, 0)[RED], picture_at(image, 0, ROWS - 1)[RED]));
    }
}
END_TEST

/* The view is so narrow that all its froxels have the same rain. */
START_TEST(a_distant_shaft_has_no_checkerboard) {
    view *camera = view_of_dusk_storm(16, 1, 1e-4);
    for (int azimuth = 70; azimuth <= 110; azimuth += 4) {
        view_face(camera, 2, toward(1, azimuth));
        const picture image = view_render(camera, 1);
        for (int x = 1; x < image.width; ++x) {
            assert_near(picture_at(image, x, 0)[RED], picture_at(image, 0, 0)[RED], 0.01);
        }
    }
}
END_TEST

/* Rain that falls straight down is the same at every height, so its glow beside an upright bolt
 * changes only slowly. The rows run from 50 to 650 m over the ground. One level of 8-bit sRGB is
 * 2% of a middle grey. */
START_TEST(rain_that_a_flash_lights_has_no_level_bands) {
    enum { ROWS = 96, APART = 6 };
    view *camera = view_of_dusk_storm(1, ROWS, 4);
    view_face(camera, 2, toward(2.4, 95));
    const picture dark = view_at_time(camera, 0.999);
    const picture lit = view_at_time(camera, 1);
    double glow[ROWS];
    for (int y = 0; y < ROWS; ++y) {
        glow[y] = picture_at(lit, 0, y)[BLUE] - picture_at(dark, 0, y)[BLUE];
        ck_assert_double_gt(glow[y], 0);
    }
    for (int y = 2 * APART; y < ROWS - 2 * APART; ++y) {
        assert_near(glow[y], 0.5 * (glow[y - APART] + glow[y + APART]), 0.02);
    }
}
END_TEST

START_TEST(the_environment_and_the_haze_texture_have_it) {
    scale_solved_light(0.0f);
    add_air(quick_air());
    cumulus_layer layer = deck(2000, 800);
    cumulus_weather *weather = add_layer(layer);
    assert_ok(cumulus_weather_set_freezing_level(weather, -1000));
    view *camera = view_of_sky(4, 4, 2);
    view_keep_textures(camera);
    view_face(camera, 900, toward(0, 90));
    double grounds[2];
    double extinctions[2];
    for (int i = 0; i < 2; ++i) {
        layer = wet(layer, 0.7 * i);
        assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0));
        const GLuint cube =
            render_outputs(add_environment_pass(4, 6), frame_at((vector){0, 900, 0}, 0))
                .environment_texture;
        grounds[i] = picture_mean(read_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, cube, 0), GREEN);
        view_render(camera, 1);
        const picture haze = read_texture(GL_TEXTURE_3D, outputs_of(camera->pass).haze_texture, 0);
        /* For each 100 km, in the slice at 4,899 m. */
        extinctions[i] = picture_at(haze, 32, 64 * (32 + 16) + 32)[GREEN];
    }
    /* Snow is brighter than the dark ground that it hides. */
    ck_assert_double_gt(grounds[1], 1.5 * grounds[0]);
    assert_near((extinctions[1] - extinctions[0]) * 4899 / 1e5, depth_by_queries(900, 4899), 0.1);
}
END_TEST

void add_precipitation_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "precipitation");
    tcase_add_test(group,
                   a_deck_gives_its_rate_as_snow_over_the_freezing_level_and_as_rain_under_it);
    tcase_add_test(group, it_evaporates_on_the_way_down);
    tcase_add_test(group, ice_fog_and_a_dry_layer_give_none);
    tcase_add_test(group, showers_fall_from_clouds_and_are_the_same_from_any_distance);
    tcase_add_test(group, a_shaft_trails_behind_its_cloud);
    tcase_add_loop_test(group, the_visibility_matches_the_rate_that_queries_give, 0, 2);
    tcase_add_test(group, sunlit_rain_shows_a_bow_at_42_degrees_with_red_outside);
    tcase_add_test(group, the_bows_are_as_bright_as_geometric_optics_makes_them);
    tcase_add_test(group, no_sky_shows_through_rain_along_the_horizon);
    tcase_add_test(group, a_distant_shaft_has_no_checkerboard);
    tcase_add_test(group, rain_that_a_flash_lights_has_no_level_bands);
    tcase_add_test(group, the_environment_and_the_haze_texture_have_it);
}
