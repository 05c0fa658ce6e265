/* The allocation hooks, and the figures for memory. */
#include "suite.h"

#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/meshes.h"
#include "support/refusal.h"
#include "support/scenes.h"

START_TEST(one_hook_without_the_other_is_refused) {
    allocator *state = NULL;
    const cumulus_context_desc both = desc_with_hooks(&state);
    cumulus_context_desc desc = both;
    desc.release = NULL;
    assert_creation_refused(&desc, CUMULUS_ERROR_INVALID_ARGUMENT, "release");
    desc.allocate = NULL;
    desc.release = both.release;
    assert_creation_refused(&desc, CUMULUS_ERROR_INVALID_ARGUMENT, "allocate");
}
END_TEST

START_TEST(each_allocation_of_a_new_context_may_fail) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cumulus_context *context = NULL;
    int failures = 0;
    for (;; ++failures) {
        state->successes_left = failures;
        const cumulus_result result = cumulus_context_create(&desc, &context);
        if (result == CUMULUS_OK) {
            break;
        }
        ck_assert_int_eq(result, CUMULUS_ERROR_OUT_OF_MEMORY);
        ck_assert(context == NULL && state->live_bytes == 0);
    }
    ck_assert_int_gt(failures, 0);
    ck_assert_str_eq(cumulus_context_error(context), "");
    cumulus_context_destroy(context);
    ck_assert_uint_eq(state->live_bytes, 0);
}
END_TEST

typedef enum call {
    SET_GRID,
    SET_MESH,
    SET_AUTOMATON,
    SET_SHAPE,
    CREATE_LIGHT,
    CREATE_PASS,
    CREATE_VOLUME,
    CALL_COUNT
} call;

static cumulus_result make_call(call which, const fixture *set) {
    const cumulus_grid grid = grid_lumps();
    const cumulus_shape shape = small_shape(1);
    const cumulus_mesh mesh = mesh_ball(ORIGIN, 150);
    const cumulus_mesh_cloud cloud = plain_mesh_cloud(25);
    cumulus_automaton automaton = small_automaton(1);
    automaton.start_time = -64.0;
    switch (which) {
    case SET_MESH:
        return cumulus_volume_set_mesh(set->volume, &mesh, &cloud);
    case SET_AUTOMATON:
        return cumulus_volume_set_automaton(set->volume, &automaton);
    case SET_GRID:
        return cumulus_volume_set_grid(set->volume, &grid);
    case SET_SHAPE:
        return cumulus_volume_set_shape(set->volume, &shape);
    case CREATE_LIGHT:
        return cumulus_light_create(world(), NULL, &(cumulus_light *){NULL});
    case CREATE_PASS:
        return cumulus_pass_create(world(), NULL, &(cumulus_pass *){NULL});
    default:
        return cumulus_volume_create(world(), NULL, &(cumulus_volume *){NULL});
    }
}

static int fail_each_allocation_of(call which, allocator *state, fixture *set) {
    for (int failures = 0;; ++failures) {
        set->image = view_render(set->camera, 1);
        state->successes_left = failures;
        const cumulus_result result = make_call(which, set);
        state->successes_left = NEVER;
        if (result == CUMULUS_OK) {
            return failures;
        }
        assert_refused(result, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
        assert_fixture_unchanged(set);
        ck_assert_uint_eq(world_memory().cpu_bytes, state->live_bytes);
    }
}

START_TEST(each_later_allocation_may_fail_and_none_leaks) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cleanup_add(assert_nothing_is_live, state);
    world_open(&desc);
    fixture set = fixture_create();
    int failures = 0;
    for (int which = 0; which < CALL_COUNT; ++which) {
        failures += fail_each_allocation_of(which, state, &set);
    }
    ck_assert_int_gt(failures, 0);

    view *camera = view_create(16, 12, CUMULUS_QUALITY_MEDIUM);
    view_render(camera, 1);
    const int calls = state->calls;
    move_sun(set.sun, (vector){1, 1, 1});
    place_volume(set.volume, matrix_translation((vector){10, 0, 0}));
    view_render(camera, 3);
    ck_assert_msg(state->calls == calls, "an ordinary frame allocated");
}
END_TEST

