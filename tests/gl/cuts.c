/* Preparing a view's clouds ahead of a first frame or a cut. Work is counted in work groups. */
#include "suite.h"

#include "imitation.h"
#include "support/air.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"
#include "under.h"

#include <math.h>

enum { SIDE = 16, MOST_STEPS = 100 };

static double groups;

static void GLAPIENTRY count_groups(GLuint x, GLuint y, GLuint z) {
    groups += (double)x * y * z;
    glDispatchCompute(x, y, z);
}

static const substitute COUNTING[] = {SUBSTITUTE(glDispatchCompute, count_groups), {NULL, NULL}};

/* Returns the work of the largest step. */
static double prepare(view *camera) {
    double most = 0;
    float progress = 0.0f;
    for (int steps = 0; progress < 1.0f; ++steps) {
        const float before = progress;
        groups = 0;
        assert_ok(cumulus_pass_prepare(camera->pass, &camera->frame, &progress));
        ck_assert(progress > before && progress <= 1.0f && steps < MOST_STEPS);
        most = fmax(most, groups);
    }
    return most;
}

static double work_of_frame(view *camera, picture *seen) {
    groups = 0;
    *seen = view_render(camera, 1);
    return groups;
}

static picture render_again(view *camera) {
    camera->frame.camera_cut = 1;
    return view_render(camera, 1);
}

/* The clouds, the sun, the place and the time have all just changed. */
static view *cut_to_other_weather(double fov) {
    world_open_with(COUNTING);
    cumulus_light *sun = add_daylight();
    cumulus_weather *weather = add_layer(deck(600, 300));
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_render(camera, 1);

    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.7);
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, 0));
    cumulus_light_desc evening;
    cumulus_light_desc_init(&evening, sizeof evening);
    assert_ok(cumulus_light_get(sun, &evening));
    store_direction(toward(15, 250), evening.to_light);
    assert_ok(cumulus_light_set(sun, &evening));
    view_set_lens(camera, fov);
    view_look(camera, (vector){50e3, 900, 0}, (vector){50e3, 1500, -4000});
    camera->frame.time = 3600;
    camera->frame.camera_cut = 1;
    return camera;
}

START_TEST(a_prepared_cut_gives_the_same_picture_and_spreads_its_work) {
    const bool has_insets = _i == 1;
    const double fov = (has_insets ? 4 : 50) * DEGREE;
    view *camera = cut_to_other_weather(fov);
    picture wanted;
    const double at_once = work_of_frame(camera, &wanted);
    ck_assert_double_gt(picture_opacity(wanted), 0.2);
    /* An inset serves a shorter stretch of the view in the frame that builds it. */
    wanted = has_insets ? render_again(camera) : wanted;

    camera = cut_to_other_weather(fov);
    view_clear(camera);
    ck_assert_double_lt(prepare(camera), at_once / 2);
    ck_assert_double_eq(picture_opacity(picture_read(camera->canvas)), 0);
    picture got;
    ck_assert_double_lt(work_of_frame(camera, &got), at_once / 10);
    assert_alike(has_insets ? render_again(camera) : got, wanted, ROUNDING);
}
END_TEST

START_TEST(a_frame_finishes_whatever_the_steps_have_left) {
    const picture wanted = view_render(cut_to_other_weather(50 * DEGREE), 1);
    view *camera = cut_to_other_weather(50 * DEGREE);
    for (float progress = 0.0f; progress < (_i == 0 ? 0.1f : 0.7f);) {
        assert_ok(cumulus_pass_prepare(camera->pass, &camera->frame, &progress));
    }
    assert_alike(view_render(camera, 1), wanted, ROUNDING);
}
END_TEST

START_TEST(steps_are_no_frames_and_disturb_no_state) {
    open_host(HEADLESS_CORE);
    hostile_prepare();
    world_open_with(COUNTING);
    add_daylight();
    add_ball(ORIGIN, 90, 0.01);
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    view_set_measure(camera, CUMULUS_MEASURE_WORK);
    CALL_UNDER(EVERY_ITEM, prepare(camera));
    view_render(camera, 1);
    ck_assert_uint_eq(view_stats(camera).frame, 1);
}
END_TEST

START_TEST(bad_arguments_are_refused_and_nothing_to_prepare_takes_one_step) {
    const cumulus_result bad = CUMULUS_ERROR_INVALID_ARGUMENT;
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_MEDIUM);
    float progress = 0.0f;
    assert_refused(cumulus_pass_prepare(camera->pass, &camera->frame, NULL), bad, "progress");
    assert_refused(cumulus_pass_prepare(camera->pass, NULL, &progress), bad, "NULL");
    assert_refused(cumulus_pass_prepare(add_shadow_pass(16, 100), &camera->frame, &progress), bad,
                   "no view");
    ck_assert_int_eq(cumulus_pass_prepare(NULL, &camera->frame, &progress),
                     CUMULUS_ERROR_NULL_HANDLE);
    assert_ok(cumulus_pass_prepare(camera->pass, &camera->frame, &progress));
    ck_assert_float_eq(progress, 1.0f);
}
END_TEST

void add_cut_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "cuts");
    tcase_add_loop_test(group, a_prepared_cut_gives_the_same_picture_and_spreads_its_work, 0, 2);
    tcase_add_loop_test(group, a_frame_finishes_whatever_the_steps_have_left, 0, 2);
    tcase_add_test(group, steps_are_no_frames_and_disturb_no_state);
    tcase_add_test(group, bad_arguments_are_refused_and_nothing_to_prepare_takes_one_step);
}
