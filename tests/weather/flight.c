/* Flying through a layer. The cloud is thinned, so that no boundary hides behind opaque cloud. */
#include "suite.h"

#include "measures.h"
#include "support/scenes.h"
#include "support/weather.h"

#include <math.h>

static const double THINNING = 0.02;
/* Twice the extinction of dense cumulus, thinned. By Beer-Lambert, a ray that loses or gains a
 * metre changes its transmittance by no more. */
static const double MOST_CHANGE_PER_METRE = 0.2 * THINNING;

static cumulus_layer add_thin_layer(cumulus_cloud_type type, double coverage) {
    cumulus_layer layer = still_layer(type, coverage);
    layer.base = 1000.0f;
    layer.thickness = 600.0f;
    layer.density = (float)THINNING;
    add_layer(layer);
    return layer;
}

START_TEST(transmittance_rises_smoothly_to_1_on_a_climb_through_a_layer) {
    scale_solved_light(0.0f);
    const double step = 20;
    add_thin_layer(_i ? CUMULUS_CLOUD_CUMULUS : CUMULUS_CLOUD_STRATUS, 0.9);
    view *camera = view_from_above(8, ORIGIN, 12e3);
    view_look_up(camera, (vector){0, 940, 0});
    picture before = view_render(camera, 1);
    ck_assert_double_gt(picture_opacity(before), 0.05);
    for (int index = 1; index <= 36; ++index) {
        const double altitude = 940 + step * index;
        view_look_up(camera, (vector){0, altitude, 0});
        const picture after = view_render(camera, 1);
        const double worst = picture_worst_difference(after, before, TRANSMITTANCE);
        ck_assert_msg(worst <= MOST_CHANGE_PER_METRE * step, "%.3f at %g m", worst, altitude);
        ck_assert_double_le(picture_opacity(after), picture_opacity(before) + ROUNDING);
        before = after;
    }
    ck_assert_double_lt(picture_opacity(before), ROUNDING);
}
END_TEST

/* A wall keeps 600 m ahead, so each step trades cloud at one end of the rays for cloud at the
 * other. The default quality is the one that spreads its work over frames. */
START_TEST(transmittance_is_continuous_on_a_long_level_flight_in_cloud) {
    scale_solved_light(0.0f);
    enum { STEPS = 160 };
    const double step = 25;
    const cumulus_layer layer = add_thin_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.6);
    view *camera = view_create(8, 2, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 40);
    view_set_wall(camera, 600);
    const vector heading = {0.6, 0, -0.8};
    double before = 0.0;
    double least = 1.0;
    double greatest = 0.0;
    for (int index = 0; index <= STEPS; ++index) {
        const vector position =
            vector_add((vector){0, layer.base + 150, 0}, vector_scale(heading, step * index));
        view_look(camera, position, vector_add(position, heading));
        const double opacity = picture_opacity(view_at_time(camera, index / 60.0));
        ck_assert_msg(index == 0 || fabs(opacity - before) <= MOST_CHANGE_PER_METRE * step,
                      "opacity goes from %.3f to %.3f after %g m", before, opacity, step * index);
        before = opacity;
        least = fmin(least, opacity);
        greatest = fmax(greatest, opacity);
    }
    ck_assert_msg(greatest - least > MOST_CHANGE_PER_METRE * step,
                  "the flight met too little to show a jump: %.3f to %.3f", least, greatest);
}
END_TEST

void add_flight_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "flight");
    tcase_add_loop_test(group, transmittance_rises_smoothly_to_1_on_a_climb_through_a_layer, 0, 2);
    tcase_add_test(group, transmittance_is_continuous_on_a_long_level_flight_in_cloud);
}
