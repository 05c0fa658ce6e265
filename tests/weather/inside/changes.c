/* A layer's settings and heading through changes, frame by frame. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/random.h"
#include "weather/roster.h"

#include <math.h>
#include <string.h>

static const double FRAME = 1.0 / 60.0;
static const double FLOAT_STEP = 1e-6;
static const double PI = 3.141592653589793;

static double eased(double from, double to, double share) {
    return from + (to - from) * share * share * (3.0 - 2.0 * share);
}

static void set(cumulus_weather *weather, cumulus_layer layer, double duration) {
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, duration));
}

static cumulus_weather *begin_with(cumulus_layer layer) {
    cumulus_weather *weather = add_clear_weather();
    set(weather, layer, 0);
    advance(weather, 0);
    return weather;
}

START_TEST(no_two_layers_have_the_same_seed) {
    enum { LAYERS = (CUMULUS_CLOUD_FOG + 1) * CUMULUS_MAX_LAYERS };
    uint32_t seeds[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        seeds[i] = cml_layer_seed(1, (uint32_t)i / CUMULUS_MAX_LAYERS, i % CUMULUS_MAX_LAYERS);
        for (int j = 0; j < i; j++) {
            ck_assert_uint_ne(seeds[i], seeds[j]);
        }
    }
}
END_TEST

/* With either call, and while the wind gusts. The cirrus is not asked for, and dissolves. */
START_TEST(a_target_that_is_set_every_frame_arrives_on_time) {
    cumulus_layer both[2] = {heaps(0.1, 8, 0), heaps(0.8, 8, 0)};
    both[1].type = CUMULUS_CLOUD_CIRRUS;
    cumulus_weather *weather = add_clear_weather();
    assert_ok(cumulus_weather_set_layers(weather, both, 2, 0));
    advance(weather, 0);
    for (int frame = 1; frame <= 600; frame++) {
        const cumulus_layer target = heaps(0.9, 8 + sin(frame), 0);
        if (_i) {
            schedule(weather, &target, 1, (frame - 1) * FRAME, 10);
        } else {
            set(weather, target, 10);
        }
        const cml_layer *layer = advance(weather, frame * FRAME);
        ck_assert_double_eq_tol(layer->now.coverage, eased(0.1, 0.9, frame / 600.0), FLOAT_STEP);
        if (frame < 600) {
            ck_assert_double_eq_tol(cml_roster_find(weather, both[1].type, 0)->now.coverage,
                                    eased(0.8, 0, frame / 600.0), FLOAT_STEP);
        }
    }
    ck_assert_int_eq(weather->layer_count, 1);
}
END_TEST

/* A cubic that is restarted all the time obeys x'' = 6 (target - x) / T^2 - 4 x' / T. So it follows
 * a steady target 2 T / 3 behind. */
START_TEST(a_moving_target_is_followed_smoothly_and_reached) {
    const double duration = 2;
    const double speed = 0.05;
    cumulus_weather *weather = begin_with(heaps(0.1, 8, 0));
    double coverage = 0.1;
    double step = 0;
    for (int frame = 1; frame <= 600; frame++) {
        set(weather, heaps(0.1 + speed * frame * FRAME, 8, 0), duration);
        const double next = advance(weather, frame * FRAME)->now.coverage;
        ck_assert_double_lt(fabs(next - coverage - step), 0.05 * speed * FRAME);
        step = next - coverage;
        coverage = next;
    }
    ck_assert_double_eq_tol(step, speed * FRAME, 0.01 * speed * FRAME);
    ck_assert_double_eq_tol(coverage, 0.6 - speed * duration * 2 / 3, speed * FRAME);
    ck_assert_float_eq(advance(weather, 10 + duration)->now.coverage, 0.6F);
}
END_TEST

