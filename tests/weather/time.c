/* Wind and evolution, and a clock that has run for months. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/tally.h"
#include "support/weather.h"

static const double LATE = 1e7;
static const double FRAME = 1.0 / 60.0;
static const vector BREEZE = {12, 0, -5};

static cumulus_weather *add_evolving(cumulus_layer layer, double evolution) {
    cumulus_weather_desc desc = small_weather();
    desc.evolution = evolution;
    return add_weather(desc, &layer, 1);
}

static cumulus_layer heaps_in(vector wind) {
    return blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.45), wind);
}

static picture look_down_at_time(view *camera, vector position, double time) {
    view_look_down(camera, position);
    return view_at_time(camera, time);
}

static vector carried(vector start, vector wind, double seconds) {
    return vector_add(start, (vector){wind.x * seconds, 0, wind.z * seconds});
}

/* The camera is between the two, and sees one at a time. */
START_TEST(each_layer_drifts_with_its_own_wind_but_never_upward) {
    scale_solved_light(0.0f);
    static const vector WINDS[2] = {{12, 3, -5}, {-20, -2, 9}};
    const double seconds = 200;
    cumulus_layer layers[2] = {
        heaps_in(WINDS[0]),
        blown(still_layer(_i ? CUMULUS_CLOUD_CIRRUS : CUMULUS_CLOUD_STRATOCUMULUS, 0.6), WINDS[1])};
    layers[1].base = (float)above(layers[0]).y + 2000.0f;
    add_weather(small_weather(), layers, 2);
    const vector start = above(layers[0]);
    view *camera = view_from_above(20, start, _i ? 40e3 : 10e3);
    for (int layer = 0; layer < 2; ++layer) {
        void (*look)(view *, vector) = layer ? view_look_up : view_look_down;
        look(camera, start);
        const picture first = view_at_time(camera, 0);
        ck_assert_double_gt(picture_error(view_at_time(camera, seconds), first, TRANSMITTANCE),
                            0.1);
        look(camera, carried(start, WINDS[layer], seconds));
        assert_channel_alike(view_at_time(camera, seconds), first, TRANSMITTANCE, 0.03);
    }
}
END_TEST

START_TEST(motion_is_smooth_after_ten_million_seconds) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = heaps_in(BREEZE);
    add_evolving(layer, 1);
    view *camera = view_from_above(32, above(layer), STEADY_VIEW_WIDTH);
    picture frames[9];
    for (int frame = 0; frame < COUNT(frames); ++frame) {
        frames[frame] = view_at_time(camera, LATE + 0.43 + frame * FRAME);
    }
    assert_steady(frames, COUNT(frames));
}
END_TEST

START_TEST(a_change_of_wind_alters_velocity_only) {
    scale_solved_light(0.0f);
    const double duration = _i ? 60 : 0;
    const vector gale = {-25, 0, 30};
    const cumulus_layer layers[2] = {heaps_in(BREEZE), heaps_in(gale)};
    cumulus_weather *weather = add_layer(layers[0]);
    const vector start = above(layers[0]);
    view *camera = view_from_above(24, start, 8000);
    const picture before = view_at_time(camera, LATE);
    assert_ok(cumulus_weather_set_layers(weather, &layers[1], 1, duration));
    assert_channel_alike(view_at_time(camera, LATE), before, TRANSMITTANCE, UNSEEN);
    assert_channel_alike(view_at_time(camera, LATE + FRAME), before, TRANSMITTANCE, UNSEEN);

    /* By then the rows have turned to the new wind. */
    const double turned = LATE + 60;
    const picture changed = view_at_time(camera, turned);
    assert_channel_alike(look_down_at_time(camera, carried(start, gale, 50), turned + 50), changed,
                         TRANSMITTANCE, 0.03);
}
END_TEST

START_TEST(a_layers_offset_brings_back_the_sky_after_a_change_of_wind) {
    scale_solved_light(0.0f);
    const cumulus_layer layers[2] = {heaps_in(BREEZE), heaps_in((vector){-25, 0, 30})};
    cumulus_weather *weather = add_layer(layers[0]);
    view *camera = view_from_above(24, above(layers[0]), 8000);
    view_at_time(camera, 400);
    assert_ok(cumulus_weather_set_layers(weather, &layers[1], 1, 0));
    const picture wanted = view_at_time(camera, 700);
    double offset[3];
    assert_ok(cumulus_weather_get_offset(weather, 0, offset));
    ck_assert_double_eq(offset[0], 400 * (12 + 25));
    ck_assert_double_eq(offset[2], 400 * (-5 - 30));
    cleanup_now(weather);

    weather = add_layer(layers[1]);
    ck_assert_double_gt(change(view_at_time(camera, 700), wanted), 0.1);
    assert_ok(cumulus_weather_set_offset(weather, 0, offset));
    assert_channel_alike(view_at_time(camera, 700), wanted, TRANSMITTANCE, ROUNDING);
}
END_TEST

static picture first_frame_at(view *camera, cumulus_layer layer, double time) {
    cumulus_weather *weather = add_evolving(layer, 1);
    const picture image = view_at_time(camera, time);
    cleanup_now(weather);
    return image;
}

static const struct {
    double start;
    double step;
    int frames;
} RUNS[] = {{500, 1.0 / 60.0, 40}, {0, 45, 8}, {9000, -700, 3}};

