/* Allocations that fail, memory that returns, and what the default sky takes. */
#include "suite.h"

#include "support/air.h"
#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/host.h"
#include "support/refusal.h"
#include "support/scenes.h"
#include "support/weather.h"

static const uint8_t STRIPES[] = {255, 9, 0, 9, 120, 9};

typedef enum call { CREATE, SET_LAYERS, SET_MAP, REPLACE_MAP, SET_PRESET, CALL_COUNT } call;

static cumulus_result make_call(call which, cumulus_weather **weather) {
    cumulus_weather_desc desc = small_weather();
    desc.preset = CUMULUS_PRESET_CLOUDY;
    const cumulus_layer layers[] = {deck(800, 300), still_layer(CUMULUS_CLOUD_CUMULUS, 0.4),
                                    still_layer(CUMULUS_CLOUD_CIRRUS, 0.4)};
    cumulus_weather_map map = map_of(STRIPES, which == SET_MAP ? 3 : 2, 1, 3000);
    map.stride = 2;
    switch (which) {
    case CREATE:
        return cumulus_weather_create(world(), &desc, weather);
    case SET_LAYERS:
        return cumulus_weather_set_layers(*weather, layers, COUNT(layers), 0);
    case SET_PRESET:
        return cumulus_weather_set_preset(*weather, CUMULUS_PRESET_SHOWERS, 10);
    default:
        return cumulus_weather_set_map(*weather, &map);
    }
}

static int fail_each_allocation_of(call which, allocator *state, cumulus_weather **weather,
                                   view *camera) {
    const picture before = view_render(camera, 1);
    const size_t layer_count = cumulus_weather_layer_count(*weather);
    const cumulus_memory memory = world_memory();
    for (int failures = 0;; ++failures) {
        state->successes_left = failures;
        const cumulus_result result = make_call(which, weather);
        state->successes_left = NEVER;
        if (result == CUMULUS_OK) {
            return failures;
        }
        assert_refused(result, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
        ck_assert((*weather == NULL) == (which == CREATE));
        ck_assert_uint_eq(cumulus_weather_layer_count(*weather), layer_count);
        ck_assert_uint_eq(state->live_bytes, memory.cpu_bytes);
        ck_assert_uint_eq(world_memory().gpu_bytes, memory.gpu_bytes);
        ck_assert_double_le(picture_error(view_render(camera, 1), before, TRANSMITTANCE), ROUNDING);
    }
}

/* The weather is left for the context to destroy. */
START_TEST(each_allocation_may_fail_and_none_leaks) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cleanup_add(assert_nothing_is_live, state);
    world_open(&desc);
    view *camera = view_from_above(8, (vector){0, 15e3, 0}, 20e3);
    cumulus_weather *weather = NULL;
    int failures = 0;
    for (int which = 0; which < CALL_COUNT; ++which) {
        failures += fail_each_allocation_of(which, state, &weather, camera);
    }
    ck_assert_int_gt(failures, 0);

    view_at_time(camera, 1);
    const int calls = state->calls;
    view_look_down(camera, (vector){500, 15e3, 0});
    view_at_time(camera, 2);
    view_at_time(camera, 20);
    ck_assert_msg(state->calls == calls, "an ordinary frame allocated");
}
END_TEST

/* Gives the GPU memory at the busiest time. */
static uint64_t use_and_destroy_weather(view *camera, uint32_t resolution) {
    cumulus_weather_desc desc = small_weather();
    desc.resolution = resolution;
    const cumulus_layer layer = still_layer(CUMULUS_CLOUD_CUMULUS, 0.5);
    const cumulus_weather_map map = map_of(STRIPES, 6, 1, 3000);
    cumulus_weather *weather = add_weather(desc, &layer, 1);
    assert_ok(cumulus_weather_set_map(weather, &map));
    view_render(camera, 1);
    const uint64_t busiest = world_memory().gpu_bytes;
    cleanup_now(weather);
    ck_assert_double_eq(picture_opacity(view_render(camera, 1)), 0.0);
    return busiest;
}

START_TEST(memory_grows_with_resolution_and_returns_with_the_weather) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    view *camera = view_from_above(4, (vector){0, 15e3, 0}, 20e3);
    view_render(camera, 1);
    const cumulus_memory before = world_memory();
    const uint64_t small = use_and_destroy_weather(camera, 64);
    ck_assert_uint_gt(small, before.gpu_bytes);
    ck_assert_uint_gt(use_and_destroy_weather(camera, 96), small);
    ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
    ck_assert_uint_eq(world_memory().cpu_bytes, before.cpu_bytes);
}
END_TEST

/* Wider layers come before the cirrus in the atlas, so it moves both times. They have no cloud, so
 * the picture should stay. */
START_TEST(a_layer_keeps_its_looks_and_the_memory_returns_when_others_come_and_go) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    add_daylight();
    const cumulus_layer layers[] = {still_layer(CUMULUS_CLOUD_CIRRUS, 0.7),
                                    still_layer(CUMULUS_CLOUD_CUMULUS, 0.0)};
    add_ball((vector){3000, 4000, 0}, 1500, 0.001);
    cumulus_weather *weather = add_layer(layers[0]);
    view *camera = view_from_above(12, above(layers[0]), 12e3);
    const picture alone = view_render(camera, 1);
    const cumulus_memory before = world_memory();

    assert_ok(cumulus_weather_set_layers(weather, layers, 2, 0));
    assert_alike(view_render(camera, 1), alone, 0.01);
    ck_assert_uint_gt(world_memory().gpu_field_bytes, before.gpu_field_bytes);
    assert_ok(cumulus_weather_set_layers(weather, layers, 1, 0));
    assert_alike(view_render(camera, 2), alone, 0.01);
    ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
}
END_TEST

START_TEST(the_default_sky_with_a_1080p_pass_takes_at_most_200_mb) {
    enum { WIDTH = 1920, HEIGHT = 1080 };
    world_open_idle();
    add_bare_air(NULL);
    cumulus_weather_desc usual;
    cumulus_weather_desc_init(&usual, sizeof usual);
    add_weather(usual, NULL, 0);
    view *camera = view_create(1, 1, CUMULUS_QUALITY_MEDIUM);
    view_use_target(camera, host_add_target(WIDTH, HEIGHT, GL_RGBA16F));
    view_set_lens(camera, 50 * DEGREE);
    view_face(camera, 2, toward(25, 0));
    assert_ok(cumulus_render(camera->pass, &camera->frame));
    const cumulus_memory memory = world_memory();
    ck_assert_uint_ge(memory.gpu_pass_bytes, (uint64_t)WIDTH * HEIGHT);
    ck_assert_uint_ge(memory.gpu_light_bytes, memory.gpu_field_bytes / 2);
    ck_assert_uint_le(memory.gpu_bytes, 200000000);
}
END_TEST

void add_memory_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "memory");
    tcase_add_test(group, each_allocation_may_fail_and_none_leaks);
    tcase_add_test(group, memory_grows_with_resolution_and_returns_with_the_weather);
    tcase_add_test(group, a_layer_keeps_its_looks_and_the_memory_returns_when_others_come_and_go);
    tcase_add_test(runner_add_group(suite, "budget"),
                   the_default_sky_with_a_1080p_pass_takes_at_most_200_mb);
}
