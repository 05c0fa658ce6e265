/* The atlas's masks, and the sun, the ambient light and the haze. */
#include "suite.h"

#include "measures.h"
#include "support/air.h"
#include "support/cleanup.h"
#include "support/weather.h"

#include <math.h>

static double sunlight_of(view *camera) {
    return middle_of(view_render(camera, 1))[SUNLIGHT];
}

START_TEST(red_darkens_a_white_surface_by_as_much_as_the_set_allows) {
    add_sun((vector){0, 1, 1});
    cumulus_billboards *set = add_card(card_at(ORIGIN, 200), 153, 0, 255);
    view *camera = dark_view(9, 9, CUMULUS_QUALITY_MEDIUM);
    camera->frame.exposure = 3.0f;
    cumulus_billboards_desc desc = still_set();
    desc.darkening = 0.5f * (float)_i;
    assert_ok(cumulus_billboards_set(set, &desc));
    assert_near(sunlight_of(camera), 3 * (1 - 0.6 * desc.darkening) / PI, QUANTISED);
}
END_TEST

START_TEST(green_shines_the_more_the_nearer_the_sun_is_to_the_normal) {
    cumulus_light *sun = add_sun((vector){0, 0, -1});
    cumulus_billboards *set = add_card(card_at(ORIGIN, 200), 255, 255, 255);
    view *camera = dark_view(9, 9, CUMULUS_QUALITY_MEDIUM);
    const double in_line = sunlight_of(camera);
    ck_assert_double_gt(in_line, 3 / PI);
    double before = in_line;
    for (int degrees = 15; degrees <= 180; degrees += 15) {
        move_sun(sun, (vector){sin(degrees * DEGREE), 0, -cos(degrees * DEGREE)});
        const double now = sunlight_of(camera);
        ck_assert(degrees < 90 ? now > 0.001 && now < 0.9 * before : now < 1e-4);
        before = now;
    }

    move_sun(sun, (vector){0, 0, -1});
    const cumulus_billboard_atlas fainter = atlas_of((texel){255, 51, 0, 255}, 1, 1);
    assert_ok(cumulus_billboards_set_atlas(set, &fainter));
    cumulus_billboards_desc desc = still_set();
    desc.rim = 2.0f;
    assert_ok(cumulus_billboards_set(set, &desc));
    assert_near(sunlight_of(camera), 0.4 * in_line, QUANTISED);
}
END_TEST

START_TEST(side_light_follows_the_sun_and_the_mirror) {
    static const struct {
        vector to_sun;
        int plain, mirrored;
    } SIDES[] = {{{1, 0, 0}, 200, 40}, {{-1, 0, 0}, 40, 200}, {{0, 1, 0}, 240, 240},
                 {{0, -1, 0}, 20, 20}, {{0, 0, 1}, 160, 160}, {{0, 0, -1}, 255 - 180, 255 - 180}};
    add_sun(SIDES[_i].to_sun);
    cumulus_billboard card = card_at(ORIGIN, 200);
    cumulus_billboards *set = add_card(card, 0, 0, 0);
    cumulus_billboard_atlas atlas = atlas_of((texel){180, 0, 160, 255}, 1, 1);
    atlas.side_light = (texel){200, 40, 240, 20};
    assert_ok(cumulus_billboards_set_atlas(set, &atlas));
    view *camera = dark_view(9, 9, CUMULUS_QUALITY_MEDIUM);
    assert_near(sunlight_of(camera), SIDES[_i].plain / 255.0 / PI, QUANTISED);
    card.mirrored = 1;
    assert_ok(cumulus_billboards_place(set, &card, 1));
    assert_near(sunlight_of(camera), SIDES[_i].mirrored / 255.0 / PI, QUANTISED);
}
END_TEST

/* Cloud absorbs nothing, so in an even glow it cannot be seen. */
START_TEST(even_ambient_light_comes_out_as_it_went_in) {
    add_card(card_at(ORIGIN, 200), 100, 100, 102);
    view *camera = view_create(9, 9, CUMULUS_QUALITY_MEDIUM);
    set_green_ambient(0.5, 0.5);
    assert_near(middle_of(view_render(camera, 1))[SKYLIGHT], 0.4 * 0.5, QUANTISED);
}
END_TEST

