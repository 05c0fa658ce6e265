/* Edits while the volumes, the objects and the memory change around them. */
#include "suite.h"

#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/random.h"

#include <math.h>

static cumulus_disturber *add_hole(vector position) {
    return add_sphere(plain_disturber(matrix_translation(position)), 40);
}

START_TEST(a_destroyed_object_takes_only_its_own_hole_along) {
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *first = add_disturber(plain_disturber(matrix_identity()));
    assert_ok(
        cumulus_disturber_set_capsule(first, (double[]){-90, -90, 0}, (double[]){-90, 90, 0}, 25));
    cumulus_disturber *second = add_hole((vector){70, 0, 0});
    fresh_frame(camera, 0);
    cleanup_now(first);
    const picture left = fresh_frame(camera, 0);
    cleanup_now(second);
    add_hole((vector){70, 0, 0});
    ck_assert(picture_equals(left, fresh_frame(camera, 0)));
    assert_near(depth_at(left, -90, 0), 1, 0.02);
}
END_TEST

/* Of the same size, or of another, which moves the atlas. */
START_TEST(new_content_gets_the_hole_and_none_of_the_old_cloud) {
    const cumulus_grid grid =
        grid_box((vector){WALL_SIDE, WALL_SIDE, _i ? 48 : WALL_THICKNESS}, WALL_CELL, 0.2f);
    cumulus_volume *wall = add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *hole = add_hole(ORIGIN);
    fresh_frame(camera, 0);
    assert_ok(cumulus_volume_set_grid(wall, &grid));
    ck_assert_double_lt(depth_at(fresh_frame(camera, 0), 0, 0), 0.01);
    cleanup_now(hole);
    assert_near(depth_at(fresh_frame(camera, 0), 0, 0), _i ? 0.6 : 0.4, 0.02);
}
END_TEST

START_TEST(a_growing_cloud_keeps_its_hole_and_grows_as_it_would_have) {
    const cumulus_automaton automaton = small_automaton(1);
    const cumulus_volume_desc medium = plain_medium(0.02, matrix_translation((vector){0, -110, 0}));
    assert_ok(cumulus_volume_set_automaton(world_add_volume(&medium), &automaton));
    view *camera = view_of_wall();
    const picture whole = fresh_frame(camera, 0.5 * automaton.lifetime);
    ck_assert_double_gt(depth_at(whole, 0, 0), 0.5);
    cumulus_disturber *bar = add_disturber(plain_disturber(matrix_identity()));
    assert_ok(
        cumulus_disturber_set_capsule(bar, (double[]){0, 0, -500}, (double[]){0, 0, 500}, 30));
    for (int step = 8; step <= 10; ++step) {
        ck_assert_double_lt(depth_at(fresh_frame(camera, step / 20.0 * automaton.lifetime), 0, 0),
                            0.01);
    }
    cleanup_now(bar);
    ck_assert(picture_equals(fresh_frame(camera, 0.5 * automaton.lifetime), whole));
}
END_TEST

START_TEST(a_volume_that_replaces_an_edited_one_starts_whole) {
    cumulus_volume *wall = add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *hole = add_hole(ORIGIN);
    fresh_frame(camera, 0);
    cleanup_now(wall);
    add_slab(1 / SLAB_THICKNESS);
    cleanup_now(hole);
    assert_near(depth_at(fresh_frame(camera, 0), 0, 0), 1, 0.02);
}
END_TEST

/* More than a work group looks at in one go, and many in each tile. */
START_TEST(a_thousand_objects_each_make_their_hole) {
    enum { SIDE = 32 };
    add_wall();
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const int row = i / SIDE;
        const vector start = {-157.5 + 10 * (i % SIDE), -157.5 + 5 * row, -100};
        add_sphere(flying(plain_disturber(matrix_translation(start)), (vector){0, 0, 1e4}), 6);
    }
    const picture image = fresh_frame(view_of_wall(), 0.02);
    for (int i = 0; i < SIDE * SIDE; ++i) {
        const int row = i / SIDE;
        ck_assert_double_lt(depth_at(image, -157.5 + 10 * (i % SIDE), -157.5 + 5 * row), 0.01);
    }
    assert_near(depth_at(image, 0, 30), 1, 0.02);
}
END_TEST

START_TEST(z_up_and_centimetres_give_the_same_hole) {
    cumulus_context_desc desc = world_desc();
    desc.up_axis = CUMULUS_UP_Z;
    desc.metres_per_unit = 0.01;
    world_open(&desc);
    add_wall();
    /* Seen from the host's +Z, as before, where only the lengths are in another unit. */
    view *camera = view_of_wall();
    view_look(camera, (vector){0, 0, 6e4}, ORIGIN);
    view_set_orthographic(camera, 100 * WALL_SIDE);
    cumulus_disturber *bar = add_disturber(
        flying(plain_disturber(matrix_translation((vector){-9000, 0, 0})), (vector){0, 100, 0}));
    assert_ok(cumulus_disturber_set_capsule(bar, (double[]){0, 0, 0}, (double[]){150, 0, 0}, 26));
    const picture image = fresh_frame(camera, 1);
    ck_assert_double_lt(depth_at(image, -90, 0), 0.01);
    ck_assert_double_lt(depth_at(image, 60, 100), 0.01);
    assert_near(depth_at(image, 105, 100), 1, 0.02);
    assert_near(depth_at(image, 0, -45), 1, 0.02);
}
END_TEST

