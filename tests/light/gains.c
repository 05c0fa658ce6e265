/* The artist's gains. */
#include "suite.h"

#include "support/lamps.h"
#include "support/scenes.h"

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
        const cumulus_gains gains = {sizeof gains, factors[0], factors[1], factors[2], 1};
        assert_ok(cumulus_context_set_gains(world(), &gains));
        const picture wanted = picture_scale_light(terms[0], factors[0]);
        for (int term = 1; term < TERMS; ++term) {
            picture_add_light(wanted, picture_scale_light(terms[term], factors[term]));
        }
        assert_alike(first_frame(camera, CUMULUS_DEBUG_NONE), wanted, 0.005);
    }
}
END_TEST

void add_gain_tests(Suite *suite) {
    tcase_add_loop_test(runner_add_group(suite, "gains"),
                        each_gain_scales_its_own_term_of_the_sun_the_lamps_and_the_sky, 0, 2);
}
