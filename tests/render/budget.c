/* The time budget: its governor against a made-up GPU, and a pass at the two extremes. */
#include "suite.h"

#include "render/governor.h"
#include "support/scenes.h"
#include "support/view.h"

#include <math.h>

enum { LATENESS = 3, FINEST = 2 };

/* Its march has a part that fewer rays do not shorten, and follows another power of the step than
 * the governor's. Frames vary by a tenth, and their times arrive late. */
typedef struct machine {
    cml_governor governor;
    uint32_t frame;
    uint32_t seed;
    cml_frame_times spent[LATENESS];
} machine;

typedef struct record {
    double mean_time;
    int block_changes;
    double greatest_step_change; /* between frames with the same block */
} record;

static record run(machine *gpu, double load, double budget, int frames) {
    record found = {0};
    for (int i = 0; i < frames; ++i) {
        const cml_effort before = gpu->governor.now;
        cml_frame_times *slot = &gpu->spent[++gpu->frame % LATENESS];
        cml_governor_choose(&gpu->governor, gpu->frame, budget, FINEST, *slot);
        const cml_effort now = gpu->governor.now;
        gpu->seed = gpu->seed * 1664525U + 1013904223U;
        const double luck = 0.9 + 0.2 * gpu->seed / UINT32_MAX;
        const double rays = 0.1 + 3.6 / (now.block_side * now.block_side);
        *slot = (cml_frame_times){gpu->frame, luck * load * rays * pow(now.step_factor, -0.8), 0.3};
        found.mean_time += (slot->march + slot->rest) / frames;
        if (now.block_side == before.block_side) {
            const double change = fabs(now.step_factor / before.step_factor - 1.0);
            found.greatest_step_change = fmax(found.greatest_step_change, change);
        } else {
            found.block_changes++;
        }
    }
    return found;
}

START_TEST(any_budget_within_reach_is_held_with_no_pumping) {
    for (int hundredths = 55; hundredths < 130; ++hundredths) {
        const double budget = 0.01 * hundredths;
        machine gpu = {.seed = (uint32_t)hundredths};
        run(&gpu, 1.0, budget, 400);
        const record settled = run(&gpu, 1.0, budget, 2000);
        ck_assert_double_le(settled.mean_time, budget);
        ck_assert_double_gt(settled.mean_time, 0.75 * budget);
        ck_assert_msg(settled.block_changes == 0, "at %g, the block changed %d times", budget,
                      settled.block_changes);
        ck_assert_double_lt(settled.greatest_step_change, 0.035);
    }
}
END_TEST

START_TEST(a_heavy_scene_is_met_within_a_second_and_a_light_one_gets_its_quality_back) {
    machine gpu = {0};
    run(&gpu, 0.5, 1.0, 100);
    ck_assert(gpu.governor.now.block_side == FINEST && gpu.governor.now.step_factor == 1.0F);
    run(&gpu, 2.5, 1.0, 60);
    ck_assert_double_le(run(&gpu, 2.5, 1.0, 60).mean_time, 1.0);
    run(&gpu, 0.5, 1.0, 500);
    ck_assert(gpu.governor.now.block_side == FINEST && gpu.governor.now.step_factor == 1.0F);
}
END_TEST

START_TEST(one_hitch_costs_no_rays) {
    machine gpu = {0};
    run(&gpu, 0.6, 1.0, 100);
    run(&gpu, 5000.0, 1.0, 1);
    ck_assert_int_eq(run(&gpu, 0.6, 1.0, 200).block_changes, 0);
}
END_TEST

static void set_budget(view *camera, float seconds) {
    cumulus_pass_desc desc = view_pass_desc(camera);
    desc.time_budget = seconds;
    assert_ok(cumulus_pass_set(camera->pass, &desc));
}

/* No GPU draws a frame in a nanosecond. */
START_TEST(an_impossible_budget_ends_at_the_least_effort_and_keeps_the_picture) {
    add_lit_lumps();
    view *camera = view_create(64, 48, CUMULUS_QUALITY_MEDIUM);
    view_set_measure(camera, CUMULUS_MEASURE_WORK);
    const picture full = view_settle(camera);
    ck_assert(view_stats(camera).ray_spacing == 2 && view_stats(camera).step_factor == 1.0F);
    set_budget(camera, 1e-9F);
    picture before = full;
    for (int i = 0; i < 40; ++i) {
        const picture now = view_render(camera, 1);
        assert_alike(now, before, 0.03);
        before = now;
    }
    const cumulus_pass_stats least = view_stats(camera);
    ck_assert(least.ray_spacing == 4 && least.step_factor == 2.0F);
    ck_assert_uint_le(least.rays, 64 * 48 / 16);
    assert_alike(before, full, 0.1);

    set_budget(camera, 0.0F);
    view_render(camera, 1);
    ck_assert_uint_eq(view_stats(camera).ray_spacing, 2);
}
END_TEST

void add_budget_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "budget");
    tcase_add_test(group, any_budget_within_reach_is_held_with_no_pumping);
    tcase_add_test(group,
                   a_heavy_scene_is_met_within_a_second_and_a_light_one_gets_its_quality_back);
    tcase_add_test(group, one_hitch_costs_no_rays);
    tcase_add_test(group, an_impossible_budget_ends_at_the_least_effort_and_keeps_the_picture);
}
