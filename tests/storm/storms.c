/* Storms that the host places. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/globe.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

static cumulus_weather *add_storms(const cumulus_storm *storms, size_t count, uint32_t seed) {
    cumulus_weather_desc desc = small_weather();
    desc.seed = seed;
    desc.evolution = 1;
    cumulus_weather *weather = add_weather(desc, NULL, 0);
    assert_ok(cumulus_weather_set_storms(weather, storms, count));
    return weather;
}

/* What queries find over a place. */
typedef struct column {
    bool has_tower; /* opaque cloud in each fifth of the height, from the base to the anvil */
    bool has_anvil;
    bool is_clear_below;
    bool is_clear_above;
    double rain;
} column;

static column column_over(vector ground, vector up, const cumulus_storm *storm, double time) {
    static const double SHARES[][2] = {{0, 0.2},   {0.2, 0.4},     {0.4, 0.6}, {0.6, 0.8},
                                       {0.8, 1.0}, {-0.2, -0.045}, {1.06, 2}};
    vector starts[COUNT(SHARES)];
    vector ends[COUNT(SHARES)];
    for (int i = 0; i < COUNT(SHARES); ++i) {
        starts[i] =
            vector_add(ground, vector_scale(up, storm->base + SHARES[i][0] * storm->thickness));
        ends[i] =
            vector_add(ground, vector_scale(up, storm->base + SHARES[i][1] * storm->thickness));
    }
    /* From so high, no cascade is built. */
    cumulus_pass *pass = add_shadow_pass(16, 100);
    render_outputs(pass, frame_at(vector_add(ground, vector_scale(up, 200e3)), time));
    cleanup_now(pass);
    const cumulus_answers found = ask_and_wait(add_query(), starts, ends, COUNT(SHARES));
    const float *passed = found.transmittances;
    return (column){fmaxf(fmaxf(passed[0], passed[1]), fmaxf(passed[2], passed[3])) < 0.01f,
                    passed[4]<0.5f, passed[5]> 0.99f, passed[6] > 0.99f, found.rain_rates[5]};
}

static const vector UP = {0, 1, 0};

START_TEST(a_storm_keeps_its_tower_where_its_velocity_takes_it) {
    cumulus_storm storm = storm_at((vector){31e3, 0, -77e3});
    storm.velocity[0] = 12;
    storm.velocity[2] = -5;
    storm.seed = (uint32_t)_i;
    storm.strength = 0.5f * (float)(_i % 3);
    add_storms(&storm, 1, 1 + (uint32_t)_i);
    for (int hour = 0; hour < 3; ++hour) {
        const double time = 3600.0 * hour;
        const vector middle = {31e3 + 12 * time, 0, -77e3 - 5 * time};
        const column found = column_over(middle, UP, &storm, time);
        ck_assert(found.has_tower && found.has_anvil && found.is_clear_below &&
                  found.is_clear_above);
        ck_assert(found.rain > 0.1 * storm.precipitation && found.rain < 5 * storm.precipitation);
        const column ahead =
            column_over(vector_add(middle, (vector){6000, 0, -2500}), UP, &storm, time);
        /* The weakest storm's anvil has a radius of 7 km, and only its thin rim may be here. */
        ck_assert(ahead.has_anvil || storm.strength == 0);
        ck_assert(!ahead.has_tower);
        ck_assert_double_eq(ahead.rain, 0);
        ck_assert(
            !column_over(vector_add(middle, (vector){0, 0, 60e3}), UP, &storm, time).has_anvil);
    }
}
END_TEST

START_TEST(it_grows_matures_leaves_an_anvil_and_goes) {
    cumulus_storm storm = storm_at(ORIGIN);
    storm.start_time = 1000;
    storm.duration = 4000;
    add_storms(&storm, 1, 1);
    static const struct {
        double time;
        bool has_tower, has_anvil, has_rain;
    } STAGES[] = {{900, false, false, false}, {1250, false, false, false},
                  {2300, true, true, true},   {3700, true, true, true},
                  {4560, false, true, false}, {5001, false, false, false}};
    for (int i = 0; i < COUNT(STAGES); ++i) {
        const column found = column_over((vector){2000, 0, 0}, UP, &storm, STAGES[i].time);
        ck_assert_msg(found.has_tower == STAGES[i].has_tower &&
                          found.has_anvil == STAGES[i].has_anvil &&
                          (found.rain > 0) == STAGES[i].has_rain,
                      "at %g s: tower %d, anvil %d, rain %g", STAGES[i].time, found.has_tower,
                      found.has_anvil, found.rain);
    }
}
END_TEST

