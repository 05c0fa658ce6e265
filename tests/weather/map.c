/* The host's weather map. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 5, ROWS = 3, PIXELS = 11 };
static const double TEXEL = 3000;

/* No turn, mirror or shift leaves it the same. */
static const uint8_t PATTERN[ROWS][COLUMNS] = {
    {255, 255, 255, 0, 0},
    {255, 0, 0, 0, 255},
    {0, 255, 0, 0, 0},
};

static cumulus_weather_map pattern_map(void) {
    return map_of((const uint8_t *)PATTERN, COLUMNS, ROWS, TEXEL);
}

/* At the lowest resolution, the cells at the edge of these views would be nearly as wide as a
 * texel. */
static cumulus_weather *add_fine_deck(vector wind) {
    cumulus_weather_desc desc = small_weather();
    desc.resolution = 128;
    const cumulus_layer layer = blown(deck(1000, 400), wind);
    return add_weather(desc, &layer, 1);
}

static int texel_at(double metres, int count) {
    return ((int)floor(metres / TEXEL) % count + count) % count;
}

/* One ray through the middle of each texel, over two repeats or more, around where the map's
 * corner should be. */
static void assert_pattern_has_its_corner_at(vector corner, double time) {
    const vector position = vector_add(corner, (vector){0.5 * TEXEL, 2000, 0.5 * TEXEL});
    view *camera = view_from_above(PIXELS, position, PIXELS * TEXEL);
    const picture image = view_at_time(camera, time);
    for (int y = 0; y < PIXELS; ++y) {
        for (int x = 0; x < PIXELS; ++x) {
            const vector point = vector_subtract(view_ray(camera, x, y).origin, corner);
            const bool cloudy = PATTERN[texel_at(point.z, ROWS)][texel_at(point.x, COLUMNS)] > 0;
            const double opacity = 1 - picture_at(image, x, y)[TRANSMITTANCE];
            ck_assert_msg(cloudy ? opacity > 0.5 : opacity < 0.1,
                          "the opacity is %.2f at %g m east, %g m south", opacity, point.x,
                          point.z);
        }
    }
    cleanup_now(camera->pass);
}

START_TEST(columns_run_east_and_rows_south_from_the_origin_and_repeat) {
    const cumulus_weather_map map = pattern_map();
    assert_ok(cumulus_weather_set_map(add_fine_deck(ORIGIN), &map));
    assert_pattern_has_its_corner_at(ORIGIN, 0);
    assert_pattern_has_its_corner_at((vector){-400 * COLUMNS * TEXEL, 0, 300 * ROWS * TEXEL}, 0);
}
END_TEST

START_TEST(a_map_drifts_with_the_wind_only_if_it_is_told_to) {
    const vector wind = {14, 0, -9};
    const double time = 300;
    cumulus_weather_map map = pattern_map();
    map.drifts = _i;
    assert_ok(cumulus_weather_set_map(add_fine_deck(wind), &map));
    assert_pattern_has_its_corner_at(ORIGIN, 0);
    assert_pattern_has_its_corner_at(vector_scale(wind, map.drifts ? time : 0), time);
}
END_TEST

START_TEST(a_stride_picks_one_channel_and_the_map_is_copied) {
    enum { STRIDE = 3 };
    uint8_t image[ROWS * COLUMNS * STRIDE];
    for (int index = 0; index < COUNT(image); ++index) {
        const uint8_t wanted = PATTERN[index / STRIDE / COLUMNS][index / STRIDE % COLUMNS];
        image[index] = index % STRIDE == STRIDE - 1 ? wanted : 255 - wanted;
    }
    cumulus_weather_map map = map_of(&image[STRIDE - 1], COLUMNS, ROWS, TEXEL);
    map.stride = STRIDE;
    assert_ok(cumulus_weather_set_map(add_fine_deck(ORIGIN), &map));
    memset(image, 0, sizeof image);
    assert_pattern_has_its_corner_at(ORIGIN, 0);
}
END_TEST

START_TEST(a_map_comes_changes_and_goes_in_the_next_frame) {
    const cumulus_weather_map none = map_of((const uint8_t[]){0}, 1, 1, TEXEL);
    const cumulus_weather_map some = pattern_map();
    cumulus_weather *weather = add_layer(deck(1000, 400));
    view *camera = view_create(16, 16, CUMULUS_QUALITY_HIGH);
    view_set_orthographic(camera, 60e3);
    view_look_down(camera, (vector){0, 2000, 0});
    ck_assert_double_eq(cover(view_settle(camera), 0.5), 1.0);
    const cumulus_weather_map *const maps[] = {&none, &some, NULL};
    const double covers[] = {0.0, 6.0 / (ROWS * COLUMNS), 1.0};
    for (int index = 0; index < COUNT(maps); ++index) {
        assert_ok(cumulus_weather_set_map(weather, maps[index]));
        camera->frame.camera_cut = 1;
        ck_assert_double_eq_tol(cover(view_render(camera, 1), 0.5), covers[index], OKTA);
    }
}
END_TEST

