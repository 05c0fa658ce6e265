/* Layers and placed volumes in one picture, their shadows on each other, and a sun that jumps. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/weather.h"

/* From the east, 45 degrees up: a shadow lies as far west as it lies below. */
static const vector TO_SUN = {1, 1, 0};

static const double BALL_ALTITUDES[] = {600, 1200, 1800};

START_TEST(the_transmittances_of_a_layer_and_a_volume_below_in_or_above_it_multiply) {
    scale_solved_light(0.0f);
    cumulus_layer layer = deck(1000, 400);
    layer.density = 0.04f;
    view *camera = view_from_above(16, (vector){0, 2200, 0}, 500);
    cumulus_weather *weather = add_layer(layer);
    const picture wanted = view_render(camera, 1);
    add_ball((vector){0, BALL_ALTITUDES[_i], 0}, 200, 0.003);
    const picture both = view_render(camera, 1);
    cleanup_now(weather);
    const picture ball_alone = view_render(camera, 1);
    ck_assert(picture_opacity(wanted) > 0.05 && picture_opacity(ball_alone) > 0.05);
    for (int pixel = 0; pixel < wanted.width * wanted.height; ++pixel) {
        picture_at(wanted, pixel, 0)[TRANSMITTANCE] *=
            picture_at(ball_alone, pixel, 0)[TRANSMITTANCE];
    }
    assert_channel_alike(both, wanted, TRANSMITTANCE, 0.03);
}
END_TEST

typedef struct sunlight {
    double direct;
    double all;
} sunlight;

static sunlight sunlight_in(view *camera) {
    view_set_debug(camera, CUMULUS_DEBUG_DIRECT);
    const double direct = picture_mean(view_render(camera, 1), SUNLIGHT);
    view_set_debug(camera, CUMULUS_DEBUG_NONE);
    return (sunlight){direct, picture_mean(view_render(camera, 1), SUNLIGHT)};
}

/* Each shade here is opaque to the sun's beam, and passes on well under two thirds of its light by
 * scattering. */
static void assert_shaded(sunlight shaded, sunlight lit) {
    ck_assert_double_gt(lit.direct, 0.0);
    ck_assert_msg(shaded.direct < 0.1 * lit.direct && shaded.all < 0.67 * lit.all,
                  "the shade leaves %.0f%% of the direct sunlight and %.0f%% of all",
                  100 * shaded.direct / lit.direct, 100 * shaded.all / lit.all);
}

static cumulus_layer thick_deck(double base) {
    cumulus_layer layer = deck(base, 800);
    layer.density = 2.0f;
    return layer;
}

START_TEST(a_volume_shadows_a_layer_away_from_the_sun_until_it_goes) {
    add_sun(TO_SUN);
    add_layer(deck(1000, 400));
    view *camera = view_from_above(8, (vector){0, 1500, 0}, 200);
    const sunlight lit = sunlight_in(camera);
    cumulus_volume *ball = add_ball((vector){1700, 3000, 0}, 900, 0.05);
    assert_shaded(sunlight_in(camera), lit);
    place_volume(ball, matrix_translation((vector){-1700, 3000, 0}));
    assert_near(sunlight_in(camera).direct, lit.direct, UNSEEN);
}
END_TEST

START_TEST(a_layer_shadows_a_volume_below_it_but_not_one_above) {
    add_sun(TO_SUN);
    add_ball((vector){0, 1500, 0}, 200, 0.05);
    view *camera = view_from_above(8, (vector){0, 1800, 0}, 250);
    view_set_wall(camera, 500);
    const sunlight lit = sunlight_in(camera);
    cumulus_weather *weather = add_layer(thick_deck(2000));
    assert_shaded(sunlight_in(camera), lit);
    const cumulus_layer low = thick_deck(300);
    assert_ok(cumulus_weather_set_layers(weather, &low, 1, 0));
    assert_near(sunlight_in(camera).direct, lit.direct, UNSEEN);
}
END_TEST

/* A white surface that faces another is as bright as that, but for its own shadow. */
START_TEST(a_sunlit_deck_lights_the_base_of_a_volume_above_it) {
    add_sun(TO_SUN);
    set_green_ambient(0, 0);
    add_ball((vector){0, 2500, 0}, 300, 0.1);
    view *camera = view_from_above(8, (vector){0, 2000, 0}, 200);
    view_look_up(camera, (vector){0, 2000, 0});
    const double alone = sunlight_in(camera).all;
    add_layer(thick_deck(300));
    const double gained = sunlight_in(camera).all - alone;
    view_look_down(camera, (vector){0, 2000, 0});
    const double of_deck = sunlight_in(camera).all;
    ck_assert_double_gt(gained, 0.4 * of_deck);
    ck_assert_double_lt(gained, of_deck);
}
END_TEST

START_TEST(an_upper_layer_shadows_a_lower_in_whichever_order_they_are_given) {
    const cumulus_layer lower = still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.9);
    const cumulus_layer upper = thick_deck(above(lower).y + 1000);
    const cumulus_layer both[2] = {_i ? lower : upper, _i ? upper : lower};
    add_sun(TO_SUN);
    cumulus_weather *weather = add_layer(lower);
    view *camera = view_from_above(12, above(lower), 4000);
    const sunlight lit = sunlight_in(camera);
    assert_ok(cumulus_weather_set_layers(weather, both, 2, 0));
    assert_shaded(sunlight_in(camera), lit);
}
END_TEST

/* The cut only clears the history of pixels. The light is the world's. */
static picture frame_after_cut(view *camera) {
    camera->frame.camera_cut = 1;
    return picture_blocks(view_render(camera, 1), 4);
}

static view *view_of_near_and_far(void) {
    view *camera = view_create(32, 24, CUMULUS_QUALITY_HIGH);
    view_look(camera, (vector){0, 3500, 0}, (vector){0, 1500, -5000});
    return camera;
}

START_TEST(a_jump_of_the_sun_relights_in_the_same_frame) {
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.5);
    const vector evening = {0, 0.08, -1};
    cumulus_light *sun = add_sun(TO_SUN);
    add_layer(layer);
    view *camera = view_of_near_and_far();
    view_render(camera, 4);
    const picture before = frame_after_cut(camera);
    move_sun(sun, evening);
    const picture at_once = frame_after_cut(camera);
    view_render(camera, SETTLING_FRAMES - 1);
    const picture settled = frame_after_cut(camera);
    ck_assert_double_gt(picture_error(before, settled, SUNLIGHT), 0.3);
    assert_channel_alike(at_once, settled, SUNLIGHT, 0.1);
}
END_TEST

void add_lighting_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "lighting");
    tcase_add_loop_test(group,
                        the_transmittances_of_a_layer_and_a_volume_below_in_or_above_it_multiply, 0,
                        COUNT(BALL_ALTITUDES));
    tcase_add_test(group, a_volume_shadows_a_layer_away_from_the_sun_until_it_goes);
    tcase_add_test(group, a_layer_shadows_a_volume_below_it_but_not_one_above);
    tcase_add_test(group, a_sunlit_deck_lights_the_base_of_a_volume_above_it);
    tcase_add_loop_test(group, an_upper_layer_shadows_a_lower_in_whichever_order_they_are_given, 0,
                        2);
    tcase_add_test(group, a_jump_of_the_sun_relights_in_the_same_frame);
}
