/* Weather that differs from place to place, by its maps or by itself, and the air under it. */
#include "suite.h"

#include "measures.h"
#include "support/air.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "survey.h"

#include <math.h>

static const vector HIGH_ABOVE = {0, 400e3, 0};

/* One texel for all that is west of the origin, and one for all that is east of it. */
static cumulus_weather_map west_and_east(const uint8_t *coverage) {
    cumulus_weather_map map = map_of(coverage, 2, 1, 1000);
    map.corner[0] = -1000;
    map.repeats = 0;
    return map;
}

static double share_between(survey area, double from, double to) {
    bool is_cloudy[SURVEY_COLUMNS];
    return survey_cloud(area, from, to, 0.01, is_cloudy);
}

/* In the west the deck fills the lowest fifth of its layer, and in the east the highest. */
START_TEST(a_map_sets_the_base_and_the_top) {
    const bool is_cached = _i;
    cumulus_weather_map map = west_and_east(NULL);
    map.base = (const uint8_t[]){0, 204};
    map.top = (const uint8_t[]){51, 255};
    const cumulus_layer layer = deck(1000, 1500);
    assert_ok(cumulus_weather_set_layer_map(add_at_resolution(layer, 256), 0, &map));
    stand_at(is_cached ? (vector){0, 1700, 0} : HIGH_ABOVE);
    const survey west = {{-1500, 0, 0}, 1000};
    const survey east = {{1500, 0, 0}, 1000};
    ck_assert_double_eq(share_between(west, 1000, 1300), 1);
    ck_assert_double_eq(share_between(west, 1400, 3000), 0);
    ck_assert_double_eq(share_between(east, 0, 2050), 0);
    ck_assert_double_eq(share_between(east, 2200, 2500), 1);
}
END_TEST

static double depth_of(picture image) {
    return -log(picture_mean(image, TRANSMITTANCE));
}

START_TEST(a_map_multiplies_the_density_near_and_far) {
    scale_solved_light(0.0f);
    cumulus_layer layer = deck(1000, 400);
    layer.density = 0.05f;
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_from_above(12, _i ? HIGH_ABOVE : above(layer), 1500);
    const double whole = depth_of(view_render(camera, 1));
    cumulus_weather_map map = map_of(NULL, 1, 1, 1000);
    map.density = (const uint8_t[]){102};
    assert_ok(cumulus_weather_set_layer_map(weather, 0, &map));
    ck_assert_double_gt(whole, 0.1);
    assert_near(depth_of(view_render(camera, 1)), 0.4 * whole, 0.1);
}
END_TEST

/* Each is over its own strip of ground, 10 km wide. */
START_TEST(eight_layers_each_follow_their_own_map) {
    cumulus_layer layers[CUMULUS_MAX_LAYERS];
    for (int i = 0; i < COUNT(layers); ++i) {
        layers[i] = deck(1000 + 1000 * i, 300);
    }
    cumulus_weather *weather = add_weather(small_weather(), layers, COUNT(layers));
    for (int i = 0; i < COUNT(layers); ++i) {
        uint8_t strips[COUNT(layers)] = {0};
        strips[i] = 255;
        const cumulus_weather_map map = map_of(strips, COUNT(strips), 1, 10e3);
        assert_ok(cumulus_weather_set_layer_map(weather, i, &map));
    }
    stand_at(HIGH_ABOVE);
    for (int i = 0; i < COUNT(layers); i += 7) {
        const survey strip = {{10e3 * (i + 0.5), 0, 0}, 3000};
        ck_assert_double_eq(share_between(strip, layers[i].base - 100, layers[i].base + 400), 1);
        ck_assert_double_eq(share_between(strip, 0, layers[i].base - 100), 0);
        ck_assert_double_eq(share_between(strip, layers[i].base + 400, 20e3), 0);
    }
}
END_TEST

static view *view_of_horizon(double azimuth) {
    view *camera = view_of_sky(4, 4, 0.1);
    view_face(camera, 100, toward(-0.5, azimuth));
    return camera;
}

static void assert_same_colour(colour got, colour wanted, double tolerance) {
    for (int channel = RED; channel <= BLUE; ++channel) {
        assert_near(got.at[channel], wanted.at[channel], tolerance);
    }
}

/* The ray meets the ground 13 km away. The deck starts 3 km east, and the sun is overhead. */
START_TEST(the_air_and_the_ground_are_shaded_only_under_a_deck) {
    cumulus_atmosphere_desc air = quick_air();
    air.weather_haze = 0;
    set_heavens(add_air(air), plain_heavens(90, 0));
    const colour clear = view_colour(view_of_horizon(270));
    cumulus_weather *weather = add_layer(deck(500, 800));
    const colour overcast = view_colour(view_of_horizon(270));
    ck_assert_double_lt(overcast.at[GREEN], 0.6 * clear.at[GREEN]);

    cumulus_weather_map map = west_and_east((const uint8_t[]){0, 0});
    assert_ok(cumulus_weather_set_map(weather, &map));
    assert_same_colour(view_colour(view_of_horizon(270)), clear, ROUNDING);
    map = west_and_east((const uint8_t[]){0, 255});
    map.corner[0] += 3000;
    assert_ok(cumulus_weather_set_map(weather, &map));
    assert_same_colour(view_colour(view_of_horizon(270)), clear, 0.1);
    ck_assert_double_lt(view_colour(view_of_horizon(90)).at[GREEN], 0.7 * clear.at[GREEN]);
}
END_TEST