START_TEST(a_grey_map_multiplies_coverage) {
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.3);
    view *camera = view_from_above(24, above(layer), 20e3);
    cumulus_weather *weather = add_layer(layer);
    const picture wanted = view_render(camera, 1);
    cleanup_now(weather);
    const cumulus_weather_map third = map_of((const uint8_t[]){255 / 3}, 1, 1, 100);
    assert_ok(cumulus_weather_set_map(add_layer(still_layer(layer.type, 0.9)), &third));
    ck_assert_double_eq_tol(cover(view_render(camera, 1), 0.5), cover(wanted, 0.5), 0.5 * OKTA);
}
END_TEST

START_TEST(cirrus_ignores_the_map) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CIRRUS, 0.7);
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_from_above(16, above(layer), 60e3);
    const picture wanted = view_render(camera, 1);
    const cumulus_weather_map map = pattern_map();
    assert_ok(cumulus_weather_set_map(weather, &map));
    assert_channel_alike(view_render(camera, 1), wanted, TRANSMITTANCE, ROUNDING);
}
END_TEST

START_TEST(a_layers_own_map_replaces_the_shared_one_and_lies_at_its_corner) {
    const cumulus_weather_map none = map_of((const uint8_t[]){0}, 1, 1, TEXEL);
    cumulus_weather_map map = pattern_map();
    map.corner[0] = -4100;
    map.corner[1] = 7700;
    cumulus_weather *weather = add_fine_deck(ORIGIN);
    assert_ok(cumulus_weather_set_layer_map(weather, 0, &map));
    assert_ok(cumulus_weather_set_map(weather, &none));
    assert_pattern_has_its_corner_at((vector){-4100, 0, 7700}, 0);
}
END_TEST

START_TEST(cirrus_follows_a_map_of_its_own) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CIRRUS, 0.7);
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_from_above(16, above(layer), 60e3);
    ck_assert_double_gt(picture_opacity(view_render(camera, 1)), 0.01);
    const cumulus_weather_map none = map_of((const uint8_t[]){0}, 1, 1, TEXEL);
    assert_ok(cumulus_weather_set_layer_map(weather, 0, &none));
    ck_assert_double_eq(picture_opacity(view_render(camera, 1)), 0.0);
}
END_TEST

START_TEST(clouds_follow_a_patch_within_a_second_even_if_the_clock_stands) {
    scale_solved_light(0.0f);
    const cumulus_weather_map full = map_of((const uint8_t[]){255, 255}, 2, 1, TEXEL);
    const cumulus_weather_map hole = map_of((const uint8_t[]){0}, 1, 1, TEXEL);
    cumulus_weather *weather = add_layer(deck(1000, 400));
    assert_ok(cumulus_weather_set_layer_map(weather, 0, &full));
    view *camera = view_from_above(2, (vector){1.5 * TEXEL, 2000, 0}, 0.1 * TEXEL);
    ck_assert_double_gt(picture_opacity(view_render(camera, 1)), 0.9);
    assert_ok(cumulus_weather_update_layer_map(weather, 0, 1, 0, &hole));
    ck_assert_double_lt(picture_opacity(view_render(camera, 60)), 0.1);
}
END_TEST

void add_map_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "map");
    tcase_add_test(group, columns_run_east_and_rows_south_from_the_origin_and_repeat);
    tcase_add_loop_test(group, a_map_drifts_with_the_wind_only_if_it_is_told_to, 0, 2);
    tcase_add_test(group, a_stride_picks_one_channel_and_the_map_is_copied);
    tcase_add_test(group, a_map_comes_changes_and_goes_in_the_next_frame);
    tcase_add_test(group, a_grey_map_multiplies_coverage);
    tcase_add_test(group, cirrus_ignores_the_map);
    tcase_add_test(group, a_layers_own_map_replaces_the_shared_one_and_lies_at_its_corner);
    tcase_add_test(group, cirrus_follows_a_map_of_its_own);
    tcase_add_test(group, clouds_follow_a_patch_within_a_second_even_if_the_clock_stands);
}
