/* How the work of a change of weather is spread over a game's frames. It is counted in dispatches.
 */
#include "suite.h"

#include "measures.h"
#include "support/cleanup.h"
#include "support/scenes.h"
#include "support/tally.h"
#include "support/weather.h"

static const double FRAME_S = 1.0 / 60.0;
enum { BRIEF_CHANGING_FRAMES = 60, FULL_CHANGING_FRAMES = 240, RESTING_FRAMES = 120 };

static view *players_view(void) {
    view *camera = view_create(12, 12, CUMULUS_QUALITY_MEDIUM);
    view_look(camera, (vector){0, 2, 0}, (vector){0, 1000, -1000});
    return camera;
}

static int dispatches_of_next_frame(view *camera) {
    tally_take();
    view_at_time(camera, camera->frame.time + FRAME_S);
    return tally_take().dispatches;
}

START_TEST(no_frame_of_a_change_of_type_does_half_of_what_a_sudden_change_does) {
    tally_open_world();
    add_daylight();
    const cumulus_layer heaps = still_layer(CUMULUS_CLOUD_CUMULUS, 0.4);
    const cumulus_layer rolls = still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.6);
    view *camera = players_view();
    cumulus_weather *weather = add_layer(heaps);
    view_settle(camera);
    assert_ok(cumulus_weather_set_layers(weather, &rolls, 1, 0));
    const int sudden = dispatches_of_next_frame(camera);
    view_render(camera, RESTING_FRAMES);
    const picture wanted = view_settle(camera);
    const uint64_t wanted_bytes = world_memory().gpu_bytes;

    assert_ok(cumulus_weather_set_layers(weather, &heaps, 1, 0));
    view_settle(camera);
    const int changing_frames = runner_repetitions(BRIEF_CHANGING_FRAMES, FULL_CHANGING_FRAMES);
    assert_ok(cumulus_weather_set_layers(weather, &rolls, 1, changing_frames * FRAME_S));
    for (int frame = 0; frame < changing_frames + RESTING_FRAMES; ++frame) {
        const int dispatches = dispatches_of_next_frame(camera);
        ck_assert_msg(2 * dispatches < sudden, "frame %d has %d dispatches, against %d", frame,
                      dispatches, sudden);
    }
    assert_alike(view_settle(camera), wanted, 0.01);
    ck_assert_uint_eq(world_memory().gpu_bytes, wanted_bytes);
}
END_TEST

/* The budget alone would leave each cascade as it is for a dozen frames, and the picture in steps
 * of a tenth. */
START_TEST(a_change_of_one_second_moves_in_small_steps) {
    enum { FRAMES = 60 };
    scale_solved_light(0.0f);
    cumulus_layer layer = still_layer(CUMULUS_CLOUD_STRATOCUMULUS, 0.2);
    cumulus_weather *weather = add_layer(layer);
    view *camera = view_from_above(24, above(layer), 30e3);
    picture before = view_at_time(camera, 0);
    layer.coverage = 0.8f;
    assert_ok(cumulus_weather_set_layers(weather, &layer, 1, FRAMES * FRAME_S));
    for (int frame = 1; frame <= FRAMES; ++frame) {
        const picture after = view_at_time(camera, frame * FRAME_S);
        ck_assert_double_lt(change(before, after), 0.04);
        before = after;
    }
    ck_assert_double_eq_tol(picture_opacity(before), layer.coverage, OKTA);
}
END_TEST

/* Wider layers come before the cirrus in the atlas, so it moves. The new one has no cloud yet. */
START_TEST(a_layer_takes_its_light_along_when_another_makes_it_move) {
    tally_open_world();
    cumulus_light *sun = add_sun((vector){1, 1, 0});
    const cumulus_layer layers[] = {still_layer(CUMULUS_CLOUD_CIRRUS, 0.7),
                                    still_layer(CUMULUS_CLOUD_CUMULUS, 0.5)};
    add_ball((vector){0, 2000, -2000}, 600, 0.02);
    cumulus_weather *weather = add_layer(layers[0]);
    view *camera = players_view();
    view_render(camera, RESTING_FRAMES);
    camera->frame.camera_cut = 1;
    const picture alone = view_render(camera, 1);
    const uint64_t light_bytes = world_memory().gpu_light_bytes;

    assert_ok(cumulus_weather_set_layers(weather, layers, 2, 100));
    tally_take();
    camera->frame.camera_cut = 1;
    assert_alike(view_render(camera, 1), alone, 0.01);
    const int moving = tally_take().dispatches;
    ck_assert_uint_gt(world_memory().gpu_light_bytes, light_bytes);

    move_sun(sun, (vector){-1, 1, 0});
    view_render(camera, 1);
    const int relighting = tally_take().dispatches;
    ck_assert_int_lt(moving, relighting / 2);
}
END_TEST

void add_pacing_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "pacing");
    tcase_add_test(group, no_frame_of_a_change_of_type_does_half_of_what_a_sudden_change_does);
    tcase_add_test(group, a_change_of_one_second_moves_in_small_steps);
    tcase_add_test(group, a_layer_takes_its_light_along_when_another_makes_it_move);
}
