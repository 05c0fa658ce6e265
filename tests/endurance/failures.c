/* Each allocation, on the CPU and the GPU, fails in turn. */
#include "suite.h"

#include "driver.h"
#include "leak_tracker.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/picture.h"
#include "tour.h"

#include <stdio.h>
#include <string.h>

static picture reference_picture(tour *trip) {
    assert_ok(tour_draw_reference(trip));
    return picture_read(&trip->canvases[0]);
}

static void assert_same(picture got, picture wanted, const char *step, int successes) {
    ck_assert_msg(picture_is_finite_and_not_negative(got), "%s left a NaN", step);
    for (int channel = RED; channel <= BLUE; ++channel) {
        const double difference = picture_worst_difference(got, wanted, channel);
        ck_assert_msg(difference <= ROUNDING, "%s changed the picture by %g after %d allocations",
                      step, difference, successes);
    }
}

static void assert_clear_error(const tour *trip, const char *step, cumulus_result result) {
    const char *message = world_latest_message();
    ck_assert_msg(result == CUMULUS_ERROR_OUT_OF_MEMORY && strstr(message, "memory") != NULL,
                  "%s gave %d and \"%s\"", step, result, message);
    if (trip->context != NULL) {
        ck_assert_str_eq(cumulus_context_error(trip->context), message);
    } else {
        tracker_assert_empty();
    }
}

/* Takes a step until none of its allocations fails, and returns how many did. `before` is what the
 * reference pass must see after each failure, if it can draw yet. */
static int fail_in_turn(tour *trip, tour_step step, const picture *before) {
    int failures = 0;
    int most_held = 0;
    for (int successes = 0;; ++failures) {
        const long start = tracker_total_added();
        driver.successes_left = successes;
        const cumulus_result result = step.take(trip);
        const bool has_failed = driver.successes_left == NEVER;
        driver.successes_left = NEVER;
        const long end = tracker_total_added();
        host_assert_no_complaints();
        if (!has_failed) {
            ck_assert_msg(result == CUMULUS_OK, "%s: %s", step.name, world_latest_message());
            return failures;
        }
        /* A call may do without what would only have saved time or memory. */
        if (result != CUMULUS_OK) {
            assert_clear_error(trip, step.name, result);
        }
        if (result != CUMULUS_OK && before != NULL) {
            assert_same(reference_picture(trip), *before, step.name, successes);
        }
        /* A failed call may keep some allocations, such as compiled kernels. The next attempt
         * then makes fewer, so counting starts again. */
        const bool has_kept_more =
            result != CUMULUS_OK && tracker_holds_any(start, end) && tracker_count() > most_held;
        most_held = has_kept_more ? tracker_count() : most_held;
        successes = has_kept_more ? 0 : successes + 1;
    }
}

START_TEST(each_allocation_may_fail_with_a_clear_error_and_no_harm) {
    tour *trip = tour_create(driver_desc());
    picture *wanted = scratch(TOUR_STEP_COUNT, sizeof *wanted);
    for (int i = 0; i < TOUR_STEP_COUNT; ++i) {
        assert_ok(TOUR_STEPS[i].take(trip));
        wanted[i] = trip->reference != NULL ? reference_picture(trip) : (picture){0};
    }
    const long allocations = driver.allocations;
    tour_end(trip);

    int failures = fail_in_turn(trip, TOUR_STEPS[0], NULL);
    tour_end(trip);
    assert_ok(TOUR_STEPS[0].take(trip));
    for (int i = 1; i < TOUR_STEP_COUNT; ++i) {
        const char *name = TOUR_STEPS[i].name;
        failures +=
            fail_in_turn(trip, TOUR_STEPS[i], trip->reference != NULL ? &wanted[i - 1] : NULL);
        if (trip->reference != NULL) {
            failures += fail_in_turn(trip, (tour_step){name, tour_draw_reference}, NULL);
            assert_same(picture_read(&trip->canvases[0]), wanted[i], name, NEVER);
        }
    }
    tour_end(trip);
    tracker_assert_empty();
    printf("%d failures in a tour of %ld allocations\n", failures, allocations);
    ck_assert_int_ge(failures, allocations);
}
END_TEST

void add_failure_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "failures");
    tcase_add_test(group, each_allocation_may_fail_with_a_clear_error_and_no_harm);
}
