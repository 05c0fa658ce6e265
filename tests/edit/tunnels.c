/* Objects that move. */
#include "suite.h"

#include <math.h>

static const double RADIUS = 26;
static const double CLEAR = 0.01;
static const double WHOLE = 0.97;

/* A frame that only moves the world on: it looks away from the cloud. */
static void pass_time(view *camera, double time) {
    const cumulus_frame frame = camera->frame;
    view_look(camera, (vector){0, 0, 600}, (vector){0, 0, 700});
    fresh_frame(camera, time);
    camera->frame = frame;
}

static cumulus_disturber *add_ball_at(vector position) {
    return add_sphere(plain_disturber(matrix_translation(position)), RADIUS);
}

START_TEST(an_object_that_crosses_in_one_frame_leaves_an_unbroken_tunnel) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *ball = add_ball_at((vector){-4000, -2000, 0});
    pass_time(camera, 0);
    move_disturber(ball, (vector){4000, 2000, 0});
    const picture image = fresh_frame(camera, 0.016);
    for (int x = -150; x <= 150; x += 5) {
        ck_assert_double_lt(depth_at(image, x, 0.5 * x), CLEAR);
        ck_assert_double_gt(depth_at(image, x, 0.5 * x + 45), WHOLE);
    }
}
END_TEST

/* It flies between the cells' centres, and touches none. */
START_TEST(an_object_thinner_than_a_cell_leaves_a_tunnel_to_see_through) {
    add_wall();
    const cumulus_disturber_desc desc = plain_disturber(matrix_translation((vector){8, 8, -100}));
    add_sphere(flying(desc, (vector){0, 0, 1e4}), 0.25 * WALL_CELL);
    ck_assert_double_lt(depth_at(fresh_frame(view_of_wall(), 0.02), 8, 8), 0.05);
}
END_TEST

/* The second has more bends than a track has segments. The cloud may come after the flight. */
START_TEST(a_tunnel_follows_a_curve_at_any_frame_rate) {
    const int frames = _i ? 400 : 24;
    const double turns = _i ? 3 : 1;
    view *camera = view_of_wall();
    cumulus_disturber *ball = add_ball_at(ORIGIN);
    for (int frame = 0; frame <= frames; ++frame) {
        const double angle = 2 * PI * turns * frame / frames;
        move_disturber(ball, (vector){100 * cos(angle), 100 * sin(angle), 0});
        pass_time(camera, (double)frame / frames);
    }
    add_wall();
    const picture image = fresh_frame(camera, 1);
    for (int turn = 0; turn < 40; ++turn) {
        const double x = cos(turn * PI / 20);
        const double y = sin(turn * PI / 20);
        ck_assert_double_lt(depth_at(image, 100 * x, 100 * y), CLEAR);
        ck_assert_double_gt(depth_at(image, 55 * x, 55 * y), WHOLE);
        ck_assert_double_gt(depth_at(image, 142 * x, 142 * y), WHOLE);
    }
}
END_TEST

/* It is put there, or is off while it moves. */
START_TEST(an_object_that_does_not_travel_leaves_no_tunnel) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *ball = add_ball_at((vector){-100, 0, 0});
    pass_time(camera, 0);
    cumulus_disturber_desc desc = disturber_desc_of(ball);
    desc.has_jumped = _i == 0;
    desc.enabled = _i != 1;
    assert_ok(cumulus_disturber_set(ball, &desc));
    if (_i == 1) {
        pass_time(camera, 0.1);
    }
    desc = plain_disturber(matrix_translation((vector){100, 0, 0}));
    assert_ok(cumulus_disturber_set(ball, &desc));
    const picture image = fresh_frame(camera, 0.2);
    ck_assert_double_lt(depth_at(image, 100, 0), CLEAR);
    ck_assert_double_gt(depth_at(image, 0, 0), WHOLE);
    ck_assert_uint_eq(disturber_desc_of(ball).has_jumped, 0);
}
END_TEST

START_TEST(an_object_that_is_set_between_two_passes_still_leaves_a_tunnel) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *ball = add_ball_at((vector){-300, 0, 0});
    pass_time(camera, 0);
    for (int frame = 1; frame <= 4; ++frame) {
        pass_time(camera, 0.02 * frame);
        move_disturber(ball, (vector){-300 + 150.0 * frame, 0, 0});
        pass_time(camera, 0.02 * frame);
    }
    const picture image = fresh_frame(camera, 0.08);
    for (int x = -150; x <= 150; x += 5) {
        ck_assert_double_lt(depth_at(image, x, 0), CLEAR);
    }
}
END_TEST

