/* Several cameras under one weather. */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/tally.h"
#include "support/weather.h"

static const double FRAME = 1.0 / 60.0;

static cumulus_layer heaps(void) {
    return blown(still_layer(CUMULUS_CLOUD_CUMULUS, 0.45), (vector){10, 0, 3});
}

static view *view_at(double east) {
    return view_from_above(20, vector_add(above(heaps()), (vector){east, 0, 0}), 6000);
}

static picture alone(view *camera, double time) {
    cumulus_weather *weather = add_layer(heaps());
    const picture image = view_at_time(camera, time);
    cleanup_now(weather);
    return image;
}

/* Four are far enough apart to need cascades of their own, which is as many as can have them. */
START_TEST(views_that_are_far_apart_each_get_their_detail) {
    enum { FRAMES = 3 };
    const double end = 50 + FRAMES * FRAME;
    add_daylight();
    solve_light_in_a_full_run();
    view *views[] = {view_at(0), view_at(0), view_at(5000), view_at(40e3), view_at(-3000e3)};
    picture wanted[COUNT(views)];
    for (int index = 0; index < COUNT(views); ++index) {
        wanted[index] = alone(views[index], end);
    }

    add_layer(heaps());
    for (int frame = 1; frame < FRAMES; ++frame) {
        for (int index = 0; index < COUNT(views); ++index) {
            view_at_time(views[index], 50 + frame * FRAME);
        }
    }
    for (int index = 0; index < COUNT(views); ++index) {
        assert_alike(view_at_time(views[index], end), wanted[index], UNSEEN);
    }
}
END_TEST

START_TEST(views_beyond_the_limit_take_no_memory_and_still_see_the_clouds) {
    scale_solved_light(0.0f);
    view *last = view_at(500e3);
    const picture wanted = picture_blocks(alone(last, 0), 2);
    add_layer(heaps());
    for (int index = 0; index < 4; ++index) {
        view_at_time(view_at(100e3 * index), 0);
    }
    const uint64_t bytes = world_memory().gpu_field_bytes;
    const picture seen = picture_blocks(view_at_time(last, 0), 2);
    ck_assert_uint_eq(world_memory().gpu_field_bytes, bytes);
    ck_assert_double_gt(correlation(seen, wanted, TRANSMITTANCE, 0, 0), 0.75);
}
END_TEST

START_TEST(the_memory_of_a_view_that_is_destroyed_or_stops_comes_back) {
    scale_solved_light(0.0f);
    view *first = view_from_above(1, above(heaps()), 1);
    view *second = view_at(40e3);
    const picture wanted = alone(second, 0);

    add_layer(heaps());
    view_at_time(first, 0);
    const uint64_t bytes = world_memory().gpu_field_bytes;
    view_at_time(second, 0);
    ck_assert_uint_gt(world_memory().gpu_field_bytes, bytes + bytes / 2);
    if (_i) {
        cleanup_now(first->pass);
    }
    assert_channel_alike(view_render(second, _i ? 3 : SETTLING_FRAMES), wanted, TRANSMITTANCE,
                         UNSEEN);
    ck_assert_uint_le(world_memory().gpu_field_bytes, bytes + bytes / 2);
}
END_TEST

enum { MOST_PASSES = 80 };
static const int PASS_COUNTS[] = {18, MOST_PASSES};

/* The other cameras are far apart, and too high to reach the finest cascades. */
START_TEST(however_many_passes_there_are_still_weather_is_not_built_again) {
    tally_open_world();
    scale_solved_light(0.0f);
    add_layer(heaps());
    view *first = view_at(0);
    picture wanted = view_at_time(first, 0);
    tally_take();
    view_at_time(first, 0);
    const int of_one_pass = tally_take().dispatches;

    const int count = PASS_COUNTS[_i];
    view *views[MOST_PASSES] = {first};
    for (int index = 1; index < count; ++index) {
        views[index] = view_from_above(2, (vector){40e3 * index, 8e3, 0}, 6000);
    }
    /* In the first frame, three of them get cascades. */
    for (int frame = 0; frame < 4; ++frame) {
        for (int index = 1; index < count; ++index) {
            view_at_time(views[index], 0);
        }
        const picture image = view_at_time(first, 0);
        ck_assert(frame == 0 || picture_equals(image, wanted));
        wanted = image;
        const int dispatches = tally_take().dispatches;
        ck_assert(frame == 0 || dispatches <= count * of_one_pass);
    }
}
END_TEST

void add_pass_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "passes");
    tcase_add_loop_test(group, however_many_passes_there_are_still_weather_is_not_built_again, 0,
                        COUNT(PASS_COUNTS));
    tcase_add_test(group, views_that_are_far_apart_each_get_their_detail);
    tcase_add_test(group, views_beyond_the_limit_take_no_memory_and_still_see_the_clouds);
    tcase_add_loop_test(group, the_memory_of_a_view_that_is_destroyed_or_stops_comes_back, 0, 2);
}
