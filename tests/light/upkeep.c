/* The light's deferred work, as a host sees it. tests/schedule has the pacing itself. Work is
 * counted in the work groups that are dispatched. */
#include "suite.h"

#include "support/scenes.h"
#include "support/tally.h"
#include "support/view.h"

#include <math.h>

static const double DEGREES_A_FRAME = 0.15;

static vector sun_at(double degrees) {
    return (vector){sin(degrees * DEGREE), cos(degrees * DEGREE), 0.1};
}

/* A row of balls from north to south, so that every part of a stage has some, seen from the east.
 */
static view *view_of_large_field(void) {
    const cumulus_grid grid = grid_empty(288, 64, 512, 4);
    for (int ball = -2; ball <= 2; ++ball) {
        grid_draw_ball(&grid, (vector){0, 0, 430.0 * ball}, 100);
    }
    add_grid(grid, plain_medium(0.03, matrix_identity()));
    view *camera = view_create(64, 8, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, 256);
    view_look(camera, (vector){1500, 0, 0}, ORIGIN);
    camera->frame.camera_cut = 1;
    return camera;
}

static picture frame_under(view *camera, cumulus_light *sun, double degrees) {
    move_sun(sun, sun_at(degrees));
    camera->frame.camera_cut = 1;
    return view_render(camera, 1);
}

static long groups_under(view *camera, cumulus_light *sun, double degrees) {
    tally_take();
    frame_under(camera, sun, degrees);
    return tally_take().groups;
}

/* The volume is large enough for its stages to be cut into parts. */
START_TEST(light_that_follows_a_slow_sun_in_parts_ends_on_a_fresh_solve) {
    enum { FRAMES = 12, FRAMES_TO_REST = 48 };
    tally_open_world();
    cumulus_light *sun = add_sun(sun_at(0));
    view *camera = view_of_large_field();
    frame_under(camera, sun, 0);
    const long at_rest = groups_under(camera, sun, 0);
    for (int frame = 1; frame <= FRAMES; ++frame) {
        frame_under(camera, sun, DEGREES_A_FRAME * frame);
    }
    const double last = DEGREES_A_FRAME * FRAMES;
    view_render(camera, FRAMES_TO_REST);
    ck_assert_int_eq(groups_under(camera, sun, last), at_rest);
    const picture stopped = frame_under(camera, sun, last);
    view_reference(camera);
    assert_alike(stopped, frame_under(camera, sun, last), 0.01);
}
END_TEST

START_TEST(a_host_that_begins_frames_gets_deferred_work_once_in_each) {
    tally_open_world();
    cumulus_light *sun = add_sun(sun_at(0));
    add_ball(ORIGIN, 100, 0.03);
    view *camera = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    frame_under(camera, sun, 0);
    const long at_rest = groups_under(camera, sun, 0);
    for (int frame = 1; frame <= 3; ++frame) {
        assert_ok(cumulus_context_begin_frame(world()));
        ck_assert_int_gt(groups_under(camera, sun, DEGREES_A_FRAME * frame), at_rest);
        ck_assert_int_eq(groups_under(camera, sun, DEGREES_A_FRAME * frame), at_rest);
    }
    ck_assert_int_eq(cumulus_context_begin_frame(NULL), CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

static cumulus_volume *add_puff(vector centre) {
    return add_grid(grid_ball(16, 4), plain_medium(0.03, matrix_translation(centre)));
}

/* They are behind the camera, and their shadows fall on nothing. */
START_TEST(moving_distant_volumes_relights_no_cloud_on_screen) {
    enum { SIDE = 8, DISTANT = 40 };
    tally_open_world();
    cumulus_light *sun = add_sun(sun_at(0));
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const int row = i / SIDE;
        add_puff((vector){40.0 * (i % SIDE) - 140, 40.0 * row - 140, 0});
    }
    cumulus_volume *distant[DISTANT];
    for (int i = 0; i < DISTANT; ++i) {
        distant[i] = add_puff((vector){1e3 * i, 0, 1e4});
    }
    view *camera = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    frame_under(camera, sun, 0);
    const long at_rest = groups_under(camera, sun, 0);
    for (int moved = 1; moved <= DISTANT; ++moved) {
        for (int i = 0; i < moved; ++i) {
            place_volume(distant[i], matrix_translation((vector){1e3 * i, 50.0 * moved, 1e4}));
        }
        ck_assert_msg(groups_under(camera, sun, 0) == at_rest, "%d have relit some", moved);
    }
}
END_TEST

void add_upkeep_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "upkeep");
    tcase_add_test(group, light_that_follows_a_slow_sun_in_parts_ends_on_a_fresh_solve);
    tcase_add_test(group, a_host_that_begins_frames_gets_deferred_work_once_in_each);
    tcase_add_test(group, moving_distant_volumes_relights_no_cloud_on_screen);
}
