/* The scheduler under made-up loads. */
#include "suite.h"

#include "render/governor.h"
#include "schedule/scheduler.h"
#include "support/random.h"

#include <math.h>

static const double BUDGET = 100;
enum { FRAMES = 2000 };

/* A queue with a step cost has an endless supply of such steps. */
typedef struct load {
    double step_costs[CML_QUEUE_COUNT];
    double least_shares[CML_QUEUE_COUNT];
    double forced; /* in each frame */
    int extra_passes;
} load;

/* Costs in a frame. */
typedef struct outcome {
    double means[CML_QUEUE_COUNT];
    double mean;
    double greatest;
} outcome;

static outcome run(cml_scheduler *scheduler, const load *given, int frames) {
    outcome found = {0};
    for (int frame = 0; frame < frames; ++frame) {
        cml_scheduler_begin_frame(scheduler, scheduler->frame + 1, BUDGET);
        cml_scheduler_charge(scheduler, given->forced);
        double spent = 0.0;
        for (int turn = 0; turn < (1 + given->extra_passes) * CML_QUEUE_COUNT; ++turn) {
            const cml_queue queue = turn % CML_QUEUE_COUNT;
            const double cost = given->step_costs[queue];
            const bool is_open = cml_scheduler_open(scheduler, queue, given->least_shares[queue]);
            while (is_open && cost > 0.0 && cml_scheduler_admit(scheduler, queue, cost)) {
                found.means[queue] += cost / frames;
                spent += cost;
            }
        }
        found.mean += spent / frames;
        found.greatest = fmax(found.greatest, spent);
    }
    return found;
}

static outcome run_afresh(load given) {
    return run(&(cml_scheduler){0}, &given, FRAMES);
}

/* Steps are from a tenth of the budget to ten times it. */
START_TEST(any_mix_of_steps_spends_the_budget_and_starves_no_queue) {
    uint64_t seed = (uint64_t)_i;
    load given = {.extra_passes = random_below(&seed, 20)};
    for (int queue = 0; queue < CML_QUEUE_SKY_TABLES; ++queue) {
        given.step_costs[queue] = BUDGET * pow(10, random_between(&seed, -1, 1));
    }
    const outcome found = run_afresh(given);
    ck_assert_double_eq_tol(found.mean, BUDGET, 0.02 * BUDGET);
    for (int queue = 0; queue < CML_QUEUE_SKY_TABLES; ++queue) {
        ck_assert_double_gt(found.means[queue], 0.1 * BUDGET);
    }
}
END_TEST

START_TEST(a_queue_on_its_own_gets_the_whole_budget) {
    load given = {0};
    given.step_costs[_i] = 30;
    ck_assert_double_eq_tol(run_afresh(given).mean, BUDGET, 0.01 * BUDGET);
}
END_TEST

START_TEST(queues_that_wake_after_a_long_rest_do_not_double_a_frame) {
    cml_scheduler scheduler = {0};
    run(&scheduler, &(load){0}, FRAMES);
    const outcome found = run(&scheduler, &(load){.step_costs = {60, 10, 45, 25, 70}}, FRAMES);
    ck_assert_double_lt(found.greatest, 2 * BUDGET);
}
END_TEST

START_TEST(forced_work_takes_the_place_of_up_to_half_of_the_deferred) {
    for (int forced = 0; forced < 10 * BUDGET; forced += 20) {
        const load given = {.step_costs = {[CML_QUEUE_SHADOWS] = 30}, .forced = forced};
        ck_assert_double_eq_tol(run_afresh(given).mean, fmax(BUDGET - forced, BUDGET / 2), 1);
    }
}
END_TEST

START_TEST(deferred_work_keeps_out_of_a_frame_with_a_burst_of_forced_work) {
    cml_scheduler scheduler = {0};
    load given = {.step_costs = {[CML_QUEUE_SHADOWS] = 30}};
    run(&scheduler, &given, 10);
    given.forced = 5 * BUDGET;
    ck_assert_double_eq(run(&scheduler, &given, 1).mean, 0);
}
END_TEST

START_TEST(a_queue_that_falls_behind_gets_its_least_share_at_a_cost_that_grows_smoothly) {
    enum { STEP = 10 };
    load given = {.step_costs = {[CML_QUEUE_WEATHER] = 40, [CML_QUEUE_SHADOWS] = 30}};
    const outcome usual = run_afresh(given);
    double before = usual.mean;
    for (int least = STEP; least < 5 * BUDGET; least += STEP) {
        given.least_shares[CML_QUEUE_WEATHER] = least;
        const outcome found = run_afresh(given);
        ck_assert_double_gt(found.means[CML_QUEUE_WEATHER], 0.99 * least);
        ck_assert_double_gt(found.means[CML_QUEUE_SHADOWS], 0.99 * usual.means[CML_QUEUE_SHADOWS]);
        ck_assert_double_lt(found.mean, before + 3 * STEP);
        before = found.mean;
    }
}
END_TEST

START_TEST(a_batch_has_the_most_urgent_job_and_the_urgent_ones_that_fit_beside_it) {
    cml_job jobs[] = {{.cost = 1, .priority = 0},  {.cost = 1, .priority = 1},
                      {.cost = 9, .priority = 9},  {.cost = 3, .priority = 8},
                      {.cost = 5, .priority = 10}, {.cost = 3, .priority = 7}};
    ck_assert_int_eq(cml_jobs_pick(jobs, COUNT(jobs), 10), 4);
    for (int i = 0; i < COUNT(jobs); ++i) {
        ck_assert_int_eq(jobs[i].is_picked, i == 3 || i == 4);
    }
    ck_assert_int_eq(cml_jobs_pick(jobs, COUNT(jobs), 0), 4);
    ck_assert(jobs[4].is_picked && !jobs[3].is_picked);
    ck_assert_int_eq(cml_jobs_pick(jobs, 1, 10), -1);
}
END_TEST

/* The GPU's march always takes 1 s. */
static double scale_under(double time_budget) {
    cml_governor governor = {0};
    for (uint32_t frame = 1; frame < 200; ++frame) {
        cml_governor_choose(&governor, frame, time_budget, 2, (cml_frame_times){frame - 1, 1, 0});
    }
    return governor.budget_scale;
}

START_TEST(only_a_time_budget_that_is_missed_scales_the_budget) {
    ck_assert_double_eq_tol(scale_under(0), 1, 1e-12);
    ck_assert_double_eq_tol(scale_under(2), 1, 1e-12);
    ck_assert_double_eq(scale_under(0.01), 0.25);
}
END_TEST

void add_scheduler_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "scheduler");
    tcase_add_loop_test(group, any_mix_of_steps_spends_the_budget_and_starves_no_queue, 0, 40);
    tcase_add_loop_test(group, a_queue_on_its_own_gets_the_whole_budget, 0, CML_QUEUE_COUNT);
    tcase_add_test(group, queues_that_wake_after_a_long_rest_do_not_double_a_frame);
    tcase_add_test(group, forced_work_takes_the_place_of_up_to_half_of_the_deferred);
    tcase_add_test(group, deferred_work_keeps_out_of_a_frame_with_a_burst_of_forced_work);
    tcase_add_test(group,
                   a_queue_that_falls_behind_gets_its_least_share_at_a_cost_that_grows_smoothly);
    tcase_add_test(group, a_batch_has_the_most_urgent_job_and_the_urgent_ones_that_fit_beside_it);
    tcase_add_test(group, only_a_time_budget_that_is_missed_scales_the_budget);
}