static void add_varied(cumulus_layer layer) {
    cumulus_weather_desc desc = small_weather();
    desc.variety = 1;
    add_weather(desc, &layer, 1);
}

static double deviation(picture image) {
    const double mean = picture_opacity(image);
    double sum = 0;
    for (int i = 0; i < image.width * image.height; ++i) {
        sum += pow(1 - picture_at(image, i, 0)[TRANSMITTANCE] - mean, 2);
    }
    return sqrt(sum / image.width / image.height);
}

/* What a level of a pyramid has that the next, four times as coarse, does not. */
static double contrast_at(picture image, int side) {
    return sqrt(pow(deviation(picture_blocks(image, side)), 2) -
                pow(deviation(picture_blocks(image, 4 * side)), 2));
}

/* The pixels are 5 and 120 km wide. Clouds with no order above their own 2 km would leave under
 * 0.03 in blocks of 20 km, and next to nothing above that. */
START_TEST(default_weather_has_structure_from_10_to_2000_km_and_keeps_its_mean) {
    scale_solved_light(0.0f);
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
    add_varied(layer);
    const vector far_east = {9000e3, 400e3, 0};
    const picture region = view_render(view_from_above(64, HIGH_ABOVE, 64 * 5e3), 1);
    ck_assert_double_gt(contrast_at(region, 1), 0.06);
    ck_assert_double_gt(contrast_at(region, 4), 0.05);
    const picture ocean = view_render(view_from_above(64, far_east, 64 * 120e3), 1);
    ck_assert_double_gt(contrast_at(ocean, 1), 0.1);
    ck_assert_double_gt(contrast_at(ocean, 4), 0.08);
    ck_assert_double_eq_tol(survey_cover((survey){far_east, 20000e3}), layer.coverage, 0.05);
    stand_at(HIGH_ABOVE);
    ck_assert_double_eq_tol(survey_cover((survey){ORIGIN, 120e3}), layer.coverage, 0.05);
}
END_TEST

/* The air's light is from the CPU's copy of the synoptic field. Under a deck, the ground gets the
 * share of the sun that the deck leaves open, and then some diffuse light. */
START_TEST(the_air_follows_the_weather_as_it_varies_by_itself) {
    set_heavens(add_air(quick_air()), plain_heavens(90, 0));
    cumulus_gains gains = world_gains();
    gains.shafts = 0.0f;
    assert_ok(cumulus_context_set_gains(world(), &gains));
    view *camera = view_of_sky(1, 1, 60);
    view_look_down(camera, (vector){0, 100, 0});
    const double clear = view_colour(camera).at[GREEN];
    add_varied(still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.5));
    int clearings = 0;
    int decks = 0;
    for (int i = 1; i <= 12; ++i) {
        const vector place = {700e3 * i, 100, -450e3 * i};
        view_look_down(camera, place);
        const double lit = view_colour(camera).at[GREEN] / clear;
        const double cover = survey_cover((survey){place, 25e3});
        clearings += cover < 0.2;
        decks += cover > 0.8;
        ck_assert_msg((cover >= 0.2 || lit > 0.85) && (cover <= 0.8 || lit < 0.7),
                      "at place %d the cover is %.2f, and the ground has %.2f of its light", i,
                      cover, lit);
    }
    ck_assert(clearings > 0 && decks > 0);
}
END_TEST

/* Along the wind, cloud stays alike for further than across it. */
START_TEST(rows_and_fibres_lie_along_the_wind) {
    scale_solved_light(0.0f);
    const bool is_northerly = _i % 2;
    const bool is_cirrus = _i / 2;
    const cumulus_layer layer =
        blown(still_layer(is_cirrus ? CUMULUS_CLOUD_CIRRUS : CUMULUS_CLOUD_CUMULUS, 0.5),
              is_northerly ? (vector){0, 0, 10} : (vector){10, 0, 0});
    add_layer(layer);
    const picture image =
        view_render(view_from_above(128, HIGH_ABOVE, is_cirrus ? 40e3 : 150e3), 1);
    const double east = correlation(image, image, TRANSMITTANCE, 2, 0);
    const double south = correlation(image, image, TRANSMITTANCE, 0, 2);
    ck_assert_double_gt(is_northerly ? south - east : east - south, 0.02);
}
END_TEST

void add_local_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "local");
    tcase_add_loop_test(group, a_map_sets_the_base_and_the_top, 0, 2);
    tcase_add_loop_test(group, a_map_multiplies_the_density_near_and_far, 0, 2);
    tcase_add_test(group, eight_layers_each_follow_their_own_map);
    tcase_add_test(group, the_air_and_the_ground_are_shaded_only_under_a_deck);

    group = runner_add_group(suite, "structure");
    tcase_add_test(group, default_weather_has_structure_from_10_to_2000_km_and_keeps_its_mean);
    tcase_add_test(group, the_air_follows_the_weather_as_it_varies_by_itself);
    tcase_add_loop_test(group, rows_and_fibres_lie_along_the_wind, 0, 4);
}