START_TEST(steady_frames_take_no_memory_and_all_goes_back) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cleanup_add(assert_nothing_is_live, state);
    world_open(&desc);
    add_wall();
    view *camera = view_of_wall();
    fresh_frame(camera, 0);
    const uint64_t whole_bytes = world_memory().gpu_field_bytes;
    cumulus_disturber *hole = add_hole(ORIGIN);
    cumulus_result result = CUMULUS_ERROR_OUT_OF_MEMORY;
    int failures = 0;
    for (; result != CUMULUS_OK; failures += result != CUMULUS_OK) {
        ck_assert_int_eq(result, CUMULUS_ERROR_OUT_OF_MEMORY);
        state->successes_left = failures > 0;
        result = cumulus_render(camera->pass, &camera->frame);
    }
    state->successes_left = NEVER;
    ck_assert_int_ge(failures, 2);
    const int calls = state->calls;
    for (int frame = 1; frame < 5; ++frame) {
        move_disturber(hole, (vector){10.0 * frame, 0, 0});
        ck_assert_double_lt(depth_at(fresh_frame(camera, 0.1 * frame), 10.0 * frame, 0), 0.01);
    }
    ck_assert_int_eq(state->calls, calls);
    ck_assert_uint_gt(world_memory().gpu_field_bytes, whole_bytes);
    cleanup_now(hole);
    fresh_frame(camera, 1);
    fresh_frame(camera, 1);
    ck_assert_uint_eq(world_memory().gpu_field_bytes, whole_bytes);
}
END_TEST

static double any_size(uint64_t *seed, double least, double most) {
    return exp(random_between(seed, log(least), log(most)));
}

START_TEST(extreme_objects_and_ripples_leave_a_finite_picture_and_no_scar) {
    uint64_t seed = (uint64_t)_i;
    add_wall();
    add_daylight();
    view *camera = view_of_wall();
    scale_solved_light(1.0f);
    const picture whole = fresh_frame(camera, 0);
    cumulus_disturber *object = add_hole(ORIGIN);
    cumulus_ripple *ripple = add_ripple(default_ripple());
    for (int step = 0; step < 4; ++step) {
        const double scale = any_size(&seed, 1e-9, 1e9);
        const vector scales = {scale * any_size(&seed, 1e-3, 1e3), scale, -scale};
        const vector place = {any_size(&seed, 1e-3, 1e12) * (step % 2 ? 1 : -1), 0, 0};
        cumulus_disturber_desc desc =
            plain_disturber(matrix_multiply(matrix_translation(place), matrix_scaling(scales)));
        desc.heal_time = step == 1 ? 0.0f : (float)any_size(&seed, 1e-9, 3600);
        desc.raggedness = desc.rim = 1.0f;
        assert_ok(cumulus_disturber_set(object, &desc));
        assert_ok(cumulus_disturber_set_sphere(object, any_size(&seed, 1e-3, 1e6)));
        cumulus_ripple_desc wave = default_ripple();
        wave.wavelength = (float)any_size(&seed, 1, 1e6);
        wave.speed = (float)any_size(&seed, 1, 1e5);
        wave.push = (float)any_size(&seed, 1, 1e4);
        assert_ok(cumulus_ripple_set(ripple, &wave));
        ck_assert(
            picture_is_finite_and_not_negative(fresh_frame(camera, any_size(&seed, 1e-6, 1e3))));
    }
    cleanup_now(object);
    cleanup_now(ripple);
    ck_assert_double_eq(picture_worst_difference(fresh_frame(camera, 0), whole, TRANSMITTANCE), 0);
}
END_TEST

void add_upkeep_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "upkeep");
    tcase_add_test(group, a_destroyed_object_takes_only_its_own_hole_along);
    tcase_add_loop_test(group, new_content_gets_the_hole_and_none_of_the_old_cloud, 0, 2);
    tcase_add_test(group, a_growing_cloud_keeps_its_hole_and_grows_as_it_would_have);
    tcase_add_test(group, a_volume_that_replaces_an_edited_one_starts_whole);
    tcase_add_test(group, a_thousand_objects_each_make_their_hole);
    tcase_add_test(group, z_up_and_centimetres_give_the_same_hole);
    tcase_add_test(group, steady_frames_take_no_memory_and_all_goes_back);
    tcase_add_loop_test(group, extreme_objects_and_ripples_leave_a_finite_picture_and_no_scar, 0,
                        6);
}
