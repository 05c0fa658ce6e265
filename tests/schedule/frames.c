/* Where frames begin, and which pass is the primary one. */
#include "suite.h"

#include "schedule/frames.h"

enum { MOST_PASSES = 200, FRAMES = 3 * CML_PRIMARY_TIMEOUT_FRAMES };

START_TEST(any_number_of_passes_make_one_frame_and_keep_their_primary) {
    for (int count = 1; count <= MOST_PASSES; ++count) {
        cml_frame_clock clock = {0};
        cml_pass_clock passes[MOST_PASSES] = {{0}};
        bool is_right = true;
        for (int frame = 0; frame < FRAMES; ++frame) {
            /* Each frame draws them in another order. */
            for (int i = 0; i < count; ++i) {
                const bool begins =
                    cml_frame_clock_enter(&clock, &passes[(i + frame) % count], true);
                is_right = is_right && begins == (i == 0) && clock.primary == &passes[0];
            }
        }
        ck_assert_msg(is_right, "with %d passes", count);
        ck_assert_uint_eq(clock.frame, FRAMES);
    }
}
END_TEST

START_TEST(a_pass_that_draws_now_and_then_adds_no_frames) {
    cml_frame_clock clock = {0};
    cml_pass_clock view = {0};
    cml_pass_clock mirror = {0};
    for (int frame = 0; frame < FRAMES; ++frame) {
        cml_frame_clock_enter(&clock, &view, true);
        if (frame % 3 == 0) {
            cml_frame_clock_enter(&clock, &mirror, true);
        }
    }
    ck_assert_uint_eq(clock.frame, FRAMES);
    ck_assert_ptr_eq(clock.primary, &view);
}
END_TEST

START_TEST(passes_that_last_one_frame_each_have_frames_and_take_over_from_an_idle_one) {
    cml_frame_clock clock = {0};
    cml_pass_clock idle = {0};
    cml_frame_clock_enter(&clock, &idle, true);
    for (int frame = 0; frame < FRAMES; ++frame) {
        cml_pass_clock pass = {0};
        ck_assert_int_eq(cml_frame_clock_enter(&clock, &pass, true), frame > 0);
        ck_assert_ptr_eq(clock.primary, frame <= CML_PRIMARY_TIMEOUT_FRAMES ? &idle : &pass);
        cml_frame_clock_remove(&clock, &pass);
    }
}
END_TEST

START_TEST(a_view_takes_over_from_a_map_at_once_and_from_a_view_after_the_timeout) {
    cml_frame_clock clock = {0};
    cml_pass_clock map = {0};
    cml_pass_clock views[2] = {{0}};
    cml_frame_clock_enter(&clock, &map, false);
    ck_assert_ptr_eq(clock.primary, &map);
    cml_frame_clock_enter(&clock, &views[0], true);
    for (int frame = 0; frame <= CML_PRIMARY_TIMEOUT_FRAMES; ++frame) {
        ck_assert_ptr_eq(clock.primary, &views[0]);
        cml_frame_clock_enter(&clock, &views[1], true);
    }
    cml_frame_clock_enter(&clock, &views[1], true);
    cml_frame_clock_enter(&clock, &views[0], true);
    ck_assert_ptr_eq(clock.primary, &views[1]);
}
END_TEST

START_TEST(once_the_host_begins_frames_nothing_else_does) {
    cml_frame_clock clock = {0};
    cml_pass_clock first = {0};
    cml_pass_clock repeated = {0};
    for (int frame = 0; frame < FRAMES; ++frame) {
        cml_frame_clock_begin(&clock);
        cml_frame_clock_begin(&clock);
        ck_assert(cml_frame_clock_enter(&clock, &first, true));
        for (int i = 0; i < 2 * CML_PRIMARY_TIMEOUT_FRAMES; ++i) {
            ck_assert(!cml_frame_clock_enter(&clock, &repeated, true));
        }
        ck_assert_ptr_eq(clock.primary, &first);
    }
    ck_assert_uint_eq(clock.frame, FRAMES);
}
END_TEST

/* As a host does that renews one of its many probes in each frame. */
START_TEST(passes_that_take_turns_over_many_frames_keep_their_primary) {
    cml_frame_clock clock = {0};
    cml_pass_clock passes[MOST_PASSES] = {{0}};
    for (int frame = 0; frame < FRAMES * MOST_PASSES; ++frame) {
        cml_frame_clock_begin(&clock);
        cml_frame_clock_enter(&clock, &passes[frame % MOST_PASSES], true);
        ck_assert_ptr_eq(clock.primary, &passes[0]);
    }
}
END_TEST

void add_frame_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "frames");
    tcase_add_test(group, any_number_of_passes_make_one_frame_and_keep_their_primary);
    tcase_add_test(group, a_pass_that_draws_now_and_then_adds_no_frames);
    tcase_add_test(group,
                   passes_that_last_one_frame_each_have_frames_and_take_over_from_an_idle_one);
    tcase_add_test(group, a_view_takes_over_from_a_map_at_once_and_from_a_view_after_the_timeout);
    tcase_add_test(group, once_the_host_begins_frames_nothing_else_does);
    tcase_add_test(group, passes_that_take_turns_over_many_frames_keep_their_primary);
}