START_TEST(an_interrupted_change_keeps_its_value_and_its_speed) {
    cumulus_weather *weather = begin_with(heaps(0.1, 8, 0));
    set(weather, heaps(0.5, 8, 0), 100);
    const double before = advance(weather, 49.9)->now.coverage;
    const double at = advance(weather, 50)->now.coverage;
    set(weather, heaps(1, 8, 0), 200);
    ck_assert_double_eq(advance(weather, 50)->now.coverage, at);
    ck_assert_double_eq_tol(advance(weather, 50.1)->now.coverage - at, at - before, 2e-6);
}
END_TEST

START_TEST(a_fast_change_that_is_slowed_does_not_overshoot) {
    cumulus_weather *weather = begin_with(heaps(0.1, 8, 0));
    set(weather, heaps(0.9, 8, 0), 1);
    double last = advance(weather, 0.5)->now.coverage;
    set(weather, heaps(0.6, 8, 0), 1000);
    for (int seconds = 100; seconds < 1000; seconds += 100) {
        const double next = advance(weather, 0.5 + seconds)->now.coverage;
        ck_assert(next > last && next < 0.6);
        last = next;
    }
}
END_TEST

START_TEST(scheduled_changes_are_the_same_in_any_order_of_frames) {
    const cumulus_layer layers[3] = {heaps(0.2, 8, 0), heaps(0.8, 0, 10), heaps(0.4, 0, 10)};
    cumulus_weather *weather = add_clear_weather();
    schedule(weather, &layers[0], 1, 0, 0);
    schedule(weather, &layers[1], 1, 0, 100);
    schedule(weather, &layers[2], 1, 300, 50);
    schedule(weather, NULL, 0, 400, 200);
    const struct {
        double time, coverage;
    } frames[] = {{700, 0},
                  {25, eased(0.2, 0.8, 0.25)},
                  {450, eased(0.4, 0, 0.25)},
                  {200, 0.8},
                  {600, 0},
                  {310, eased(0.8, 0.4, 0.2)},
                  {-1, 0}};
    for (int i = 0; i < COUNT(frames); i++) {
        advance(weather, frames[i].time);
        ck_assert_int_eq(weather->layer_count, frames[i].time < 600);
        const cml_layer *layer = cml_roster_at(weather, 0);
        ck_assert_double_eq_tol(layer->now.coverage, frames[i].coverage, FLOAT_STEP);
    }
}
END_TEST

START_TEST(a_change_cancels_those_that_start_after_it) {
    cumulus_weather *weather = begin_with(heaps(0.2, 8, 0));
    schedule(weather, (cumulus_layer[]){heaps(0.9, -20, 0)}, 1, 500, 10);
    schedule(weather, (cumulus_layer[]){heaps(0.5, 8, 0)}, 1, 100, 10);
    const cml_layer *layer = advance(weather, 1000);
    ck_assert_float_eq(layer->now.coverage, 0.5F);
    ck_assert_double_eq(cml_layer_offset_at(layer, 1000).at[0], 8000);
}
END_TEST

START_TEST(a_change_that_would_forget_the_present_is_refused) {
    cumulus_weather *weather = begin_with(heaps(0.2, 8, 0));
    for (int i = 1; i <= 3; i++) {
        schedule(weather, (cumulus_layer[]){heaps(0.2 * i, i, 0)}, 1, 100 * i, 10);
    }
    const cumulus_layer last = heaps(1, 4, 0);
    const cumulus_weather_change change = {sizeof change, 0, 400, 10};
    ck_assert_int_eq(cumulus_weather_schedule_layers(weather, &last, 1, &change),
                     CUMULUS_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(world_latest_message(), "already has 3 changes"));
    ck_assert_float_eq(advance(weather, 1000)->now.coverage, 0.6F);
    assert_ok(cumulus_weather_schedule_layers(weather, &last, 1, &change));
}
END_TEST

enum { CHANGES = 40, CHANGE_SPACING_S = 30, STATE_BYTES = 1 << 14 };

