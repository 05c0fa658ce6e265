/* The order of billboards, among themselves and among volumes. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/lamps.h"
#include "support/random.h"

#include <math.h>

typedef struct layer {
    double light;
    double transmittance;
} layer;

static layer over(layer front, layer back) {
    return (layer){front.light + front.transmittance * back.light,
                   front.transmittance * back.transmittance};
}

static layer layer_in_view(view *camera) {
    camera->frame.camera_cut = 1;
    const picture image = view_render(camera, 4);
    return (layer){picture_mean(image, SUNLIGHT), picture_mean(image, TRANSMITTANCE)};
}

START_TEST(billboards_of_several_sets_are_blended_nearest_first_in_whatever_order_they_came) {
    enum { COUNT_EACH = 40 };
    add_sun((vector){1, 0, 0});
    if (_i) {
        add_trace_of_cloud();
    }
    uint64_t seed = 3;
    layer wanted = {0, 1};
    cumulus_billboard cards[2][COUNT_EACH];
    int counts[2] = {0, 0};
    for (int rank = 0; counts[0] < COUNT_EACH && counts[1] < COUNT_EACH; ++rank) {
        const int is_dark = random_below(&seed, 2);
        const int place = random_below(&seed, counts[is_dark] + 1);
        cumulus_billboard card = card_at((vector){0, 0, 400 - 20.0 * rank}, 100);
        card.opacity = (float)random_between(&seed, 0.01, 0.08);
        cards[is_dark][counts[is_dark]] = card;
        cards[is_dark][counts[is_dark]++] = cards[is_dark][place];
        cards[is_dark][place] = card;
        wanted = over(wanted, (layer){is_dark ? 0 : card.opacity / PI, 1 - card.opacity});
    }
    for (int is_dark = 0; is_dark < 2; ++is_dark) {
        assert_ok(cumulus_billboards_place(add_card(card_at(ORIGIN, 1), 255 * is_dark, 0, 255),
                                           cards[is_dark], (size_t)counts[is_dark]));
    }
    view *camera = dark_view(4, 4, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 1 * DEGREE);
    const layer got = layer_in_view(camera);
    assert_near(got.light, wanted.light, ROUNDING);
    assert_near(got.transmittance, wanted.transmittance, ROUNDING);
}
END_TEST

START_TEST(two_billboards_change_places_with_no_pop) {
    add_sun((vector){1, 0, 0});
    if (_i) {
        add_trace_of_cloud();
    }
    add_card(card_at(ORIGIN, 200), 0, 0, 255);
    cumulus_billboards *dark = add_card(card_at(ORIGIN, 200), 255, 0, 255);
    view *camera = dark_view(2, 2, CUMULUS_QUALITY_HIGH);
    view_set_lens(camera, 1 * DEGREE);
    double before = 1;
    for (int step = -10; step < 10; ++step) {
        const cumulus_billboard card = card_at((vector){0, 0, step + 0.5}, 200);
        assert_ok(cumulus_billboards_place(dark, &card, 1));
        const double now = layer_in_view(camera).light * PI;
        ck_assert_double_eq_tol(now, before, 0.1);
        before = now;
    }
    ck_assert_double_lt(before, 1e-3);
}
END_TEST

static cumulus_volume *add_wall_of_cloud(double z, double albedo) {
    cumulus_volume_desc medium = plain_medium(0.01, matrix_translation((vector){0, 0, z}));
    medium.albedo = (float)albedo;
    return add_grid(grid_box((vector){64, 64, 64}, 8, 1.0f), medium);
}

/* The sun is to the side, so nothing shades anything else, and each can be measured alone. The near
 * volume is black and the far one is bright: no share of their sum gives the right answer. */
