/* Grown clouds, as a host sees them. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/meshes.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/tally.h"

#include <math.h>

/* With the middle of its box at the origin. */
static cumulus_volume *add_automaton(cumulus_automaton automaton) {
    set_green_ambient(1, 1);
    cumulus_volume *volume = world_add_volume(NULL);
    place_volume(volume, matrix_translation((vector){0, -0.5 * automaton.size[1], 0}));
    assert_ok(cumulus_volume_set_automaton(volume, &automaton));
    return volume;
}

/* Parallel rays over exactly the box's side, one pixel for two cells. */
static view *side_view(cumulus_automaton automaton) {
    view *camera = view_create((int)automaton.size[0] / 16, (int)automaton.size[1] / 16,
                               CUMULUS_QUALITY_REFERENCE);
    view_set_orthographic(camera, automaton.size[1]);
    return camera;
}

static picture picture_at_time(view *camera, double time) {
    camera->frame.time = time;
    return view_render(camera, 1);
}

START_TEST(the_seed_and_the_time_decide_the_cloud_whatever_frames_came_before) {
    static const double TIMES[] = {-5, 20, 20.01, 63.9, 64.3, 5e6, 200, 150.3, 100, 149, 149.7};
    add_daylight();
    view *camera = side_view(small_automaton(3));
    cumulus_volume *volume = add_automaton(small_automaton(3));
    const picture wanted = picture_at_time(camera, 150.2);
    for (int i = 0; i < COUNT(TIMES); ++i) {
        picture_at_time(camera, TIMES[i]);
    }
    assert_alike(picture_at_time(camera, 150.2), wanted, 0.0);
    const cumulus_automaton other = small_automaton(4);
    assert_ok(cumulus_volume_set_automaton(volume, &other));
    ck_assert_double_gt(picture_error(picture_at_time(camera, 150.2), wanted, TRANSMITTANCE), 0.1);
}
END_TEST

START_TEST(one_generation_grows_from_nothing_and_evaporates) {
    scale_solved_light(0.0f);
    cumulus_automaton automaton = small_automaton(1);
    automaton.repeats = 0;
    automaton.start_time = 1000;
    add_automaton(automaton);
    view *camera = side_view(automaton);
    double opacities[7];
    const double ages[] = {-50, 1, 24, 68, 96, 127.9, 200};
    for (int i = 0; i < COUNT(ages); ++i) {
        opacities[i] = picture_opacity(picture_at_time(camera, 1000 + ages[i]));
    }
    ck_assert_double_eq(opacities[0] + opacities[1] + opacities[5] + opacities[6], 0.0);
    ck_assert_double_gt(opacities[3], 0.15);
    ck_assert_double_lt(fmax(opacities[2], opacities[4]), 0.8 * opacities[3]);
}
END_TEST

START_TEST(without_vapour_or_transitions_no_cloud_forms) {
    scale_solved_light(0.0f);
    cumulus_automaton automaton = small_automaton(1);
    if (_i) {
        automaton.transition = 0.0f;
    } else {
        automaton.initial_vapour = automaton.vapour = 0.0f;
    }
    add_automaton(automaton);
    ck_assert_double_eq(picture_opacity(picture_at_time(side_view(automaton), 70)), 0.0);
}
END_TEST

/* The least change of time that shows, 1/32 of a step: within a step, into the next, and into the
 * next generation. A pop would be as large as a whole step's change. */
START_TEST(the_cloud_never_pops) {
    scale_solved_light(0.0f);
    static const double TIMES[] = {54.5, 55, 128};
    add_automaton(small_automaton(2));
    view *camera = side_view(small_automaton(2));
    for (int i = 0; i < COUNT(TIMES); ++i) {
        const picture step_before = picture_at_time(camera, TIMES[i] - 1.0);
        const picture just_before = picture_at_time(camera, TIMES[i] - 1.0 / 32);
        const picture now = picture_at_time(camera, TIMES[i]);
        const double change = picture_error(just_before, now, TRANSMITTANCE);
        ck_assert_double_gt(picture_opacity(step_before), 0.04);
        ck_assert_double_gt(change, 0.0);
        ck_assert_double_lt(change, 0.1 * picture_error(step_before, now, TRANSMITTANCE));
    }
}
END_TEST

static bool is_opaque(picture image, int x, int y) {
    return picture_at(image, x, y)[TRANSMITTANCE] < 0.5f;
}

START_TEST(the_base_is_flat_and_the_top_is_heaped_within_the_box) {
    cumulus_automaton automaton = small_automaton(1);
    automaton.size[0] = automaton.size[2] = 768;
    automaton.size[1] = 512;
    add_automaton(automaton);
    const picture side = picture_at_time(side_view(automaton), 66);
    int columns = 0;
    int level_columns = 0;
    int summit = 0;
    double mean_top = 0.0;
    for (int x = 0; x < side.width; ++x) {
        int bottom = side.height;
        int top = -1;
        for (int y = 0; y < side.height; ++y) {
            bottom = is_opaque(side, x, y) && y < bottom ? y : bottom;
            top = is_opaque(side, x, y) ? y : top;
        }
        columns += top >= 0;
        /* The base is 8 cells up. */
        level_columns += bottom >= 2 && bottom <= 5;
        summit = top > summit ? top : summit;
        mean_top += top >= 0 ? top : 0;
    }
    ck_assert_int_ge(columns, side.width / 2);
    ck_assert_int_lt(columns, side.width);
    ck_assert_double_ge(level_columns, 0.75 * columns);
    ck_assert(summit > side.height / 2 && summit < side.height - 1);
    ck_assert_double_lt(mean_top / columns, 0.85 * summit);
}
END_TEST