static size_t random_layers(uint64_t *dice, cumulus_layer layers[3]) {
    const int count = random_below(dice, 4);
    for (int i = 0; i < count; i++) {
        layers[i] = heaps(random_between(dice, 0, 1), 10 * random_below(dice, 2),
                          10 * random_below(dice, 3));
        layers[i].type = random_below(dice, 2) ? CUMULUS_CLOUD_STRATUS : CUMULUS_CLOUD_CIRRUS;
        layers[i].base = (float)random_between(dice, 500, 3000);
    }
    return (size_t)count;
}

/* Changes with any start, which arrive up to 10 s early or late. One player may rejoin from his own
 * state after each. Gives a sum over the layers at a time when all have heard of each change. */
static void play(uint64_t seed, double lateness, bool rejoins, double sums[CHANGES]) {
    cumulus_weather *weather = add_clear_weather();
    for (int i = 0; i < CHANGES; i++) {
        const double start = i * CHANGE_SPACING_S;
        cumulus_layer layers[3];
        const size_t count = random_layers(&seed, layers);
        advance(weather, start + lateness);
        schedule(weather, layers, count, start, random_between(&seed, 0, 60));
        if (rejoins) {
            uint8_t *bytes = scratch(STATE_BYTES, 1);
            const size_t size = cumulus_weather_export_size(weather);
            assert_ok(cumulus_weather_export(weather, bytes, STATE_BYTES));
            cleanup_now(weather);
            weather = add_clear_weather();
            assert_ok(cumulus_weather_import(weather, bytes, size));
        }
        advance(weather, start + 15);
        sums[i] = 0;
        for (int j = 0; j < weather->layer_count; j++) {
            const cml_layer *layer = weather->layers[j];
            const cml_vector offset = cml_layer_offset_at(layer, start + 15);
            sums[i] +=
                layer->now.coverage * ((double)(layer->seed % 97) + layer->now.base + offset.at[0] +
                                       offset.at[2] + 1000 * cos(2 * layer->heading));
        }
    }
    cleanup_now(weather);
}

START_TEST(players_agree_whenever_they_hear_of_a_change_or_join) {
    double early[CHANGES];
    double late[CHANGES];
    double joined[CHANGES];
    play(_i, -10, false, early);
    play(_i, 10, false, late);
    play(_i, 0, true, joined);
    double total = 0;
    for (int i = 0; i < CHANGES; i++) {
        ck_assert_double_eq_tol(late[i], early[i], 1e-6);
        ck_assert_double_eq_tol(joined[i], early[i], 1e-6);
        total += early[i];
    }
    ck_assert_double_gt(total, 0);
}
END_TEST

static double heading_from(double heading, double reference) {
    return remainder(heading - reference, 2 * PI);
}

/* From 170 degrees to 190, which is -170: the short way is through west. */
START_TEST(the_heading_turns_the_short_way_in_at_least_20_seconds) {
    const double from = 170 * PI / 180;
    const double to = 190 * PI / 180;
    const double duration = _i ? 100 : 0;
    const double turning = _i ? 100 : 20;
    const cumulus_layer veered = heaps(0.3, 9 * cos(to), 9 * sin(to));
    cumulus_weather *weather = begin_with(veered);
    const double settled = advance(weather, 0)->heading;
    cleanup_now(weather);

    weather = add_clear_weather();
    set(weather, heaps(0.3, 5, 0), 0);
    set(weather, heaps(0.3, 5 * cos(from), 5 * sin(from)), 50);
    ck_assert_double_eq_tol(heading_from(advance(weather, 0)->heading, from), 0, 1e-12);
    set(weather, veered, duration);
    for (int tenth = 0; tenth < 10; tenth++) {
        const double heading = advance(weather, turning * tenth / 10)->heading;
        ck_assert_double_eq_tol(heading_from(heading, eased(from, to, tenth / 10.0)), 0, 1e-12);
    }
    ck_assert_double_eq(advance(weather, turning)->heading, settled);
}
END_TEST

