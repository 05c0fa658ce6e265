/* Contexts and handles that come and go. No picture is judged, so no kernel is run. */
#include "suite.h"

#include "driver.h"
#include "leak_tracker.h"
#include "tour.h"

enum { FULL_CYCLES = 1000, BRIEF_HANDLE_CYCLES = 8 };

static void take_steps(tour *trip, int first, int end) {
    for (int i = first; i < end; ++i) {
        assert_ok(TOUR_STEPS[i].take(trip));
        if (trip->reference != NULL) {
            assert_ok(tour_draw_reference(trip));
        }
    }
}

/* The first contexts are destroyed after each step of the tour in turn, and the rest after their
 * first frame. */
START_TEST(many_contexts_leave_nothing_behind) {
    tour *trip = tour_create(driver_desc());
    driver.skips_kernels = true;
    const int cycles = runner_repetitions(TOUR_STEP_COUNT, FULL_CYCLES);
    for (int cycle = 0; cycle < cycles; ++cycle) {
        take_steps(trip, 0, cycle < TOUR_STEP_COUNT ? cycle + 1 : 2);
        ck_assert_int_gt(tracker_count(), 0);
        tour_end(trip);
        tracker_assert_empty();
    }
}
END_TEST

static cumulus_memory memory_of(const tour *trip) {
    cumulus_memory memory;
    cumulus_memory_init(&memory, sizeof memory);
    assert_ok(cumulus_context_get_memory(trip->context, &memory));
    return memory;
}

START_TEST(a_context_does_not_grow_as_every_handle_comes_and_goes_many_times) {
    tour *trip = tour_create(driver_desc());
    driver.skips_kernels = true;
    take_steps(trip, 0, 1);
    int held = 0;
    cumulus_memory first = {0};
    const int cycles = runner_repetitions(BRIEF_HANDLE_CYCLES, FULL_CYCLES);
    for (int cycle = 0; cycle < cycles; ++cycle) {
        take_steps(trip, 1, TOUR_STEP_COUNT);
        tour_destroy_handles(trip);
        const cumulus_memory now = memory_of(trip);
        first = cycle == 0 ? now : first;
        held = cycle == 0 ? tracker_count() : held;
        ck_assert_int_eq(tracker_count(), held);
        ck_assert_uint_eq(now.cpu_bytes, first.cpu_bytes);
        ck_assert_uint_eq(now.gpu_bytes, first.gpu_bytes);
    }
    tour_end(trip);
    tracker_assert_empty();
}
END_TEST

void add_cycle_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "cycles");
    tcase_add_test(group, many_contexts_leave_nothing_behind);
    group = runner_add_group(suite, "handles");
    tcase_add_test(group, a_context_does_not_grow_as_every_handle_comes_and_goes_many_times);
}