START_TEST(a_context_can_be_destroyed_after_its_gl_context) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    const headless *lost = host_open(headless_defaults());
    cumulus_context *context = world_open(&desc);
    fixture set = fixture_create();
    /* The second is an update, which keeps its scratch. */
    assert_ok(make_call(SET_MESH, &set));
    assert_ok(make_call(SET_MESH, &set));
    assert_ok(make_call(SET_AUTOMATON, &set));
    cleanup_now((void *)set.camera->canvas);
    cleanup_now((void *)lost);
    ck_assert(headless_release(host_shared()));
    cleanup_now(set.camera->pass);
    cleanup_now(set.volume);
    cleanup_now(set.sun);
    cleanup_now(context);
    ck_assert(headless_make_current(host_shared()));
    ck_assert_uint_eq(state->live_bytes, 0);
}
END_TEST

static uint64_t sum_of_parts(cumulus_memory memory) {
    return memory.gpu_field_bytes + memory.gpu_light_bytes + memory.gpu_noise_bytes +
           memory.gpu_pass_bytes;
}

START_TEST(the_figures_follow_volumes_and_passes) {
    enum { SIDE = 96, WIDTH = 64, HEIGHT = 48 };
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    const cumulus_memory empty = world_memory();
    ck_assert(empty.volume_count == 0 && empty.gpu_noise_bytes > 0 && empty.gpu_pass_bytes == 0);

    add_daylight();
    cumulus_volume *volume =
        add_grid(grid_ball(4.0 * SIDE / 2, 4), plain_medium(0.1, matrix_identity()));
    view *camera = view_create(WIDTH, HEIGHT, CUMULUS_QUALITY_MEDIUM);
    view_render(camera, 1);
    const cumulus_memory full = world_memory();
    ck_assert_uint_eq(full.volume_count, 1);
    ck_assert_uint_ge(full.gpu_field_bytes, (uint64_t)SIDE * SIDE * SIDE);
    ck_assert_uint_gt(full.gpu_light_bytes, 0);
    ck_assert_uint_ge(full.gpu_pass_bytes, (uint64_t)WIDTH * HEIGHT);
    ck_assert_uint_le(sum_of_parts(full), full.gpu_bytes);

    cleanup_now(volume);
    view_render(camera, SETTLING_FRAMES);
    cleanup_now(camera->pass);
    const cumulus_memory emptied = world_memory();
    ck_assert(emptied.volume_count == 0 && emptied.gpu_pass_bytes == 0);
    ck_assert_uint_lt(emptied.gpu_field_bytes, full.gpu_field_bytes / 2);
}
END_TEST

/* A cell takes 2.5 bytes, and a volume has a margin of 2 cells. */
START_TEST(a_large_volume_after_many_small_ones_wastes_little) {
    const cumulus_grid small = grid_empty(12, 12, 12, 8);
    for (int i = 0; i < 100; ++i) {
        add_grid(small, plain_medium(0.1, matrix_identity()));
    }
    add_grid(grid_empty(76, 60, 76, 8), plain_medium(0.1, matrix_identity()));
    const double needed = 2.5 * (100 * 16 * 16 * 16 + 80 * 64 * 80);
    ck_assert_double_lt((double)world_memory().gpu_field_bytes, 3.0 * needed);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "memory");
    tcase_add_test(group, one_hook_without_the_other_is_refused);
    tcase_add_test(group, each_allocation_of_a_new_context_may_fail);
    tcase_add_test(group, each_later_allocation_may_fail_and_none_leaks);
    tcase_add_test(group, a_context_can_be_destroyed_after_its_gl_context);
    tcase_add_test(group, the_figures_follow_volumes_and_passes);
    tcase_add_test(group, a_large_volume_after_many_small_ones_wastes_little);
}
