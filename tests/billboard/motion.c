/* The wind, the wrap, the host's space, and scattering. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/weather.h"

#include <math.h>

static void blow(cumulus_billboards *set, vector wind) {
    cumulus_billboards_desc desc = billboards_desc_of(set);
    desc.wind[0] = wind.x;
    desc.wind[1] = wind.y;
    desc.wind[2] = wind.z;
    assert_ok(cumulus_billboards_set(set, &desc));
}

/* A whole number of wraps has passed at each start, and lies between each eye and the origin. */
START_TEST(the_wind_moves_a_billboard_by_centimetres_at_any_time_and_distance) {
    const double start = _i % 2 ? 1e7 : 0;
    const double east = _i / 2 ? 6e6 : 0;
    cumulus_billboard card = card_at(ORIGIN, 1);
    card.range = 5000.0f;
    add_blown_card(card, 0, 0, 255, (vector){3, 50, 0});
    view *camera = flat_view(32, 16, 0.1);
    view_look(camera, (vector){east, 0, 600}, (vector){east, 0, 0});
    for (int frame = 0; frame < 10; ++frame) {
        const vector centre = centroid_of(view_at_time(camera, start + frame / 60.0));
        ck_assert_double_eq_tol(0.1 * centre.x, 3 * frame / 60.0, 0.002);
        ck_assert_double_eq_tol(0.1 * centre.y, 0, 0.002);
    }
}
END_TEST

START_TEST(a_change_of_wind_alters_only_the_speed_and_a_new_billboard_starts_where_it_is_put) {
    const cumulus_billboard card = card_at(ORIGIN, 40);
    cumulus_billboards *set = add_blown_card(card, 0, 0, 255, (vector){1, 0, 0});
    view *camera = flat_view(32, 8, 10);
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 100)).x, 10, 0.02);
    blow(set, (vector){-30, 0, 0});
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 100)).x, 10, 0.02);
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 102)).x, 4, 0.02);
    assert_ok(cumulus_billboards_place(set, &card, 1));
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 103)).x, -3, 0.02);
}
END_TEST

START_TEST(a_set_that_is_made_late_in_a_game_places_at_the_latest_frame_or_at_time_zero) {
    view *camera = flat_view(32, 8, 10);
    view_at_time(camera, 60);
    cumulus_billboard card = card_at(ORIGIN, 40);
    card.from_time_zero = (uint32_t)_i;
    cumulus_billboards *set = add_blown_card(card, 0, 0, 255, (vector){1, 0, 0});
    assert_ok(cumulus_billboards_place(set, &card, 1));
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 80)).x, _i ? 8 : 2, 0.02);
}
END_TEST

START_TEST(a_billboard_dissolves_at_the_edge_of_its_range_and_forms_at_the_other) {
    cumulus_billboard card = card_at(ORIGIN, 200);
    card.range = 1000.0f;
    add_blown_card(card, 0, 0, 255, (vector){10, 0, 0});
    view *camera = view_from_above(48, (vector){0, 1000, 0}, 2400);
    set_green_ambient(0, 0);
    double before = 16;
    for (int second = 70; second <= 130; ++second) {
        const picture image = view_at_time(camera, second);
        ck_assert_double_eq_tol(covered_pixels(image), before, 0.1 * 16);
        before = covered_pixels(image);
        ck_assert(second != 100 || before == 0);
    }
    assert_near(before, 16, QUANTISED);
    ck_assert_double_eq_tol(centroid_of(view_at_time(camera, 130)).x, -700 / 50.0, 0.02);
}
END_TEST

/* The picture is lopsided, so a spin as it crosses the zenith would show. */
START_TEST(a_billboard_passes_overhead_and_is_flown_through_with_no_pop) {
    cumulus_billboards *set = add_card(card_at(ORIGIN, 200), 0, 0, 0);
    const texel halves[] = {{0, 0, 0, 255}, {0}, {0, 0, 0, 255}, {0}};
    const cumulus_billboard_atlas atlas = atlas_of(halves, 2, 2);
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
    view *camera = dark_view(12, 12, CUMULUS_QUALITY_MEDIUM);
    picture before = {0};
    for (int step = -120; step <= 120; ++step) {
        const vector eye = _i ? (vector){0, 0, -step - 0.5} : (vector){0, -400, -2 * step - 1};
        view_look(camera, eye, vector_add(eye, _i ? (vector){0, 0, -1} : (vector){0, 1, 0}));
        view_set_lens(camera, 100 * DEGREE);
        const picture now = view_render(camera, 1);
        ck_assert(!before.rgba || picture_worst_difference(now, before, TRANSMITTANCE) < 0.15);
        ck_assert(step != -120 || covered_pixels(now) > 1);
        before = now;
    }
}
END_TEST