/* The run is at the default quality, and the camera flies in at 300 m/s or from kilometres away. */
START_TEST(a_run_of_frames_ends_on_the_same_clouds_as_a_jump) {
    const cumulus_layer layer = heaps_in(BREEZE);
    const double end = RUNS[_i].start + RUNS[_i].step * RUNS[_i].frames;
    add_daylight();
    solve_light_in_a_full_run();
    view *camera = view_from_above(24, above(layer), 6000);
    const picture jumped = first_frame_at(camera, layer, end);

    add_evolving(layer, 1);
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.quality = CUMULUS_QUALITY_MEDIUM;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    for (int left = RUNS[_i].frames; left > 0; --left) {
        const double seconds = RUNS[_i].step * left;
        look_down_at_time(camera, carried(above(layer), (vector){300, 0, 0}, seconds),
                          end - seconds);
    }
    desc.quality = CUMULUS_QUALITY_REFERENCE;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    const picture ran = look_down_at_time(camera, above(layer), end);
    assert_channel_alike(ran, jumped, TRANSMITTANCE, UNSEEN);
    assert_alike(ran, jumped, 0.05);
}
END_TEST

/* A real cumulus lives for 10 to 40 minutes. */
START_TEST(within_an_hour_clouds_form_and_dissolve_while_the_cover_stays) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = heaps_in(BREEZE);
    add_evolving(layer, 1);
    view *camera = view_from_above(32, above(layer), 60e3);
    const picture first = view_at_time(camera, 0);
    assert_channel_alike(look_down_at_time(camera, carried(above(layer), BREEZE, 1), 1), first,
                         TRANSMITTANCE, 0.03);
    const picture later = look_down_at_time(camera, carried(above(layer), BREEZE, 3600), 3600);
    ck_assert_double_lt(correlation(first, later, TRANSMITTANCE, 0, 0), 0.6);
    ck_assert_double_eq_tol(cover(later, 0.5), cover(first, 0.5), OKTA);
}
END_TEST

START_TEST(clouds_evolve_at_a_steady_pace_that_evolution_multiplies) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = heaps_in(ORIGIN);
    view *camera = view_from_above(32, above(layer), 12e3);
    cumulus_weather *weather = add_evolving(layer, 1);
    picture frames[9];
    for (int frame = 0; frame < COUNT(frames); ++frame) {
        frames[frame] = view_at_time(camera, 10.0 * frame);
    }
    assert_steady(frames, COUNT(frames));
    cleanup_now(weather);

    add_evolving(layer, 20);
    const picture first = view_at_time(camera, 0);
    assert_near(change(first, view_at_time(camera, 4)), change(frames[0], frames[8]), 0.25);
}
END_TEST

static int dispatches_in_a_second(view *camera, double evolution) {
    cumulus_weather *weather = add_evolving(heaps_in(ORIGIN), evolution);
    view_at_time(camera, 0);
    tally_take();
    for (int frame = 1; frame <= 60; ++frame) {
        view_at_time(camera, frame * FRAME);
    }
    const int dispatches = tally_take().dispatches;
    cleanup_now(weather);
    return dispatches;
}

/* In a second, real clouds move their surfaces by a few metres. */
START_TEST(cascades_are_built_again_only_as_often_as_their_clouds_change) {
    tally_open_world();
    scale_solved_light(0.0f);
    view *camera = view_from_above(2, above(heaps_in(ORIGIN)), 6000);
    const int still = dispatches_in_a_second(camera, 0);
    const int real = dispatches_in_a_second(camera, 1) - still;
    ck_assert_int_gt(real, 0);
    ck_assert_int_lt(real, 60);
    ck_assert_int_gt(dispatches_in_a_second(camera, 20) - still, 4 * (long)real);
}
END_TEST

START_TEST(cascades_keep_up_with_clouds_that_evolve_quickly) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = heaps_in(ORIGIN);
    view *camera = view_from_above(24, above(layer), 6000);
    cumulus_weather *weather = add_evolving(layer, 60);
    const picture first = view_at_time(camera, 0);
    picture last = first;
    for (int frame = 1; frame <= 60; ++frame) {
        last = view_at_time(camera, frame * FRAME);
    }
    cleanup_now(weather);
    const picture jumped = first_frame_at(camera, layer, 60);
    ck_assert_double_lt(change(last, jumped), 0.2 * change(first, jumped));
}
END_TEST

START_TEST(with_no_evolution_and_no_wind_clouds_never_change) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = still_layer(_i ? CUMULUS_CLOUD_CIRRUS : CUMULUS_CLOUD_CUMULUS, 0.6);
    add_layer(layer);
    view *camera = view_from_above(20, above(layer), 12e3);
    const picture first = view_at_time(camera, 0);
    assert_channel_alike(view_at_time(camera, 3600), first, TRANSMITTANCE, ROUNDING);
}
END_TEST

void add_time_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "wind");
    tcase_add_loop_test(group, each_layer_drifts_with_its_own_wind_but_never_upward, 0, 2);
    tcase_add_test(group, motion_is_smooth_after_ten_million_seconds);
    tcase_add_loop_test(group, a_change_of_wind_alters_velocity_only, 0, 2);
    tcase_add_test(group, a_layers_offset_brings_back_the_sky_after_a_change_of_wind);

    group = runner_add_group(suite, "evolution");
    tcase_add_loop_test(group, a_run_of_frames_ends_on_the_same_clouds_as_a_jump, 0, COUNT(RUNS));
    tcase_add_test(group, within_an_hour_clouds_form_and_dissolve_while_the_cover_stays);
    tcase_add_test(group, clouds_evolve_at_a_steady_pace_that_evolution_multiplies);
    tcase_add_test(group, cascades_are_built_again_only_as_often_as_their_clouds_change);
    tcase_add_test(group, cascades_keep_up_with_clouds_that_evolve_quickly);
    tcase_add_loop_test(group, with_no_evolution_and_no_wind_clouds_never_change, 0, 2);
}