START_TEST(a_flight_leaves_no_tunnel_from_before_it_was_enabled) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber_desc desc =
        flying(plain_disturber(matrix_translation((vector){-150, 0, 0})), (vector){100, 0, 0});
    desc.enabled = 0;
    cumulus_disturber *ball = add_sphere(desc, RADIUS);
    pass_time(camera, 1.5);
    desc.enabled = 1;
    assert_ok(cumulus_disturber_set(ball, &desc));
    const picture image = fresh_frame(camera, 2.5);
    ck_assert_double_gt(depth_at(image, -60, 0), WHOLE);
    ck_assert_double_lt(depth_at(image, 50, 0), CLEAR);
}
END_TEST

START_TEST(a_flight_that_starts_afresh_at_the_latest_frames_time_has_its_first_leg) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *ball = add_ball_at((vector){0, 900, 0});
    pass_time(camera, 600);
    cumulus_disturber_desc desc =
        flying(plain_disturber(matrix_translation((vector){-150, 0, 0})), (vector){100, 0, 0});
    desc.start_time = 600;
    desc.has_jumped = 1;
    assert_ok(cumulus_disturber_set(ball, &desc));
    ck_assert_double_lt(depth_at(fresh_frame(camera, 602.5), -60, 0), CLEAR);
}
END_TEST

START_TEST(an_object_that_trembles_keeps_the_hole_of_a_still_one) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber_desc desc = plain_disturber(matrix_identity());
    desc.raggedness = desc.rim = 1.0f;
    cumulus_disturber *ball = add_sphere(desc, RADIUS);
    const picture still = fresh_frame(camera, 0);
    move_disturber(ball, (vector){0.001, 0, 0});
    ck_assert_double_lt(picture_worst_difference(fresh_frame(camera, 9), still, TRANSMITTANCE),
                        0.05);
}
END_TEST

static cumulus_disturber *add_dart(void) {
    const matrix start = matrix_translation((vector){0, -500, 0});
    return add_sphere(flying(plain_disturber(start), (vector){0, 1e4, 0}), RADIUS);
}

START_TEST(a_tunnel_closes_steadily_and_is_gone_after_its_heal_time) {
    add_wall();
    view *camera = view_of_wall();
    const picture whole = fresh_frame(camera, 0);
    add_dart();
    double before = picture_opacity(fresh_frame(camera, 0.1));
    const double wound = picture_opacity(whole) - before;
    ck_assert_double_gt(wound, 0.08);
    for (int step = 1; step <= 20; ++step) {
        const double now = picture_opacity(fresh_frame(camera, 0.1 + 0.5 * step));
        ck_assert_double_ge(now, before);
        ck_assert_double_lt(now - before, 0.15 * wound);
        before = now;
    }
    ck_assert(picture_equals(fresh_frame(camera, 10.2), whole));
}
END_TEST

START_TEST(a_flight_looks_the_same_however_the_clock_got_there) {
    add_wall();
    view *camera = view_of_wall();
    add_sphere(
        flying(plain_disturber(matrix_translation((vector){-150, 0, 0})), (vector){40, 9, 0}),
        RADIUS);
    const picture at_once = fresh_frame(camera, 6);
    pass_time(camera, 500);
    assert_alike(fresh_frame(camera, 6), at_once, ROUNDING);
    for (int step = -4; step < 24; ++step) {
        pass_time(camera, 0.25 * step);
    }
    assert_alike(fresh_frame(camera, 6), at_once, ROUNDING);
}
END_TEST

static void set_wind(cumulus_volume *volume, double east) {
    cumulus_volume_desc desc = volume_desc_of(volume);
    desc.wind[0] = east;
    assert_ok(cumulus_volume_set(volume, &desc));
}

static void assert_tunnel_is_at(picture image, double x) {
    ck_assert_double_lt(depth_at(image, x, 0), CLEAR);
    ck_assert_double_gt(depth_at(image, x - 42, 0), WHOLE);
    ck_assert_double_gt(depth_at(image, x + 42, 0), WHOLE);
}