START_TEST(a_host_with_z_up_in_centimetres_sees_the_same_and_may_move_its_origin) {
    add_blown_card(card_at((vector){-50, 40, -100}, 150), 0, 0, 200, (vector){5, 0, -10});
    add_daylight();
    const picture wanted = view_at_time(view_create(24, 16, CUMULUS_QUALITY_MEDIUM), 10);

    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    set_green_ambient(0, 0);
    cumulus_billboard card = card_at(ORIGIN, 150);
    card.position[0] = -5000;
    card.position[1] = 10000;
    card.position[2] = 4000 - 7500;
    add_blown_card(card, 0, 0, 200, (vector){5, 10, 0});
    assert_ok(cumulus_context_set_origin(world(), (const double[]){1e6, 0, 0}));
    view *camera = view_create(24, 16, CUMULUS_QUALITY_MEDIUM);
    matrix_store(matrix_multiply(matrix_rotation((vector){1, 0, 0}, -PI / 2),
                                 matrix_translation((vector){1e6, 60000, 0})),
                 camera->frame.view);
    assert_channel_alike(view_at_time(camera, 10), wanted, TRANSMITTANCE, ROUNDING);
}
END_TEST

static cumulus_billboard_scatter even_scatter(uint32_t seed) {
    cumulus_billboard_scatter scatter;
    cumulus_billboard_scatter_init(&scatter, sizeof scatter);
    scatter.seed = seed;
    scatter.count = 4000;
    scatter.least_width = scatter.greatest_width = 100.0f;
    scatter.range = 5000.0f;
    return scatter;
}

START_TEST(a_scatter_follows_its_seed_and_covers_what_its_numbers_say_anywhere) {
    cumulus_billboards *set = add_card(card_at(ORIGIN, 1), 0, 0, 255);
    view *camera = view_from_above(64, (vector){6e6, 3000, -2e6}, 5000);
    set_green_ambient(0, 0);
    picture images[3];
    for (int i = 0; i < 3; ++i) {
        const cumulus_billboard_scatter scatter = even_scatter(1 + i % 2);
        assert_ok(cumulus_billboards_scatter(set, &scatter));
        images[i] = view_render(camera, 1);
        assert_near(picture_opacity(images[i]), 1 - exp(-4000 * 100.0 * 100 / 1e8), 0.1);
    }
    ck_assert(picture_equals(images[0], images[2]));
    ck_assert_double_gt(picture_error(images[1], images[0], TRANSMITTANCE), 0.5);
    ck_assert_uint_eq(cumulus_billboards_count(set), 4000);

    view_look(camera, (vector){0, 1200, 0}, (vector){0, 1200, -1});
    view_set_orthographic(camera, 1280);
    const picture side = view_render(camera, 1);
    ck_assert_double_lt(picture_opacity(picture_crop(side, 0, 0, 64, 32)), 0.001);
    ck_assert_double_gt(picture_opacity(picture_crop(side, 0, 32, 64, 4)), 0.9);
}
END_TEST

void add_motion_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "motion");
    tcase_add_loop_test(group, the_wind_moves_a_billboard_by_centimetres_at_any_time_and_distance,
                        0, 4);
    tcase_add_test(
        group, a_change_of_wind_alters_only_the_speed_and_a_new_billboard_starts_where_it_is_put);
    tcase_add_loop_test(
        group, a_set_that_is_made_late_in_a_game_places_at_the_latest_frame_or_at_time_zero, 0, 2);
    tcase_add_test(group, a_billboard_dissolves_at_the_edge_of_its_range_and_forms_at_the_other);
    tcase_add_loop_test(group, a_billboard_passes_overhead_and_is_flown_through_with_no_pop, 0, 2);
    tcase_add_test(group, a_host_with_z_up_in_centimetres_sees_the_same_and_may_move_its_origin);
    tcase_add_test(group, a_scatter_follows_its_seed_and_covers_what_its_numbers_say_anywhere);
}
