/* Lightning: when and where it strikes, its light, and its picture. */
#include "suite.h"

#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

/* Goes on from the time of `strike`. */
static bool find_next(const cumulus_weather *weather, cumulus_strike *strike, double until) {
    uint32_t is_found = 2;
    assert_ok(cumulus_weather_find_strike(weather, strike->time, until, strike, &is_found));
    return is_found;
}

START_TEST(a_storm_strikes_at_its_rate_under_its_tower_while_it_is_mature) {
    cumulus_storm storm = storm_at((vector){5000, 300, 0});
    storm.velocity[2] = 20;
    storm.lightning = 30;
    storm.duration = 3600;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    int mature = 0;
    int kinds[2] = {0, 0};
    cumulus_strike strike = strike_between(ORIGIN, ORIGIN);
    while (find_next(weather, &strike, 3600)) {
        ck_assert(strike.time > 0.2 * 3600 && strike.time < 0.8 * 3600);
        ck_assert_double_lt(hypot(strike.from[0] - 5000, strike.from[2] - 20 * strike.time),
                            storm.radius);
        ck_assert(strike.from[1] > storm.base && strike.from[1] < storm.base + storm.thickness);
        ck_assert(strike.kind == CUMULUS_STRIKE_GROUND ? strike.to[1] == 300 : strike.to[1] > 1000);
        mature += fabs(strike.time - 1800) < 720;
        kinds[strike.kind]++;
    }
    /* Three standard deviations of a Poisson count. */
    assert_near(mature, 30 * 24, 3 / sqrt(30 * 24));
    ck_assert(kinds[0] > 100 && kinds[1] > 100);
}
END_TEST

START_TEST(a_copy_has_the_same_strikes_however_they_are_searched_for) {
    cumulus_storm storms[] = {storm_at(ORIGIN), storm_at(ORIGIN)};
    storms[0].lightning = storms[1].lightning = 60;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, storms, COUNT(storms)));
    const cumulus_context_desc desc = world_desc();
    cumulus_weather *copy = NULL;
    assert_ok(cumulus_weather_create_copy(world_open(&desc), weather, &copy));
    cumulus_strike wanted = strike_between(ORIGIN, ORIGIN);
    cumulus_strike found = wanted;
    int count = 0;
    for (int frame = 1; frame <= 600; ++frame) {
        for (found.time = 0.1 * (frame - 1); find_next(copy, &found, 0.1 * frame); ++count) {
            ck_assert(find_next(weather, &wanted, 60));
            ck_assert_mem_eq(&found, &wanted, sizeof found);
        }
    }
    ck_assert(!find_next(weather, &wanted, 0.1 * 600));
    assert_near(count, 120, 0.3);
}
END_TEST

START_TEST(a_storm_keeps_its_strikes_when_another_is_removed) {
    cumulus_storm storms[] = {storm_at((vector){50e3, 0, 0}), storm_at(ORIGIN)};
    storms[0].lightning = 0;
    storms[1].seed = 7;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    cumulus_strike found[2];
    for (size_t i = 0; i < 2; ++i) {
        assert_ok(cumulus_weather_set_storms(weather, &storms[i], 2 - i));
        found[i] = strike_between(ORIGIN, ORIGIN);
        ck_assert(find_next(weather, &found[i], 600));
    }
    ck_assert_mem_eq(&found[0], &found[1], sizeof *found);
}
END_TEST

START_TEST(strikes_that_are_called_for_at_one_time_are_all_found) {
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    cumulus_strike strike = strike_between((vector){0, 2000, 0}, ORIGIN);
    strike.time = 5;
    for (strike.seed = 0; strike.seed < 3; ++strike.seed) {
        assert_ok(cumulus_weather_add_strike(weather, &strike));
    }
    strike.time = 0;
    for (uint32_t seed = 0; seed < 3; ++seed) {
        ck_assert(find_next(weather, &strike, 6));
        ck_assert(strike.seed == seed && fabs(strike.time - 5) < 1e-9 && strike.from[1] == 2000);
    }
    ck_assert(!find_next(weather, &strike, 6));
    assert_refused(cumulus_weather_find_strike(weather, 0, 3601, &strike, &strike.seed),
                   CUMULUS_ERROR_INVALID_ARGUMENT, "until");
}
END_TEST

START_TEST(called_strikes_outlast_an_import_and_go_when_they_are_cleared) {
    const cumulus_storm storm = storm_at(ORIGIN);
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    cumulus_strike own = strike_between(ORIGIN, ORIGIN);
    ck_assert(find_next(weather, &own, 600));
    uint8_t bytes[256];
    assert_ok(cumulus_weather_export(weather, bytes, sizeof bytes));
    cumulus_strike called = strike_between((vector){0, 2000, 0}, ORIGIN);
    called.time = 0.5 * own.time;
    for (int round = 0; round < 2; ++round) {
        assert_ok(cumulus_weather_add_strike(weather, &called));
        assert_ok(cumulus_weather_import(weather, bytes, cumulus_weather_export_size(weather)));
        cumulus_strike found = strike_between(ORIGIN, ORIGIN);
        ck_assert(find_next(weather, &found, 600) && found.time == called.time);
        assert_ok(cumulus_weather_clear_strikes(weather));
        found.time = 0;
        ck_assert(find_next(weather, &found, 600));
        ck_assert_mem_eq(&found, &own, sizeof found);
    }
}
END_TEST

