/* The detail, and the wind that moves it. */
#include "suite.h"

#include "support/scenes.h"
#include "support/view.h"

enum { SIDE = 40, SHIFT = 8 };
static const double METRES_A_PIXEL = 4.0;

/* Its profile is the same everywhere, so all that shows is the detail. */
static cumulus_volume *add_sheet_of_detail(matrix transform) {
    cumulus_grid grid = grid_box((vector){480, 480, 32}, 8, 0.25f);
    grid.kind = CUMULUS_GRID_NUBIS;
    cumulus_volume_desc medium = plain_medium(0.08, transform);
    medium.detail = 1.0f;
    set_green_ambient(1, 1);
    return add_grid(grid, medium);
}

static void set_wind(cumulus_volume *volume, double east, double up) {
    cumulus_volume_desc desc = volume_desc_of(volume);
    desc.wind[0] = east;
    desc.wind[1] = up;
    assert_ok(cumulus_volume_set(volume, &desc));
}

static picture picture_at_time(double time) {
    view *camera = view_create(SIDE, SIDE, CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, SIDE * METRES_A_PIXEL);
    camera->frame.time = time;
    return view_render(camera, 1);
}

static void assert_moved_by(picture before, picture after, int east, int up) {
    const picture start = picture_crop(before, 0, 0, SIDE - east, SIDE - up);
    const double in_place =
        picture_error(picture_crop(after, 0, 0, SIDE - east, SIDE - up), start, TRANSMITTANCE);
    const double followed =
        picture_error(picture_crop(after, east, up, SIDE - east, SIDE - up), start, TRANSMITTANCE);
    ck_assert_double_gt(in_place, 0.03);
    ck_assert_double_lt(followed, 0.25 * in_place);
}

static const double START_TIMES[] = {0.0, -50.0, 1e7, 1e11};

START_TEST(wind_carries_the_detail_at_its_own_velocity) {
    set_wind(add_sheet_of_detail(matrix_identity()), SHIFT * METRES_A_PIXEL / 2, 0);
    const picture before = picture_at_time(START_TIMES[_i]);
    assert_moved_by(before, picture_at_time(START_TIMES[_i] + 2), SHIFT, 0);
}
END_TEST

START_TEST(wind_blows_through_the_world_whatever_the_transform) {
    const matrix transform = matrix_multiply(matrix_rotation((vector){0, 0, 1}, 1.0),
                                             matrix_scaling((vector){2, 0.8, 1}));
    set_wind(add_sheet_of_detail(transform), SHIFT * METRES_A_PIXEL, 0);
    const picture before = picture_at_time(0);
    assert_moved_by(before, picture_at_time(1), SHIFT, 0);
}
END_TEST

START_TEST(a_change_of_wind_alters_the_details_velocity_and_not_its_place) {
    cumulus_volume *sheet = add_sheet_of_detail(matrix_identity());
    set_wind(sheet, 13.7, 0);
    picture_at_time(0);
    const picture before = picture_at_time(1000);
    set_wind(sheet, 0, SHIFT * METRES_A_PIXEL);
    assert_alike(picture_at_time(1000), before, ROUNDING);
    assert_moved_by(before, picture_at_time(1001), 0, SHIFT);
}
END_TEST

START_TEST(with_no_wind_time_changes_nothing) {
    add_sheet_of_detail(matrix_identity());
    const picture before = picture_at_time(0);
    assert_alike(picture_at_time(12345.6), before, ROUNDING);
}
END_TEST

START_TEST(time_may_run_backward) {
    set_wind(add_sheet_of_detail(matrix_identity()), 13.7, 4.1);
    const picture before = picture_at_time(5);
    ck_assert_double_gt(picture_error(picture_at_time(9), before, TRANSMITTANCE), 0.03);
    assert_alike(picture_at_time(5), before, ROUNDING);
}
END_TEST

START_TEST(the_detail_travels_with_its_volume) {
    cumulus_volume *sheet = add_sheet_of_detail(matrix_identity());
    const picture before = picture_at_time(0);
    place_volume(sheet, matrix_translation((vector){SHIFT * METRES_A_PIXEL, 0, 0}));
    assert_moved_by(before, picture_at_time(0), SHIFT, 0);
}
END_TEST

void add_wind_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "wind");
    tcase_add_loop_test(group, wind_carries_the_detail_at_its_own_velocity, 0, COUNT(START_TIMES));
    tcase_add_test(group, wind_blows_through_the_world_whatever_the_transform);
    tcase_add_test(group, a_change_of_wind_alters_the_details_velocity_and_not_its_place);
    tcase_add_test(group, with_no_wind_time_changes_nothing);
    tcase_add_test(group, time_may_run_backward);
    tcase_add_test(group, the_detail_travels_with_its_volume);
}
