/* Presets, and changes from one set of layers to another. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"

/* So short that the presets' different winds carry nothing a visible distance. */
static const double DURATION = 0.01;
enum { STEPS = 12, ANY_TYPE = -1 };
/* The steepest part of a smooth change may be three times as steep as an even one. */
static const double MOST_CHANGE_PER_STEP = 3.0 / STEPS;

static view *view_of_all_layers(void) {
    return view_from_above(16, (vector){0, 20e3, 0}, 40e3);
}

static picture picture_of_preset(view *camera, cumulus_preset preset, double time) {
    cumulus_weather *weather = add_preset(preset);
    const picture image = view_at_time(camera, time);
    cleanup_now(weather);
    return image;
}

static void assert_same_sky(picture got, picture wanted) {
    if (picture_opacity(wanted) == 0.0) {
        ck_assert_double_eq(picture_opacity(got), 0.0);
    } else {
        assert_alike(got, wanted, UNSEEN);
    }
}

/* Starts a change at the view's time, and draws the first `steps` of it. */
static picture change_smoothly(cumulus_weather *weather, view *camera, cumulus_preset preset,
                               int steps) {
    const double start = camera->frame.time;
    picture before = view_render(camera, 1);
    assert_ok(cumulus_weather_set_preset(weather, preset, DURATION));
    assert_same_sky(view_render(camera, 1), before);
    for (int step = 1; step <= steps; ++step) {
        scale_solved_light(0.0f);
        if (step == steps) {
            solve_light_in_a_full_run();
        }
        const picture after = view_at_time(camera, start + DURATION * step / STEPS);
        ck_assert_msg(change(before, after) <= MOST_CHANGE_PER_STEP,
                      "step %d toward preset %d changes opacity by %.2f", step, preset,
                      change(before, after));
        before = after;
    }
    return before;
}

/* Each preset is left once and reached once. */
static const cumulus_preset TOUR[] = {
    CUMULUS_PRESET_CLEAR,  CUMULUS_PRESET_STORM,    CUMULUS_PRESET_FAIR, CUMULUS_PRESET_SHOWERS,
    CUMULUS_PRESET_CLOUDY, CUMULUS_PRESET_OVERCAST, CUMULUS_PRESET_CLEAR};

START_TEST(a_transition_is_smooth_and_ends_on_its_target) {
    add_daylight();
    solve_light_in_a_full_run();
    view *camera = view_of_all_layers();
    const picture wanted = picture_of_preset(camera, TOUR[_i + 1], DURATION);
    camera->frame.time = 0;
    assert_same_sky(change_smoothly(add_preset(TOUR[_i]), camera, TOUR[_i + 1], STEPS), wanted);
}
END_TEST

START_TEST(an_interrupted_transition_goes_on_from_where_it_was) {
    add_daylight();
    solve_light_in_a_full_run();
    view *camera = view_of_all_layers();
    const picture wanted = picture_of_preset(camera, CUMULUS_PRESET_SHOWERS, 1.5 * DURATION);
    camera->frame.time = 0;
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_FAIR);
    change_smoothly(weather, camera, CUMULUS_PRESET_OVERCAST, STEPS / 2);
    assert_same_sky(change_smoothly(weather, camera, CUMULUS_PRESET_SHOWERS, STEPS), wanted);
}
END_TEST

/* With none in common, the old layers and the new are twice as many as a host may ask for. */
START_TEST(a_full_set_of_layers_can_give_way_to_another_without_a_jump) {
    cumulus_layer sheets[CUMULUS_MAX_LAYERS];
    cumulus_layer streaks[CUMULUS_MAX_LAYERS];
    for (int index = 0; index < CUMULUS_MAX_LAYERS; ++index) {
        sheets[index] = deck(1000 + 1000 * index, 200);
        sheets[index].density = 0.05f;
        streaks[index] = still_layer(CUMULUS_CLOUD_CIRRUS, 0.8);
        streaks[index].base += 1000.0f * (float)index;
    }
    view *camera = view_of_all_layers();
    cumulus_weather *weather = add_weather(small_weather(), streaks, CUMULUS_MAX_LAYERS);
    const picture wanted = view_render(camera, 1);
    cleanup_now(weather);

    weather = add_weather(small_weather(), sheets, CUMULUS_MAX_LAYERS);
    const picture first = view_render(camera, 1);
    assert_ok(cumulus_weather_set_layers(weather, streaks, CUMULUS_MAX_LAYERS, 100));
    assert_same_sky(view_at_time(camera, 0.01), first);
    const picture nearly = view_at_time(camera, 99.99);
    assert_same_sky(view_at_time(camera, 100), wanted);
    assert_same_sky(nearly, wanted);
}
END_TEST

START_TEST(a_layer_whose_type_stays_rises_through_the_air_between) {
    scale_solved_light(0.0f);
    const cumulus_layer high = deck(5000, 400);
    cumulus_weather *weather = add_layer(deck(1000, 400));
    view *camera = view_from_above(8, (vector){0, 4500, 0}, 4000);
    view_set_wall(camera, 2600);
    ck_assert_double_lt(picture_opacity(view_at_time(camera, 30)), ROUNDING);
    assert_ok(cumulus_weather_set_layers(weather, &high, 1, 100));
    ck_assert_float_eq(layer_in(weather, 0).base, high.base);
    ck_assert_double_gt(picture_opacity(view_at_time(camera, 80)), 0.9);
    ck_assert_double_lt(picture_opacity(view_at_time(camera, 130)), ROUNDING);
}
END_TEST

