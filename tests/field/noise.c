/* The noise is generated when it is first needed, whichever feature needs it. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/edits.h"
#include "support/scenes.h"
#include "support/tally.h"
#include "support/weather.h"

static cumulus_volume *add_plain_lumps(void) {
    return add_grid(grid_lumps(), plain_medium(0.015, matrix_identity()));
}

static void set_detail(cumulus_volume *volume, float detail) {
    cumulus_volume_desc medium = volume_desc_of(volume);
    medium.detail = detail;
    assert_ok(cumulus_volume_set(volume, &medium));
}

static void add_generated_cloud(view *camera) {
    (void)camera;
    set_detail(add_shape(small_shape(1)), 0.0f);
}

static void add_grid_that_gains_detail(view *camera) {
    cumulus_volume *volume = add_plain_lumps();
    view_render(camera, 1);
    set_detail(volume, 1.0f);
}

static void add_grid_with_a_torn_hole(view *camera) {
    (void)camera;
    add_plain_lumps();
    cumulus_disturber_desc desc = plain_disturber(matrix_identity());
    desc.raggedness = 1.0f;
    add_sphere(desc, 50);
}

static void add_cumulus_layer(view *camera) {
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.6);
    add_layer(layer);
    view_look_down(camera, vector_scale(above(layer), 3));
}

static void (*const FIRST_USERS[])(view *camera) = {add_generated_cloud, add_grid_that_gains_detail,
                                                    add_grid_with_a_torn_hole, add_cumulus_layer};

static picture draw_user(int index) {
    set_green_ambient(0.9, 0.3);
    scale_solved_light(0.0f);
    view *camera = view_create(24, 18, CUMULUS_QUALITY_REFERENCE);
    FIRST_USERS[index](camera);
    return view_render(camera, 1);
}

START_TEST(its_first_user_draws_what_a_later_one_does) {
    cleanup_now(add_shape(small_shape(1)));
    const picture later = draw_user(_i);
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    assert_alike(draw_user(_i), later, ROUNDING);
}
END_TEST

START_TEST(a_context_and_a_grid_with_no_detail_do_not_pay_for_it) {
    tally_open_world();
    ck_assert_int_eq(tally_take().dispatches, 0);

    cumulus_volume *volume = add_plain_lumps();
    const cumulus_grid grid = grid_lumps();
    const int plain = tally_take().dispatches;
    set_detail(volume, 1.0f);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    ck_assert_int_gt(tally_take().dispatches, plain);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    ck_assert_int_eq(tally_take().dispatches, plain);
}
END_TEST

void add_noise_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "noise");
    tcase_add_loop_test(group, its_first_user_draws_what_a_later_one_does, 0, COUNT(FIRST_USERS));
    tcase_add_test(group, a_context_and_a_grid_with_no_detail_do_not_pay_for_it);
}