START_TEST(storms_and_called_strikes_stay_in_place_when_the_origin_moves) {
    cumulus_storm storm = storm_at(ORIGIN);
    storm.lightning = 0;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    cumulus_strike strike = strike_between((vector){0, 2000, 0}, ORIGIN);
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    assert_ok(cumulus_context_set_origin(world(), (const double[3]){700, 0, 0}));
    strike.time = -1;
    const bool is_found = find_next(weather, &strike, 1);
    assert_ok(cumulus_weather_get_storm(weather, 0, &storm));
    assert_ok(cumulus_context_set_origin(world(), (const double[3]){0, 0, 0}));
    ck_assert(is_found);
    ck_assert_double_eq_tol(strike.to[0], -700, 1e-6);
    ck_assert_double_eq_tol(storm.position[0], -700, 1e-6);
}
END_TEST

static double intensity_at(const cumulus_weather *weather, const cumulus_strike *strike,
                           double time) {
    cumulus_light_desc light;
    cumulus_light_desc_init(&light, sizeof light);
    assert_ok(cumulus_weather_get_strike_light(weather, strike, time, &light));
    ck_assert(light.type == CUMULUS_LIGHT_POINT && light.position[1] > 0 &&
              light.position[1] < 1000);
    return light.intensity[GREEN];
}

START_TEST(its_light_comes_in_several_strokes_and_ends_in_time) {
    const cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    cumulus_strike strike = strike_between((vector){0, 2000, 0}, ORIGIN);
    for (strike.seed = 0; strike.seed < 40; ++strike.seed) {
        strike.kind = strike.seed % 2;
        int strokes = 0;
        double before = intensity_at(weather, &strike, -0.001);
        ck_assert_double_eq(before, 0);
        for (int step = 0; step <= 100; ++step) {
            const double now = intensity_at(weather, &strike, CUMULUS_LONGEST_STRIKE * step / 100);
            strokes += now > before;
            before = now;
        }
        ck_assert(strokes >= 2 && strokes <= 6 && before == 0);
    }
}
END_TEST

enum { WIDTH = 48, HEIGHT = 64 };

/* It fills the middle of the picture from top to bottom, at 5 km. The sky is green, and the flash
 * is the only red. */
static view *view_of_strike(const cumulus_layer *layers, size_t count) {
    scale_solved_light(0.0f);
    cumulus_weather *weather = add_weather(small_weather(), layers, count);
    const cumulus_strike strike = strike_between((vector){0, 2000, -5000}, (vector){0, 0, -5000});
    assert_ok(cumulus_weather_add_strike(weather, &strike));
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 2 * atan(0.2));
    view_look(camera, (vector){0, 500, 0}, (vector){0, 1000, -5000});
    return camera;
}

static double brightest_in_row(picture image, int y) {
    double most = 0;
    for (int x = 0; x < image.width; ++x) {
        most = fmax(most, picture_at(image, x, y)[RED]);
    }
    return most;
}

START_TEST(a_bolt_runs_unbroken_to_the_ground_and_leaves_no_trace) {
    view *camera = view_of_strike(NULL, 0);
    ck_assert_double_eq(picture_mean(view_at_time(camera, -0.01), RED), 0);
    const picture image = view_at_time(camera, 0);
    for (int y = 2; y < HEIGHT - 2; ++y) {
        ck_assert_double_gt(brightest_in_row(image, y), 20 * picture_at(image, 0, y)[RED]);
    }
    /* The picture's irradiance is that of the strike's light, and a little more for the branches.
     */
    const double irradiance = picture_mean(image, RED) * 0.4 * 0.3;
    const double wanted = 0.84e5 / (5000.0 * 5000.0);
    ck_assert(irradiance > wanted && irradiance < 2 * wanted);
    ck_assert_double_eq(picture_mean(view_at_time(camera, CUMULUS_LONGEST_STRIKE), RED), 0);
}
END_TEST

/* A channel is centimetres wide. Pixels here are half a metre, and the last 16 m of it are seen. */
START_TEST(a_bolt_is_at_most_a_metre_wide_through_a_long_lens) {
    view *camera = view_of_strike(NULL, 0);
    view_set_lens(camera, 0.5 * HEIGHT / 5000);
    view_look(camera, (vector){0, 500, 0}, (vector){0, 0, -5000});
    const picture image = view_at_time(camera, 0);
    int narrowest = WIDTH;
    for (int y = HEIGHT / 2 + 2; y < HEIGHT; ++y) {
        int width = 0;
        for (int x = 0; x < WIDTH; ++x) {
            width += picture_at(image, x, y)[RED] > 0.5 * brightest_in_row(image, y);
        }
        narrowest = width < narrowest ? width : narrowest;
    }
    ck_assert_int_le(narrowest, 2);
}
END_TEST