START_TEST(rays_that_skip_see_the_cloud_as_it_grows) {
    scale_solved_light(0.0f);
    add_automaton(small_automaton(5));
    view *camera = view_create(32, 24, CUMULUS_QUALITY_HIGH);
    picture_at_time(camera, 10);
    camera->frame.camera_cut = 1;
    const picture skipped = picture_at_time(camera, 60);
    assert_channel_alike(skipped, view_reference(camera), TRANSMITTANCE, 0.15);
}
END_TEST

static tally cost_of_frame(view *camera, double time) {
    tally_take();
    picture_at_time(camera, time);
    const tally cost = tally_take();
    ck_assert_int_eq(cost.allocations + cost.waits, 0);
    return cost;
}

/* The cameras face away, so that nothing but the automaton has work to do. */
START_TEST(frames_allocate_nothing_and_any_jump_costs_at_most_one_life) {
    tally_open_world();
    view *first = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    view *second = view_create(4, 4, CUMULUS_QUALITY_MEDIUM);
    view_look(first, (vector){0, 0, 600}, (vector){0, 0, 700});
    second->frame = first->frame;
    view_render(first, 1);
    view_render(second, 1);
    const cumulus_memory before = world_memory();
    cumulus_volume *volume = add_automaton(small_automaton(1));
    picture_at_time(first, 30);

    const int one_step = cost_of_frame(first, 31).dispatches;
    ck_assert_int_gt(one_step, 0);
    ck_assert_int_eq(cost_of_frame(second, 31).dispatches, 0);
    ck_assert_int_eq(cost_of_frame(first, 31.01).dispatches, 0);
    /* Each of the two generations takes two more dispatches, for its envelope. */
    ck_assert_int_le(cost_of_frame(first, 1e12 - 1).dispatches, one_step + 127 + 4);
    ck_assert_int_le(cost_of_frame(first, 127).dispatches, one_step + 127 + 4);

    cleanup_now(volume);
    view_render(first, 1);
    ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
    ck_assert_uint_eq(world_memory().cpu_bytes, before.cpu_bytes);
}
END_TEST

/* Eight frames to each 1/32 of a step, across the birth of a generation. */
START_TEST(playing_spreads_each_rebuild_over_its_frames_and_gives_the_same_cloud) {
    enum { FRAMES = 21 };
    tally_open_world();
    scale_solved_light(0.0f);
    add_automaton(small_automaton(1));
    view *away = view_create(4, 4, CUMULUS_QUALITY_REFERENCE);
    view_look(away, (vector){0, 0, 600}, (vector){0, 0, 700});
    view *camera = side_view(small_automaton(1));
    const double start = 64 - 1.0 / 32;
    const double end = start + FRAMES / 256.0;
    const picture wanted = picture_at_time(camera, end);
    picture_at_time(away, start - 1.0 / 32);
    const int whole = cost_of_frame(away, start).dispatches;
    for (int frame = 1; frame <= FRAMES; ++frame) {
        ck_assert_int_le(cost_of_frame(away, start + frame / 256.0).dispatches, whole / 2);
    }
    assert_channel_alike(picture_at_time(camera, end), wanted, TRANSMITTANCE, 0.0);
}
END_TEST

START_TEST(other_content_stops_the_automaton_and_a_refused_call_does_not) {
    scale_solved_light(0.0f);
    cumulus_automaton automaton = small_automaton(1);
    cumulus_volume *volume = add_automaton(automaton);
    view *camera = side_view(automaton);
    const picture grown = picture_at_time(camera, 60);
    picture_at_time(camera, 0);
    automaton.size[0] = 2046 * automaton.cell_size;
    assert_refused(cumulus_volume_set_automaton(volume, &automaton), CUMULUS_ERROR_LIMIT,
                   "2044 a side");
    assert_channel_alike(picture_at_time(camera, 60), grown, TRANSMITTANCE, 0.0);

    const cumulus_grid grid = grid_ball(80, 16);
    assert_ok(cumulus_volume_set_grid(volume, &grid));
    const picture ball = picture_at_time(camera, 60);
    assert_channel_alike(picture_at_time(camera, 0), ball, TRANSMITTANCE, 0.0);
    ck_assert_int_eq(cumulus_volume_set_automaton(NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
}
END_TEST

void add_automaton_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "automaton");
    tcase_add_test(group, the_seed_and_the_time_decide_the_cloud_whatever_frames_came_before);
    tcase_add_test(group, one_generation_grows_from_nothing_and_evaporates);
    tcase_add_loop_test(group, without_vapour_or_transitions_no_cloud_forms, 0, 2);
    tcase_add_test(group, the_cloud_never_pops);
    tcase_add_test(group, the_base_is_flat_and_the_top_is_heaped_within_the_box);
    tcase_add_test(group, rays_that_skip_see_the_cloud_as_it_grows);
    tcase_add_test(group, frames_allocate_nothing_and_any_jump_costs_at_most_one_life);
    tcase_add_test(group, playing_spreads_each_rebuild_over_its_frames_and_gives_the_same_cloud);
    tcase_add_test(group, other_content_stops_the_automaton_and_a_refused_call_does_not);
}