START_TEST(a_tunnel_drifts_with_the_wind_and_keeps_its_place_when_that_changes) {
    cumulus_volume *wall = add_wall();
    view *camera = view_of_wall();
    set_wind(wall, 40);
    add_dart();
    assert_tunnel_is_at(fresh_frame(camera, 2.05), 80);
    set_wind(wall, -100);
    assert_tunnel_is_at(fresh_frame(camera, 2.05), 80);
    assert_tunnel_is_at(fresh_frame(camera, 3.05), -20);
}
END_TEST

/* The object climbs for 3 s, and the wind blows only in the last. */
START_TEST(a_tunnel_bends_where_the_wind_got_up) {
    cumulus_volume *wall = add_wall();
    view *camera = view_of_wall();
    add_sphere(
        flying(plain_disturber(matrix_translation((vector){0, -150, 0})), (vector){0, 100, 0}),
        RADIUS);
    pass_time(camera, 2);
    set_wind(wall, 100);
    pass_time(camera, 2);
    const picture image = fresh_frame(camera, 3);
    for (int y = -140; y <= 150; y += 10) {
        ck_assert_double_lt(depth_at(image, fmin(100, 150 - y), y), CLEAR);
    }
}
END_TEST

START_TEST(a_tunnel_moves_with_its_volume) {
    cumulus_volume *wall = add_wall();
    view *camera = view_of_wall();
    add_dart();
    pass_time(camera, 0.1);
    place_volume(wall, matrix_translation((vector){70, 0, 0}));
    assert_tunnel_is_at(fresh_frame(camera, 1), 70);
}
END_TEST

/* A shaft from above lights a mist under a thick cloud, or within it. */
START_TEST(light_falls_into_a_tunnel) {
    const cumulus_grid grid = grid_box((vector){256, 256, 96}, 8, 1.0f);
    set_green_ambient(0, 0);
    add_grid(grid, plain_medium(0.05, matrix_translation((vector){0, _i ? 200 : 0, 0})));
    add_grid(grid_box((vector){256, 64, 32}, 8, 1.0f), plain_medium(0.005, matrix_identity()));
    add_sun((vector){0, 1, 0});
    view *camera = view_create(16, 16, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 16);
    view_look(camera, (vector){0, 0, 17}, (vector){0, -1, 0});
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    const double before = picture_mean(view_settle(camera), SUNLIGHT);
    assert_ok(cumulus_disturber_set_capsule(add_disturber(plain_disturber(matrix_identity())),
                                            (double[]){0, 75, 0}, (double[]){0, 400, 0}, 36));
    ck_assert_double_gt(picture_mean(view_render(camera, SETTLING_FRAMES), SUNLIGHT), 20 * before);
}
END_TEST

void add_tunnel_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "tunnels");
    tcase_add_test(group, an_object_that_crosses_in_one_frame_leaves_an_unbroken_tunnel);
    tcase_add_test(group, an_object_thinner_than_a_cell_leaves_a_tunnel_to_see_through);
    tcase_add_loop_test(group, a_tunnel_follows_a_curve_at_any_frame_rate, 0, 2);
    tcase_add_loop_test(group, an_object_that_does_not_travel_leaves_no_tunnel, 0, 2);
    tcase_add_test(group, a_tunnel_closes_steadily_and_is_gone_after_its_heal_time);
    tcase_add_test(group, a_flight_looks_the_same_however_the_clock_got_there);
    tcase_add_test(group, a_tunnel_drifts_with_the_wind_and_keeps_its_place_when_that_changes);
    tcase_add_test(group, an_object_that_is_set_between_two_passes_still_leaves_a_tunnel);
    tcase_add_test(group, a_flight_leaves_no_tunnel_from_before_it_was_enabled);
    tcase_add_test(group, a_flight_that_starts_afresh_at_the_latest_frames_time_has_its_first_leg);
    tcase_add_test(group, an_object_that_trembles_keeps_the_hole_of_a_still_one);
    tcase_add_test(group, a_tunnel_bends_where_the_wind_got_up);
    tcase_add_test(group, a_tunnel_moves_with_its_volume);
    tcase_add_loop_test(group, light_falls_into_a_tunnel, 0, 2);
}