START_TEST(each_has_its_own_heights_and_outlasts_a_change_of_the_layers) {
    cumulus_storm storms[] = {storm_at(ORIGIN), storm_at((vector){70e3, 0, 0})};
    storms[1].base = 2500;
    storms[1].thickness = 6000;
    cumulus_weather *weather = add_storms(storms, COUNT(storms), 1);
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_STORM, 0));
    assert_ok(cumulus_weather_set_stages(weather, NULL, 0));
    ck_assert_uint_eq(cumulus_weather_stage_count(weather), 0);
    for (int i = 0; i < COUNT(storms); ++i) {
        const column found = column_over(vector_of(storms[i].position), UP, &storms[i], 0);
        ck_assert(found.has_tower && found.is_clear_below && found.is_clear_above);
    }
    assert_ok(cumulus_weather_set_storms(weather, NULL, 0));
    ck_assert(!column_over(ORIGIN, UP, storms, 0).has_tower);
}
END_TEST

START_TEST(the_picture_follows_a_storm_that_is_moved) {
    scale_solved_light(0.0f);
    cumulus_storm storm = storm_at((vector){-25e3, 0, 0});
    cumulus_weather *weather = add_storms(&storm, 1, 1);
    view *camera = view_from_above(8, (vector){0, 13e3, 0}, 100e3);
    for (int half = 0; half < 2; ++half) {
        const picture image = view_render(camera, 1);
        ck_assert_double_gt(picture_opacity(picture_crop(image, 4 * half, 0, 4, 8)), 0.06);
        ck_assert_double_lt(picture_opacity(picture_crop(image, 4 - 4 * half, 0, 4, 8)), 0.03);
        storm.position[0] = 25e3;
        assert_ok(cumulus_weather_set_storms(weather, &storm, 1));
    }
}
END_TEST

/* It is placed on the equator of a centred world, far from the anchor, and heads east. The state
 * then goes to another context. */
START_TEST(on_a_globe_it_follows_a_great_circle_and_is_saved) {
    const double radius_m = 6378137.0;
    open_globe(CUMULUS_WORLD_CENTRED, 50, 100);
    cumulus_storm storm = storm_at((vector){radius_m + 200, 0, 0});
    storm.velocity[1] = 100;
    cumulus_weather *weather = add_storms(&storm, 1, 1);
    uint8_t bytes[256];
    assert_ok(cumulus_weather_export(weather, bytes, sizeof bytes));
    const size_t size = cumulus_weather_export_size(weather);

    open_globe(CUMULUS_WORLD_CENTRED, 50, 100);
    weather = add_preset(CUMULUS_PRESET_CLEAR);
    assert_ok(cumulus_weather_import(weather, bytes, size));
    cumulus_storm found = storm_at(ORIGIN);
    assert_ok(cumulus_weather_get_storm(weather, 0, &found));
    ck_assert_double_lt(
        vector_length(vector_subtract(vector_of(found.position), vector_of(storm.position))), 1e-3);
    ck_assert_double_eq_tol(found.velocity[1], 100, 1e-6);
    ck_assert_mem_eq(&found.start_time, &storm.start_time,
                     sizeof storm - offsetof(cumulus_storm, start_time));
    const vector up = {0, 1, 0};
    ck_assert(
        column_over(vector_scale(up, radius_m), up, &storm, 0.5 * PI * radius_m / 100).has_tower);
}
END_TEST

START_TEST(bad_arrays_are_refused_and_change_nothing) {
    cumulus_storm storms[CUMULUS_MAX_STORMS + 1];
    for (int i = 0; i < COUNT(storms); ++i) {
        storms[i] = storm_at(ORIGIN);
    }
    cumulus_weather *weather = add_storms(storms, 1, 1);
    assert_refused(cumulus_weather_set_storms(weather, storms, COUNT(storms)), CUMULUS_ERROR_LIMIT,
                   "count of storms is 17");
    assert_refused(cumulus_weather_set_storms(weather, NULL, 1), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "NULL");
    assert_refused(cumulus_weather_get_storm(weather, 1, storms), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "index");
    ck_assert_uint_eq(cumulus_weather_storm_count(weather), 1);
}
END_TEST

void add_storm_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "storms");
    tcase_add_loop_test(group, a_storm_keeps_its_tower_where_its_velocity_takes_it, 0,
                        runner_repetitions(2, 12));
    tcase_add_test(group, it_grows_matures_leaves_an_anvil_and_goes);
    tcase_add_test(group, each_has_its_own_heights_and_outlasts_a_change_of_the_layers);
    tcase_add_test(group, the_picture_follows_a_storm_that_is_moved);
    tcase_add_test(group, on_a_globe_it_follows_a_great_circle_and_is_saved);
    tcase_add_test(group, bad_arrays_are_refused_and_change_nothing);
}
