/* Fog and haze with a top of their own. */
#include "suite.h"

#include "support/outputs.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

static cumulus_layer fog(double visibility_m, double thickness_m) {
    cumulus_layer layer = still_layer(CUMULUS_CLOUD_FOG, 1);
    layer.base = -100;
    layer.thickness = (float)thickness_m;
    layer.density = (float)(CUMULUS_FOG_VISIBILITY / visibility_m);
    return layer;
}

/* At the visibility, 2% of the light is left (Koschmieder's law). */
START_TEST(queries_and_the_picture_have_its_visibility) {
    static const double CASES[][2] = {{50, 200}, {800, 300}, {8000, 1500}};
    const double visibility_m = CASES[_i][0];
    scale_solved_light(0.0f);
    add_layer(fog(visibility_m, CASES[_i][1]));
    view *camera = view_create(2, 2, CUMULUS_QUALITY_MEDIUM);
    const vector eye = {0, 2, 0};
    const vector wall = {0.5 * visibility_m, 2, 0};
    view_set_lens(camera, 0.1 * DEGREE);
    view_look(camera, eye, wall);
    view_set_wall(camera, wall.x);
    assert_near(-log(picture_mean(view_render(camera, 4), TRANSMITTANCE)), 0.5 * log(50), 0.05);
    assert_near(-logf(ask_and_wait(add_query(), &eye, &wall, 1).transmittances[0]), 0.5 * log(50),
                0.02);
}
END_TEST

START_TEST(its_top_is_uneven_and_the_air_above_is_clear) {
    enum { COLUMNS = 24 };
    add_layer(fog(1000, 400));
    render_outputs(add_shadow_pass(16, 100), frame_at((vector){0, 200e3, 0}, 0));
    vector starts[2 * COLUMNS];
    vector ends[2 * COLUMNS];
    for (int i = 0; i < 2 * COLUMNS; ++i) {
        starts[i] = (vector){730.0 * i, i < COLUMNS ? 0 : 301, 0};
        ends[i] = (vector){730.0 * i, 1000, 0};
    }
    const cumulus_answers found = ask_and_wait(add_query(), starts, ends, 2 * COLUMNS);
    double lowest_m = INFINITY;
    double highest_m = 0;
    for (int i = 0; i < COLUMNS; ++i) {
        const double top_m = -logf(found.transmittances[i]) * 1000 / log(50);
        lowest_m = fmin(lowest_m, top_m);
        highest_m = fmax(highest_m, top_m);
        ck_assert_double_eq(found.transmittances[COLUMNS + i], 1);
    }
    ck_assert(lowest_m > 140 && highest_m - lowest_m > 30);
}
END_TEST

void add_fog_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "fog");
    tcase_add_loop_test(group, queries_and_the_picture_have_its_visibility, 0, 3);
    tcase_add_test(group, its_top_is_uneven_and_the_air_above_is_clear);
}