static int channels_in_row(picture image, int y) {
    int count = 0;
    for (int x = 2; x < image.width - 2; ++x) {
        const double own = picture_at(image, x, y)[RED];
        count +=
            own > picture_at(image, x - 1, y)[RED] && own >= picture_at(image, x + 1, y)[RED] &&
            own > 1.2 * fminf(picture_at(image, x - 2, y)[RED], picture_at(image, x + 2, y)[RED]);
    }
    return count;
}

/* In photographs of a first stroke, a level line halfway up crosses several branches. The first
 * channel to touch the ground ends the growth of the others. Rows are 10 m, and 13 are under
 * ground. */
START_TEST(a_bolt_has_many_branches_and_none_reaches_the_ground) {
    enum { SIDE = 128, SEEDS = 12 };
    scale_solved_light(0.0f);
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 10.0 * SIDE / 20e3);
    view_look(camera, (vector){0, 480, 0}, (vector){0, 480, -20e3});
    cumulus_strike strike = strike_between((vector){200, 2000, -20e3}, (vector){0, 0, -20e3});
    int halfway = 0;
    for (strike.seed = 0; strike.seed < SEEDS; ++strike.seed) {
        strike.time = strike.seed;
        assert_ok(cumulus_weather_add_strike(weather, &strike));
        const picture image = view_at_time(camera, strike.time);
        halfway += channels_in_row(image, 113);
        ck_assert_int_le(channels_in_row(image, 12), 1);
    }
    ck_assert_int_ge(halfway / SEEDS, 4);
}
END_TEST

START_TEST(geometry_hides_a_bolt_behind_it_and_not_one_before_it) {
    view *camera = view_of_strike(NULL, 0);
    const double open = picture_mean(view_at_time(camera, 0), RED);
    view_set_wall(camera, 7000);
    assert_near(picture_mean(view_at_time(camera, 0), RED), open, 0.01);
    view_set_wall(camera, 1000);
    ck_assert_double_lt(picture_mean(view_at_time(camera, 0), RED), 0.01 * open);
}
END_TEST

START_TEST(cloud_hides_a_bolt_and_glows_most_around_it) {
    const cumulus_layer layer = deck(1100, 1000);
    view *camera = view_of_strike(&layer, 1);
    const picture image = view_at_time(camera, 0);
    ck_assert_double_lt(brightest_in_row(image, 50), 0.05 * brightest_in_row(image, 15));
    ck_assert_double_gt(picture_at(image, WIDTH / 2, 50)[RED], 0);

    /* From above, the strike is in the middle. */
    camera = view_create(WIDTH, WIDTH, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 9000, -4999}, (vector){0, 0, -5000});
    const picture glow = picture_blocks(view_at_time(camera, 0), WIDTH / 3);
    ck_assert_double_gt(picture_at(glow, 1, 1)[RED], 5 * picture_at(glow, 0, 1)[RED]);
    ck_assert_double_gt(picture_at(glow, 0, 1)[RED], 0);
}
END_TEST

START_TEST(an_environment_has_it_only_if_every_face_is_drawn_in_each_frame) {
    view_of_strike(NULL, 0);
    const int faces = _i ? 6 : 1;
    const GLuint cube =
        render_outputs(add_environment_pass(4, faces), frame_at((vector){0, 500, 0}, 0))
            .environment_texture;
    ck_assert((picture_mean(read_texture(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, cube, 0), RED) > 0) == _i);
}
END_TEST

void add_lightning_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "lightning");
    tcase_add_test(group, a_storm_strikes_at_its_rate_under_its_tower_while_it_is_mature);
    tcase_add_test(group, a_copy_has_the_same_strikes_however_they_are_searched_for);
    tcase_add_test(group, a_storm_keeps_its_strikes_when_another_is_removed);
    tcase_add_test(group, strikes_that_are_called_for_at_one_time_are_all_found);
    tcase_add_test(group, called_strikes_outlast_an_import_and_go_when_they_are_cleared);
    tcase_add_test(group, storms_and_called_strikes_stay_in_place_when_the_origin_moves);
    tcase_add_test(group, its_light_comes_in_several_strokes_and_ends_in_time);
    tcase_add_test(group, a_bolt_runs_unbroken_to_the_ground_and_leaves_no_trace);
    tcase_add_test(group, a_bolt_is_at_most_a_metre_wide_through_a_long_lens);
    tcase_add_test(group, a_bolt_has_many_branches_and_none_reaches_the_ground);
    tcase_add_test(group, geometry_hides_a_bolt_behind_it_and_not_one_before_it);
    tcase_add_test(group, cloud_hides_a_bolt_and_glows_most_around_it);
    tcase_add_loop_test(group, an_environment_has_it_only_if_every_face_is_drawn_in_each_frame, 0,
                        2);
}
