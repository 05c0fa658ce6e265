/* Several cameras under one weather, whose detail follows the first. */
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

START_TEST(a_second_pass_leaves_the_first_alone_and_sees_the_same_clouds) {
    enum { FRAMES = 4 };
    const double end = 50 + FRAMES * FRAME;
    add_daylight();
    view *views[] = {view_at(0), view_at(0), view_at(5000), view_at(-300e3)};
    const picture wanted = alone(views[0], end);
    const picture wanted_nearby = alone(views[2], end);

    add_layer(heaps());
    picture images[COUNT(views)];
    for (int frame = 1; frame <= FRAMES; ++frame) {
        for (int index = 0; index < COUNT(views); ++index) {
            images[index] = view_at_time(views[index], 50 + frame * FRAME);
        }
    }
    assert_alike(images[0], wanted, UNSEEN);
    assert_alike(images[1], wanted, UNSEEN);
    /* A pixel is one ray through opaque cloud or none, so the coarser copy is judged by blocks. */
    ck_assert_double_gt(correlation(picture_blocks(images[2], 2), picture_blocks(wanted_nearby, 2),
                                    TRANSMITTANCE, 0, 0),
                        0.75);
    ck_assert(picture_is_finite_and_not_negative(images[3]));
}
END_TEST

START_TEST(the_detail_goes_to_another_pass_when_the_first_is_destroyed_or_stops) {
    scale_solved_light(0.0f);
    const bool destroyed = _i;
    const int frames = destroyed ? 1 : SETTLING_FRAMES;
    view *first = view_at(0);
    view *second = view_at(40e3);
    const picture wanted = alone(second, frames * FRAME);

    add_layer(heaps());
    view_at_time(first, 0);
    ck_assert_double_gt(picture_error(view_at_time(second, 0), wanted, TRANSMITTANCE), 5 * UNSEEN);
    if (destroyed) {
        cleanup_now(first->pass);
    }
    for (int frame = 1; frame < frames; ++frame) {
        view_at_time(second, frame * FRAME);
    }
    assert_channel_alike(view_at_time(second, frames * FRAME), wanted, TRANSMITTANCE, UNSEEN);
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
    const picture wanted = view_at_time(first, 0);
    tally_take();
    view_at_time(first, 0);
    const int of_one_pass = tally_take().dispatches;

    const int count = PASS_COUNTS[_i];
    view *views[MOST_PASSES] = {first};
    for (int index = 1; index < count; ++index) {
        views[index] = view_from_above(2, (vector){40e3 * index, 8e3, 0}, 6000);
    }
    for (int frame = 0; frame < 3; ++frame) {
        for (int index = 1; index < count; ++index) {
            view_at_time(views[index], 0);
        }
        ck_assert(picture_equals(view_at_time(first, 0), wanted));
        ck_assert_int_le(tally_take().dispatches, (long)count * of_one_pass);
    }
}
END_TEST

void add_pass_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "passes");
    tcase_add_loop_test(group, however_many_passes_there_are_still_weather_is_not_built_again, 0,
                        COUNT(PASS_COUNTS));
    tcase_add_test(group, a_second_pass_leaves_the_first_alone_and_sees_the_same_clouds);
    tcase_add_loop_test(group, the_detail_goes_to_another_pass_when_the_first_is_destroyed_or_stops,
                        0, 2);
}
