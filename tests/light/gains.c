/* The artist's gains. */
#include "suite.h"

#include "support/billboards.h"
#include "support/lamps.h"
#include "support/scenes.h"

#include <math.h>

enum { SIDE = 16, TERMS = 3 };

static picture first_frame(view *camera, cumulus_debug_view debug_view) {
    view_set_debug(camera, debug_view);
    camera->frame.camera_cut = 1;
    return view_render(camera, 1);
}

START_TEST(each_gain_scales_its_own_term_of_the_sun_the_lamps_and_the_sky) {
    static const cumulus_debug_view VIEWS[TERMS] = {
        CUMULUS_DEBUG_DIRECT, CUMULUS_DEBUG_IN_SCATTERING, CUMULUS_DEBUG_AMBIENT};
    static const float FACTORS[][TERMS] = {{3, 1, 1}, {1, 3, 1}, {1, 1, 3},
                                           {0, 1, 1}, {1, 0, 1}, {1, 1, 0}};
    add_daylight();
    add_lamp(point_lamp((vector){-120, -60, 60}, 1e4));
    add_grid(grid_ball(100, 11), plain_medium(0.02, matrix_identity()));
    view *camera = view_create(SIDE, SIDE, _i ? CUMULUS_QUALITY_MEDIUM : CUMULUS_QUALITY_LOW);
    view_set_orthographic(camera, 220);
    view_render(camera, 8);
    picture terms[TERMS];
    for (int term = 0; term < TERMS; ++term) {
        terms[term] = first_frame(camera, VIEWS[term]);
    }
    for (int index = 0; index < COUNT(FACTORS); ++index) {
        const float *factors = FACTORS[index];
        world_set_gains(factors[0], factors[1], factors[2], 1);
        const picture wanted = picture_scale_light(terms[0], factors[0]);
        for (int term = 1; term < TERMS; ++term) {
            picture_add_light(wanted, picture_scale_light(terms[term], factors[term]));
        }
        assert_alike(first_frame(camera, CUMULUS_DEBUG_NONE), wanted, 0.005);
    }
}
END_TEST

enum { MARCHED, BILLBOARD, TRACED, WAYS };

/* A cloud at the origin, 600 m from the camera. */
static view *view_of_cloud(int way) {
    add_daylight();
    if (way == BILLBOARD) {
        add_card(card_at(ORIGIN, 70), 40, 90, 200);
    } else {
        add_ball(ORIGIN, 40, 0.02);
    }
    view *camera =
        view_create(SIDE, SIDE, way == TRACED ? CUMULUS_QUALITY_PATH_TRACED : CUMULUS_QUALITY_HIGH);
    view_set_lens(camera, 8 * DEGREE);
    view_render(camera, way == MARCHED ? 8 : 1);
    return camera;
}

START_TEST(each_tint_colours_its_own_light) {
    view *camera = view_of_cloud(_i);
    const picture plain = first_frame(camera, CUMULUS_DEBUG_NONE);
    cumulus_gains gains = world_gains();
    gains.lit_tint[SUNLIGHT] = 2;
    gains.lit_tint[SKYLIGHT] = 9;
    gains.shade_tint[SUNLIGHT] = 9;
    gains.shade_tint[SKYLIGHT] = 0.5f;
    assert_ok(cumulus_context_set_gains(world(), &gains));
    const picture got = first_frame(camera, CUMULUS_DEBUG_NONE);
    assert_near(picture_mean(got, SUNLIGHT), 2 * picture_mean(plain, SUNLIGHT), 0.01);
    assert_near(picture_mean(got, SKYLIGHT), 0.5 * picture_mean(plain, SKYLIGHT), 0.01);
    assert_channel_alike(got, plain, TRANSMITTANCE, ROUNDING);
}
END_TEST

START_TEST(cloud_fades_into_what_is_behind_it) {
    view *camera = view_of_cloud(_i);
    const picture plain = first_frame(camera, CUMULUS_DEBUG_NONE);
    cumulus_gains gains = world_gains();
    for (int halves = 1; halves <= 3; ++halves) {
        gains.fade_distance = 1200.0f / (float)halves;
        assert_ok(cumulus_context_set_gains(world(), &gains));
        const picture faded = first_frame(camera, CUMULUS_DEBUG_NONE);
        const double share = exp2(-0.25 * halves * halves);
        assert_near(picture_opacity(faded), share * picture_opacity(plain), 0.04);
        assert_near(picture_mean(faded, SKYLIGHT), share * picture_mean(plain, SKYLIGHT), 0.04);
    }
}
END_TEST

void add_gain_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "gains");
    tcase_add_loop_test(group, each_gain_scales_its_own_term_of_the_sun_the_lamps_and_the_sky, 0,
                        2);
    tcase_add_loop_test(group, each_tint_colours_its_own_light, 0, WAYS);
    tcase_add_loop_test(group, cloud_fades_into_what_is_behind_it, 0, WAYS);
}
