/* The host's geometry and the planet, with and without a volume on screen. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"

#include <math.h>

enum { WIDTH = 24, HEIGHT = 12 };
static const double NEAR = 2.0;
static const double FAR = 1e5;

/* z / w is linear in 1 / distance, so two planes fix the projection's third row. */
static void use_convention(view *camera, cumulus_depth_convention stored, bool is_reversed,
                           double far) {
    const double least = stored == CUMULUS_DEPTH_ZERO_TO_ONE ? 0.0 : -1.0;
    const double at_far = is_reversed ? least : 1.0;
    const double slope = (is_reversed ? 1.0 : -1.0) * (1.0 - least) / (1 / NEAR - 1 / far);
    camera->frame.projection[10] = slope / far - at_far;
    camera->frame.projection[14] = slope;
    camera->frame.depth_convention = stored;
    camera->frame.logarithmic_far = (float)FAR;
}

static float stored_depth(const view *camera, bool is_reversed, double distance) {
    if (isinf(distance)) {
        return is_reversed ? 0.0f : 1.0f;
    }
    if (camera->frame.depth_convention == CUMULUS_DEPTH_LOGARITHMIC) {
        return (float)(log1p(distance) / log1p(FAR));
    }
    const float depth = view_depth_at(camera, distance);
    return camera->frame.depth_convention == CUMULUS_DEPTH_ZERO_TO_ONE ? 2 * depth - 1 : depth;
}

/* Upright wires, one pixel wide, before and behind a billboard that is 600 m away and fades over
 * 20 m. With a volume they share rays, and each must still get its own answer. */
START_TEST(geometry_hides_a_billboard_under_every_convention) {
    static const struct {
        double distance, share;
    } WIRES[] = {{300, 0}, {INFINITY, 1}, {595, 0}, {900, 1}, {610, 0.5}, {INFINITY, 1}};
    const cumulus_depth_convention stored = _i % 5 / 2;
    const bool is_reversed = _i % 5 % 2;
    add_card(card_at(ORIGIN, 200), 0, 0, 204);
    if (_i >= 10) {
        add_trace_of_cloud();
    }
    view *camera = dark_view(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 1 * DEGREE);
    use_convention(camera, stored, is_reversed, _i % 10 < 5 ? 1000 : INFINITY);
    float *depths = scratch((size_t)WIDTH * HEIGHT, sizeof *depths);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; ++pixel) {
        depths[pixel] = stored_depth(camera, is_reversed, WIRES[pixel % COUNT(WIRES)].distance);
    }
    view_set_depth(camera, depths);
    const picture image = view_render(camera, 4);
    for (int x = 0; x < WIDTH; ++x) {
        ck_assert_double_eq_tol(picture_at(image, x, HEIGHT / 2)[TRANSMITTANCE],
                                1 - 0.8 * WIRES[x % COUNT(WIRES)].share, 0.03);
    }
}
END_TEST

START_TEST(the_near_plane_clips_a_billboard_and_the_far_plane_does_not) {
    add_card(card_at(ORIGIN, 200), 0, 0, 255);
    if (_i) {
        add_trace_of_cloud();
    }
    view *camera = dark_view(9, 9, CUMULUS_QUALITY_HIGH);
    use_convention(camera, CUMULUS_DEPTH_NEGATIVE_ONE_TO_ONE, false, 100);
    ck_assert_double_eq(middle_of(view_render(camera, 1))[TRANSMITTANCE], 0);
    camera->frame.projection[10] = -1;
    camera->frame.projection[14] = -2 * 700;
    camera->frame.camera_cut = 1;
    assert_near(middle_of(view_render(camera, 1))[TRANSMITTANCE], 1, ROUNDING);
}
END_TEST

START_TEST(a_curved_set_drops_with_the_planet_and_sinks_behind_its_horizon) {
    const double radius = 6.36e6;
    const double eye = 100;
    const double distance = 100e3;
    const double drop = distance * distance / (2 * radius);
    cumulus_billboard card = card_at((vector){0, 2000, -distance}, 600);
    cumulus_billboards *set = add_card(card, 0, 0, 255);
    cumulus_billboards_desc desc = still_set();
    desc.curved = 1;
    assert_ok(cumulus_billboards_set(set, &desc));
    view *camera = dark_view(16, 100, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, eye, 0}, (vector){0, eye, -1});
    view_set_lens(camera, 2 * atan(2500 / distance));
    const double pixel_m = 50;
    assert_near(centroid_of(view_render(camera, 1)).y * pixel_m, 2000 - eye - drop, 0.01);

    /* With its centre on the line of sight that grazes the planet, half of it shows. */
    const double beyond = distance - sqrt(2 * radius * eye);
    card = card_at((vector){0, beyond * beyond / (2 * radius), -distance}, 600);
    assert_ok(cumulus_billboards_place(set, &card, 1));
    assert_near(covered_pixels(view_render(camera, 1)), 12 * 6, 0.09);
}
END_TEST

void add_depth_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "depth");
    tcase_add_loop_test(group, geometry_hides_a_billboard_under_every_convention, 0, 20);
    tcase_add_loop_test(group, the_near_plane_clips_a_billboard_and_the_far_plane_does_not, 0, 2);
    tcase_add_test(group, a_curved_set_drops_with_the_planet_and_sinks_behind_its_horizon);
}
