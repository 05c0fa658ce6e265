/* Objects in weather, whose cascades take turns below reference quality. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/weather.h"

START_TEST(weather_is_parted_too_and_carries_its_tunnel_along) {
    const cumulus_layer layer = blown(deck(500, 400), (vector){200, 0, 0});
    scale_solved_light(0.0f);
    add_layer(layer);
    view *camera = view_from_above(20, above(layer), 2000);
    const matrix start = matrix_translation((vector){-350, 0, 50});
    add_sphere(flying(plain_disturber(start), (vector){0, 1e4, 0}), 150);
    for (int step = 0; step < 3; ++step) {
        const picture image = view_at_time(camera, 1.07 + step);
        const int column = 8 + 2 * step;
        ck_assert_double_gt(picture_at(image, column, 9)[TRANSMITTANCE], 0.95);
        ck_assert_double_lt(picture_at(image, column - 4, 9)[TRANSMITTANCE], 0.05);
        ck_assert_double_lt(picture_at(image, column + 4, 9)[TRANSMITTANCE], 0.05);
    }
}
END_TEST

static view *playing_view(int pixels, vector position, double width) {
    view *camera = view_create(pixels, pixels, CUMULUS_QUALITY_HIGH);
    view_set_orthographic(camera, width);
    view_look_down(camera, position);
    return camera;
}

static picture hole_in(picture image) {
    return picture_crop(image, image.width / 2 - 1, image.height / 2 - 1, 2, 2);
}

/* It stands through every layer, and leaves no tunnel. */
static cumulus_disturber *add_pillar(vector foot) {
    cumulus_disturber_desc desc = plain_disturber(matrix_translation(foot));
    desc.heal_time = 0.0f;
    cumulus_disturber *pillar = add_disturber(desc);
    assert_ok(
        cumulus_disturber_set_capsule(pillar, (double[]){0, 0, 0}, (double[]){0, 2000, 0}, 130));
    return pillar;
}

/* Both layers have a hole in their finest cascade, and the cells are 64 m wide. */
START_TEST(the_holes_in_two_layers_keep_up_with_their_object) {
    const cumulus_layer layers[2] = {deck(500, 300), deck(900, 300)};
    const double step_m = _i ? 400 : 12;
    const int frames = (int)(400 / step_m);
    scale_solved_light(0.0f);
    add_weather(small_weather(), layers, 2);
    view *camera = playing_view(16, above(layers[1]), 1000);
    cumulus_disturber *pillar = add_pillar((vector){-400, 0, 0});
    ck_assert_double_gt(picture_opacity(hole_in(fresh_frame(camera, 0))), 0.95);
    for (int frame = 1; frame <= frames; ++frame) {
        move_disturber(pillar, (vector){frame * step_m - 400, 0, 0});
        const picture image = fresh_frame(camera, frame / 60.0);
        if (frame == frames) {
            ck_assert_double_lt(picture_opacity(hole_in(image)), 0.05);
        }
    }
}
END_TEST

enum { DESTROYED, DISABLED, IN_A_WIND, CHANGE_COUNT };

/* A hole in either layer alone would leave the other's opacity, so each is looked at by itself. */
START_TEST(no_layer_waits_its_turn_for_an_object_that_goes_or_stands_in_a_gale) {
    const vector wind = {_i == IN_A_WIND ? 600 : 0, 0, 0};
    const cumulus_layer layers[2] = {blown(deck(500, 300), wind), blown(deck(1100, 300), wind)};
    scale_solved_light(0.0f);
    add_weather(small_weather(), layers, 2);
    const vector between = {0, 950, 0};
    view *camera = playing_view(2, between, 40);
    cumulus_disturber *pillar = add_pillar((vector){0, 0, 0});
    cumulus_disturber_desc desc = disturber_desc_of(pillar);
    for (int looks_up = 0; looks_up < 2; ++looks_up) {
        (looks_up ? view_look_up : view_look_down)(camera, between);
        desc.enabled = 1;
        assert_ok(cumulus_disturber_set(pillar, &desc));
        ck_assert_double_lt(picture_opacity(fresh_frame(camera, looks_up)), 0.05);
        if (_i == DISABLED) {
            desc.enabled = 0;
            assert_ok(cumulus_disturber_set(pillar, &desc));
        } else if (_i == DESTROYED && !looks_up) {
            continue;
        } else if (_i == DESTROYED) {
            cleanup_now(pillar);
        }
        const double opacity = picture_opacity(fresh_frame(camera, looks_up + 0.5));
        ck_assert_double_eq_tol(opacity, _i == IN_A_WIND ? 0.0 : 1.0, 0.05);
    }
}
END_TEST

/* Its rays count their way aside and their way down, and so use a coarser cascade there. */
START_TEST(parallel_rays_see_a_hole_that_is_as_far_aside_as_below) {
    cumulus_weather_desc weather = small_weather();
    weather.resolution *= 2;
    const cumulus_layer layer = deck(500, 200);
    scale_solved_light(0.0f);
    add_weather(weather, &layer, 1);
    const double inner_m = 0.86 * 0.75 * 32 * weather.resolution;
    const double way_m = 0.52 * inner_m;
    add_sphere(plain_disturber(matrix_translation((vector){way_m, 600, 0})), 230);
    view *camera = playing_view(33, (vector){0, 600 + way_m, 0}, way_m * 33 / 15);
    const picture image = fresh_frame(camera, 0);
    ck_assert_double_gt(picture_at(image, 31, 16)[TRANSMITTANCE], 0.9);
    ck_assert_double_lt(picture_at(image, 16, 16)[TRANSMITTANCE], 0.2);
}
END_TEST

/* The first camera sees the hole in the finest cascade, and the second in a coarser one. */
START_TEST(a_second_camera_far_away_sees_a_hole_beside_the_first_in_every_frame) {
    const cumulus_layer layer = deck(500, 400);
    scale_solved_light(0.0f);
    add_layer(layer);
    add_sphere(plain_disturber(matrix_translation((vector){0, 700, 0})), 400);
    view *first = playing_view(8, above(layer), 800);
    view *second = playing_view(40, vector_add(above(layer), (vector){3100, 0, 100}), 8000);
    fresh_frame(first, 0);
    for (int frame = 0; frame < 6; ++frame) {
        ck_assert_double_lt(picture_opacity(hole_in(fresh_frame(first, frame / 60.0))), 0.05);
        const picture image = fresh_frame(second, frame / 60.0);
        ck_assert_double_gt(picture_at(image, 4, 20)[TRANSMITTANCE], 0.9);
        ck_assert_double_lt(picture_at(image, 12, 20)[TRANSMITTANCE], 0.1);
    }
}
END_TEST

void add_weather_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "weather");
    tcase_add_test(group, weather_is_parted_too_and_carries_its_tunnel_along);
    tcase_add_loop_test(group, the_holes_in_two_layers_keep_up_with_their_object, 0, 2);
    tcase_add_loop_test(group, no_layer_waits_its_turn_for_an_object_that_goes_or_stands_in_a_gale,
                        0, CHANGE_COUNT);
    tcase_add_test(group, parallel_rays_see_a_hole_that_is_as_far_aside_as_below);
    tcase_add_test(group, a_second_camera_far_away_sees_a_hole_beside_the_first_in_every_frame);
}