START_TEST(the_heading_follows_a_reversed_wind_and_stays_in_a_calm) {
    cumulus_weather *weather = begin_with(heaps(0.3, 0, 0));
    ck_assert_double_eq(advance(weather, 0)->heading, 0);
    set(weather, heaps(0.3, 3, 3), 0);
    const double heading = advance(weather, 20)->heading;
    ck_assert_double_eq_tol(heading, PI / 4, 1e-15);
    set(weather, heaps(0.3, -6, -6), 0);
    ck_assert_double_eq_tol(advance(weather, 40)->heading, heading - PI, 1e-15);
    set(weather, heaps(0.3, 0, 0), 0);
    ck_assert_double_eq_tol(advance(weather, 1000)->heading, heading - PI, 1e-15);
}
END_TEST

static cumulus_layer settings_at(const cumulus_weather *weather, size_t index, double time) {
    cumulus_layer layer = heaps(1, 0, 0);
    assert_ok(cumulus_weather_get_layer_at(weather, index, time, &layer));
    return layer;
}

/* With either call. The cirrus is new, and forms. */
START_TEST(a_host_reads_the_settings_in_mid_change) {
    cumulus_weather *weather = begin_with(heaps(0.1, 8, 0));
    cumulus_layer targets[2] = {heaps(0.6, 0, 0), heaps(0.9, 3, -4)};
    targets[0].type = CUMULUS_CLOUD_CIRRUS;
    targets[1].base = 2000;
    advance(weather, 100);
    if (_i) {
        schedule(weather, targets, 2, 100, 40);
        const cumulus_layer before = settings_at(weather, 1, 99);
        ck_assert(before.coverage == 0.1F && before.wind[0] == 8);
        ck_assert_float_eq(settings_at(weather, 0, 99).coverage, 0);
    } else {
        assert_ok(cumulus_weather_set_layers(weather, targets, 2, 40));
    }
    const cumulus_layer between = settings_at(weather, 1, 110);
    ck_assert_double_eq_tol(between.coverage, eased(0.1, 0.9, 0.25), FLOAT_STEP);
    ck_assert_double_eq_tol(between.base, eased(1200, 2000, 0.25), 1e-3);
    ck_assert(between.wind[0] == 3 && between.wind[2] == -4);
    ck_assert_double_eq_tol(settings_at(weather, 0, 110).coverage, eased(0, 0.6, 0.25), FLOAT_STEP);
    const cumulus_layer after = settings_at(weather, 1, 140);
    ck_assert_mem_eq(&after, &targets[1], sizeof after);
}
END_TEST

void add_change_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "changes");
    tcase_add_test(group, no_two_layers_have_the_same_seed);
    tcase_add_loop_test(group, a_target_that_is_set_every_frame_arrives_on_time, 0, 2);
    tcase_add_test(group, a_moving_target_is_followed_smoothly_and_reached);
    tcase_add_test(group, an_interrupted_change_keeps_its_value_and_its_speed);
    tcase_add_test(group, a_fast_change_that_is_slowed_does_not_overshoot);
    tcase_add_test(group, scheduled_changes_are_the_same_in_any_order_of_frames);
    tcase_add_loop_test(group, a_host_reads_the_settings_in_mid_change, 0, 2);
    tcase_add_test(group, a_change_cancels_those_that_start_after_it);
    tcase_add_test(group, a_change_that_would_forget_the_present_is_refused);
    tcase_add_loop_test(group, players_agree_whenever_they_hear_of_a_change_or_join, 1, 3);
    tcase_add_loop_test(group, the_heading_turns_the_short_way_in_at_least_20_seconds, 0, 2);
    tcase_add_test(group, the_heading_follows_a_reversed_wind_and_stays_in_a_calm);
}