START_TEST(the_three_terms_take_their_gains_and_add_up_to_the_picture) {
    add_sun((vector){0, 0.5, -1});
    add_card(card_at(ORIGIN, 200), 100, 100, 255);
    view *camera = view_create(9, 9, CUMULUS_QUALITY_MEDIUM);
    set_green_ambient(0.5, 0.1);
    const picture whole = view_render(camera, 1);
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    const picture rim = view_render(camera, 1);
    view_set_debug(camera, CUMULUS_DEBUG_IN_SCATTERING);
    const picture body = view_render(camera, 1);
    view_set_debug(camera, CUMULUS_DEBUG_AMBIENT);
    const picture ambient = view_render(camera, 1);
    assert_alike(picture_add_light(picture_add_light(picture_scale_light(rim, 1), body), ambient),
                 whole, ROUNDING);

    world_set_gains(2, 3, 4, 1);
    view_set_debug(camera, CUMULUS_DEBUG_NONE);
    const picture sum =
        picture_add_light(picture_scale_light(rim, 2), picture_scale_light(body, 3));
    assert_alike(view_render(camera, 1), picture_add_light(sum, picture_scale_light(ambient, 4)),
                 ROUNDING);
}
END_TEST

static colour middle_colour(view *camera) {
    const float *pixel = middle_of(view_render(camera, 1));
    return (colour){{pixel[RED], pixel[GREEN], pixel[BLUE]}};
}

/* An opaque ball 30 km away, 1.5 km up, and a billboard in its place. Their shapes differ, so the
 * sun's and the sky's light are compared by their colours, and the haze outright. */
START_TEST(in_an_atmosphere_a_billboard_has_the_haze_and_the_colours_of_a_volume) {
    static const struct {
        double sun_elevation;
        float exposure;
    } TIMES[] = {{40, 1}, {0.5, 5}, {-30, 1500}};
    cumulus_atmosphere *air = add_air(quick_air());
    cumulus_heavens heavens;
    cumulus_heavens_init(&heavens, sizeof heavens);
    store_direction(toward(TIMES[_i].sun_elevation, 160), heavens.to_sun);
    store_direction(toward(25, 200), heavens.to_moon);
    set_heavens(air, heavens);
    const vector centre = {0, 1500, -30000};
    view *camera = view_of_sky(3, 3, 0.01 * DEGREE);
    view_look(camera, (vector){0, 10, 0}, centre);
    camera->frame.exposure = TIMES[_i].exposure;

    colour terms[2][3];
    for (int kind = 0; kind < 2; ++kind) {
        void *cloud = kind ? (void *)add_card(card_at(centre, 60), 0, 0, 255)
                           : (void *)add_grid(grid_ball(30, 5),
                                              plain_medium(0.5, matrix_translation(centre)));
        world_set_gains(0, 0, 0, 0);
        view_set_debug(camera, CUMULUS_DEBUG_NONE);
        terms[kind][0] = middle_colour(camera);
        world_set_gains(1, 1, 1, 0);
        view_set_debug(camera, CUMULUS_DEBUG_IN_SCATTERING);
        terms[kind][1] = middle_colour(camera);
        view_set_debug(camera, CUMULUS_DEBUG_AMBIENT);
        terms[kind][2] = middle_colour(camera);
        cleanup_now(cloud);
    }
    for (int channel = RED; channel <= BLUE; ++channel) {
        ck_assert_double_gt(terms[0][0].at[channel], 1e-4);
        assert_near(terms[1][0].at[channel], terms[0][0].at[channel], 0.01);
        assert_near(terms[1][1].at[channel] / terms[1][1].at[RED],
                    terms[0][1].at[channel] / terms[0][1].at[RED], 0.02);
        assert_near(terms[1][2].at[channel], terms[0][2].at[channel], 0.25);
    }
}
END_TEST

START_TEST(a_deck_of_weather_shades_the_billboards_under_it_and_not_those_over_it) {
    add_sun((vector){0, 1, 0});
    add_layer(deck(1000, 500));
    view *camera = flat_view(3, 3, 1);
    const double altitude = _i ? 3000 : 300;
    add_card(card_at((vector){0, altitude, 0}, 100), 0, 0, 255);
    view_look(camera, (vector){0, altitude, 100}, (vector){0, altitude, 0});
    const double share = sunlight_of(camera) * PI;
    ck_assert_msg(_i ? fabs(share - 1) < QUANTISED : share > 0.01 && share < 0.5, "%g", share);
}
END_TEST

void add_lighting_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "lighting");
    tcase_add_loop_test(group, red_darkens_a_white_surface_by_as_much_as_the_set_allows, 0, 3);
    tcase_add_test(group, green_shines_the_more_the_nearer_the_sun_is_to_the_normal);
    tcase_add_loop_test(group, side_light_follows_the_sun_and_the_mirror, 0, 6);
    tcase_add_test(group, even_ambient_light_comes_out_as_it_went_in);
    tcase_add_test(group, the_three_terms_take_their_gains_and_add_up_to_the_picture);
    tcase_add_loop_test(
        group, in_an_atmosphere_a_billboard_has_the_haze_and_the_colours_of_a_volume, 0, 3);
    tcase_add_loop_test(
        group, a_deck_of_weather_shades_the_billboards_under_it_and_not_those_over_it, 0, 2);
}
