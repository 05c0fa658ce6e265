/* The drops and flakes that pass the camera. It looks at the ground through a long lens, so the
 * picture has nothing else. */
#include "suite.h"

#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/terrain.h"
#include "support/weather.h"

#include <math.h>

enum { SIDE = 96 };

static view *view_in(double rate, bool is_snow) {
    scale_solved_light(0.0f);
    cumulus_weather *weather = add_layer(wet(deck(2000, 800), rate));
    assert_ok(cumulus_weather_set_freezing_level(weather, is_snow ? 0 : 3000));
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_lens(camera, 6 * DEGREE);
    view_look(camera, (vector){0, 50, 0}, (vector){0, 40, -100});
    return camera;
}

/* How alike the opacity is to itself, so many pixels away: from 0 to 1. */
static double likeness(picture a, picture b, int right, int up) {
    double products = 0;
    double squares = 0;
    for (int y = 8; y < SIDE - 8; ++y) {
        for (int x = 8; x < SIDE - 8; ++x) {
            const double own = 1 - picture_at(a, x, y)[TRANSMITTANCE];
            products += own * (1 - picture_at(b, x + right, y + up)[TRANSMITTANCE]);
            squares += own * own;
        }
    }
    return products / squares;
}

START_TEST(they_depend_only_on_the_time_and_can_be_turned_off) {
    view *camera = view_in(3, true);
    const picture first = view_at_time(camera, 100);
    ck_assert_double_gt(picture_opacity(first), 0.002);
    ck_assert_double_lt(likeness(first, view_at_time(camera, 100.5), 0, 0), 0.3);
    ck_assert(picture_equals(view_at_time(camera, 100), first));

    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.draw_particles = 0;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
    ck_assert_double_eq(picture_opacity(view_at_time(camera, 100)), 0);
}
END_TEST

START_TEST(rain_streaks_downward_and_sideways_past_a_fast_camera) {
    view *camera = view_in(50, false);
    const picture still = view_at_time(camera, 0);
    ck_assert_double_gt(likeness(still, still, 0, 4), 2 * likeness(still, still, 4, 0));
    view_look(camera, (vector){1, 50, 0}, (vector){1, 40, -100});
    const picture fast = view_at_time(camera, 0.01);
    ck_assert_double_gt(likeness(fast, fast, 4, 0), 1.3 * likeness(fast, fast, 0, 4));
}
END_TEST

START_TEST(they_keep_their_places_as_the_camera_turns) {
    view *camera = view_in(3, true);
    const picture before = view_at_time(camera, 7);
    const double pixel = 2 * tan(3 * DEGREE) / SIDE;
    view_look(camera, (vector){0, 50, 0}, (vector){5 * pixel * 100.5, 40, -100});
    ck_assert_double_gt(likeness(before, view_at_time(camera, 7), -5, 0), 0.8);
}
END_TEST

START_TEST(geometry_hides_those_behind_it) {
    view *camera = view_in(3, true);
    const double open = picture_opacity(view_render(camera, 1));
    view_set_wall(camera, 2);
    const double walled = picture_opacity(view_render(camera, 1));
    ck_assert(walled > 0 && walled < 0.8 * open);
    view_set_wall(camera, 0.12);
    ck_assert_double_eq(picture_opacity(view_render(camera, 1)), 0);
}
END_TEST

/* Snow has an extinction of 3 R^0.8 per km. There is no atmosphere, so only flakes hide the wall.
 */
START_TEST(flakes_hide_as_much_as_their_rate_of_snow_does) {
    enum { FRAMES = 8 };
    const double wall_m = 6;
    const double rates[] = {0.3, 1.5, 6};
    view *camera = view_in(rates[_i], true);
    view_set_lens(camera, 12 * DEGREE);
    view_set_wall(camera, wall_m);
    double opacity = 0;
    for (int frame = 0; frame < FRAMES; ++frame) {
        opacity += picture_opacity(view_at_time(camera, 0.3 * frame)) / FRAMES;
    }
    const double rate = ask_and_wait(add_query(), &(vector){0, 50, 0}, NULL, 1).snow_rates[0];
    assert_near(opacity, 1 - exp(-3e-3 * pow(rate, 0.8) * wall_m), 0.3);
}
END_TEST

/* The roof is at 60 m, west of the camera. The map's depth runs from 100 m to 0, or the reverse. */
START_TEST(none_falls_under_a_roof) {
    view *camera = view_in(3, true);
    const picture open = view_render(camera, 1);
    const double sense = _i ? 1 : -1;
    const float depths[2][2] = {{0.4f, 1.0f}, {0.6f, 0.0f}};
    const matrix map = {{0.01, 0, 0, 0, 0, 0, 0.01 * sense, 0, 0, 0.01, 0, 0, 0.5, 0.5, 1 - _i, 1}};
    matrix_store(map, camera->frame.shelter_from_world);
    camera->frame.shelter_texture = add_depth_row(depths[_i], 2);
    const picture image = view_render(camera, 1);
    ck_assert_double_gt(picture_opacity(picture_crop(open, 0, 0, 30, SIDE)), 0);
    ck_assert_double_eq(picture_opacity(picture_crop(image, 0, 0, 30, SIDE)), 0);
    ck_assert(
        picture_equals(picture_crop(image, 66, 0, 30, SIDE), picture_crop(open, 66, 0, 30, SIDE)));

    camera->frame.shelter_from_world[0] = NAN;
    assert_refused(cumulus_render(camera->pass, &camera->frame), CUMULUS_ERROR_INVALID_ARGUMENT,
                   "shelter_from_world");
    matrix_store(map, camera->frame.shelter_from_world);
    camera->frame.shelter_texture = 123456;
    assert_refused(cumulus_render(camera->pass, &camera->frame), CUMULUS_ERROR_FRAMEBUFFER,
                   "shelter_texture 123456");
}
END_TEST

void add_particle_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "particles");
    tcase_add_test(group, they_depend_only_on_the_time_and_can_be_turned_off);
    tcase_add_test(group, rain_streaks_downward_and_sideways_past_a_fast_camera);
    tcase_add_test(group, they_keep_their_places_as_the_camera_turns);
    tcase_add_test(group, geometry_hides_those_behind_it);
    tcase_add_loop_test(group, flakes_hide_as_much_as_their_rate_of_snow_does, 0, 3);
    tcase_add_loop_test(group, none_falls_under_a_roof, 0, 2);
}