START_TEST(a_billboard_layers_before_between_and_behind_volumes) {
    enum { WITH_LAMP = QUALITY_COUNT, COUNTING };
    view *camera = dark_view(6, 6, _i < QUALITY_COUNT ? _i : CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 0.5 * DEGREE);
    add_sun((vector){1, 0, 0});
    world_set_gains(30, 1, 1, 1);
    if (_i == WITH_LAMP) {
        add_lamp(point_lamp((vector){0, 100, -200}, 1e4));
    } else if (_i == COUNTING) {
        view_set_measure(camera, CUMULUS_MEASURE_WORK);
    }
    add_wall_of_cloud(-200, 1);
    const layer far = layer_in_view(camera);
    ck_assert_double_gt(far.light, 0.03);
    add_wall_of_cloud(200, 0);
    const layer near = {0, exp(-0.64)};
    const layer half_near = {0, exp(-0.32)};
    const layer card = {0.6 * 0.5 / PI, 0.4};
    const struct {
        double z;
        layer wanted;
    } places[] = {{400, over(card, over(near, far))},
                  {200, over(half_near, over(card, over(half_near, far)))},
                  {0, over(near, over(card, far))},
                  {-400, over(near, over(far, card))}};
    for (int i = 0; i < COUNT(places); ++i) {
        cumulus_billboards *set = add_card(card_at((vector){0, 0, places[i].z}, 100), 128, 0, 153);
        const layer got = layer_in_view(camera);
        assert_near(got.light, places[i].wanted.light, 0.03);
        assert_near(got.transmittance, places[i].wanted.transmittance, 0.03);
        cleanup_now(set);
    }
}
END_TEST

static void add_chequered_card(double wind) {
    enum { SIDE = 8 };
    texel texels[SIDE * SIDE] = {{0}};
    for (int i = 0; i < SIDE * SIDE; ++i) {
        texels[i][ALPHA] = (i / 2 + i / SIDE / 2) % 2 ? 230 : 40;
        texels[i][RED] = (uint8_t)(4 * i);
    }
    cumulus_billboards *set = add_blown_card(card_at(ORIGIN, 250), 0, 0, 0, (vector){wind, 0, 0});
    const cumulus_billboard_atlas atlas = atlas_of(texels, SIDE, SIDE);
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
}

START_TEST(a_volume_that_comes_on_screen_does_not_blur_the_billboards) {
    add_daylight();
    add_chequered_card(0);
    view *camera = view_create(48, 48, CUMULUS_QUALITY_MEDIUM);
    const picture alone = view_render(camera, 1);
    add_trace_of_cloud();
    assert_alike(view_render(camera, 1), alone, 0.02);

    /* The general march filters the atlas itself. */
    view *counting = view_create(48, 48, CUMULUS_QUALITY_REFERENCE);
    view_set_measure(counting, CUMULUS_MEASURE_WORK);
    assert_alike(view_render(counting, 1), alone, QUANTISED);
}
END_TEST

START_TEST(the_history_follows_a_billboard_in_the_wind) {
    add_daylight();
    add_chequered_card(300);
    cumulus_volume *trace = add_trace_of_cloud();
    view *camera = view_create(96, 64, CUMULUS_QUALITY_MEDIUM);
    picture marched = {0};
    for (int frame = 0; frame < 16; ++frame) {
        camera->frame.time = (frame - 8) / 60.0;
        marched = view_render(camera, 1);
    }
    cleanup_now(trace);
    assert_alike(marched, view_render(camera, 1), 0.06);
}
END_TEST

void add_layering_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "layering");
    tcase_add_loop_test(
        group, billboards_of_several_sets_are_blended_nearest_first_in_whatever_order_they_came, 0,
        2);
    tcase_add_loop_test(group, two_billboards_change_places_with_no_pop, 0, 2);
    tcase_add_loop_test(group, a_billboard_layers_before_between_and_behind_volumes, 0,
                        QUALITY_COUNT + 2);
    tcase_add_test(group, a_volume_that_comes_on_screen_does_not_blur_the_billboards);
    tcase_add_test(group, the_history_follows_a_billboard_in_the_wind);
}