START_TEST(before_the_first_frame_a_change_is_immediate) {
    view *camera = view_of_all_layers();
    const picture wanted = picture_of_preset(camera, CUMULUS_PRESET_CLOUDY, 20);
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_OVERCAST);
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_CLOUDY, 1000));
    assert_alike(view_at_time(camera, 20), wanted, UNSEEN);
}
END_TEST

START_TEST(a_slow_change_starts_from_an_immediate_one_that_no_frame_has_shown) {
    scale_solved_light(0.0f);
    view *camera = view_of_all_layers();
    cumulus_weather *weather = add_preset(_i ? CUMULUS_PRESET_CLOUDY : CUMULUS_PRESET_CLEAR);
    view_at_time(camera, 600);
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_OVERCAST, 0));
    assert_ok(cumulus_weather_set_preset(weather, CUMULUS_PRESET_CLEAR, 600));
    ck_assert_double_gt(cover(view_at_time(camera, 600.1), 0.5), 0.99);
}
END_TEST

START_TEST(a_change_goes_on_when_the_clock_is_put_back_to_before_it) {
    scale_solved_light(0.0f);
    const cumulus_layer heaps = still_layer(CUMULUS_CLOUD_CUMULUS, 0.6);
    view *camera = view_of_all_layers();
    cumulus_weather *weather = add_preset(CUMULUS_PRESET_CLEAR);
    view_at_time(camera, 3600);
    assert_ok(cumulus_weather_set_layers(weather, &heaps, 1, 60));
    const picture half_way = view_at_time(camera, 3630);
    assert_same_sky(view_at_time(camera, 100), half_way);
    ck_assert_double_eq_tol(cover(view_at_time(camera, 130), 0.5), 0.6, OKTA);
}
END_TEST

static const struct {
    int type; /* one that it must have */
    double least_cover;
    double greatest_cover;
} PRESETS[] = {
    [CUMULUS_PRESET_CLEAR] = {ANY_TYPE, 0, 0},
    [CUMULUS_PRESET_FAIR] = {CUMULUS_CLOUD_CUMULUS, 1 * OKTA, 4 * OKTA},         /* scattered */
    [CUMULUS_PRESET_CLOUDY] = {CUMULUS_CLOUD_STRATOCUMULUS, 4 * OKTA, 7 * OKTA}, /* broken */
    [CUMULUS_PRESET_SHOWERS] = {CUMULUS_CLOUD_TOWERING_CUMULUS, 1 * OKTA, 7 * OKTA},
    [CUMULUS_PRESET_OVERCAST] = {ANY_TYPE, 0.99, 1},
    [CUMULUS_PRESET_STORM] = {CUMULUS_CLOUD_CUMULONIMBUS, 4 * OKTA, 1},
    [CUMULUS_PRESET_MACKEREL] = {CUMULUS_CLOUD_ALTOCUMULUS, 3 * OKTA, 7 * OKTA},
    [CUMULUS_PRESET_HALO] = {CUMULUS_CLOUD_CIRROSTRATUS, 0, 2 * OKTA}, /* the veil is translucent */
    [CUMULUS_PRESET_VEILED] = {CUMULUS_CLOUD_ALTOSTRATUS, 0.99, 1},
    [CUMULUS_PRESET_GLOOMY] = {CUMULUS_CLOUD_NIMBOSTRATUS, 0.99, 1},
    [CUMULUS_PRESET_RAIN] = {CUMULUS_CLOUD_NIMBOSTRATUS, 0.99, 1},
};

START_TEST(a_preset_has_the_cloud_that_its_description_names) {
    const cumulus_weather *weather = add_preset(_i);
    bool has_type = PRESETS[_i].type == ANY_TYPE;
    for (size_t index = 0; index < cumulus_weather_layer_count(weather); ++index) {
        has_type = has_type || (int)layer_in(weather, index).type == PRESETS[_i].type;
    }
    ck_assert(has_type);
    const double seen =
        cover(view_render(view_from_above(24, (vector){0, 20e3, 0}, 200e3), 1), 0.5);
    ck_assert_double_ge(seen, PRESETS[_i].least_cover);
    ck_assert_double_le(seen, PRESETS[_i].greatest_cover);
}
END_TEST

void add_transition_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "transitions");
    tcase_add_loop_test(group, a_preset_has_the_cloud_that_its_description_names, 0,
                        COUNT(PRESETS));
    tcase_add_loop_test(group, a_transition_is_smooth_and_ends_on_its_target, 0, COUNT(TOUR) - 1);
    tcase_add_test(group, an_interrupted_transition_goes_on_from_where_it_was);
    tcase_add_test(group, a_full_set_of_layers_can_give_way_to_another_without_a_jump);
    tcase_add_test(group, a_layer_whose_type_stays_rises_through_the_air_between);
    tcase_add_test(group, before_the_first_frame_a_change_is_immediate);
    tcase_add_loop_test(group, a_slow_change_starts_from_an_immediate_one_that_no_frame_has_shown,
                        0, 2);
    tcase_add_test(group, a_change_goes_on_when_the_clock_is_put_back_to_before_it);
}
