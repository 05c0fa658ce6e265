/* What the calls of the outputs refuse, and the memory that they take. */
#include "suite.h"

#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/outputs.h"
#include "support/refusal.h"
#include "support/scenes.h"

#include <math.h>

static const cumulus_result INVALID = CUMULUS_ERROR_INVALID_ARGUMENT;
static const double HERE[6] = {0};

START_TEST(null_handles_and_pointers_are_refused) {
    cumulus_query *query = NULL;
    cumulus_weather *weather = NULL;
    ck_assert_int_eq(cumulus_query_create(NULL, &query), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_query_ask(NULL, HERE, NULL, 1), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_query_read(NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_pass_get_outputs(NULL, NULL), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_context_get_sunlight(NULL, HERE, NULL), CUMULUS_ERROR_NULL_HANDLE);
    ck_assert_int_eq(cumulus_weather_create_copy(world(), NULL, &weather),
                     CUMULUS_ERROR_NULL_HANDLE);
    cumulus_query_destroy(NULL);
    cumulus_context_abandon(NULL);

    assert_refused(cumulus_query_create(world(), NULL), INVALID, "query");
    assert_refused(cumulus_query_read(add_query(), NULL), INVALID, "cumulus_answers");
    assert_refused(cumulus_pass_get_outputs(world_add_pass(NULL), NULL), INVALID,
                   "cumulus_pass_outputs");
    assert_refused(cumulus_context_get_sunlight(world(), NULL, NULL), INVALID, "position");
    assert_refused(cumulus_context_get_sunlight(world(), (double[]){0, NAN, 0}, NULL), INVALID,
                   "position[1]");
    assert_refused(cumulus_context_get_sunlight(world(), HERE, NULL), INVALID, "cumulus_sunlight");
}
END_TEST

START_TEST(a_bad_batch_is_refused_by_name_and_the_last_answers_stay) {
    cumulus_query *query = add_query();
    ask_and_wait(query, &ORIGIN, NULL, 1);
    assert_refused(cumulus_query_ask(query, HERE, NULL, 0), INVALID, "count");
    assert_refused(cumulus_query_ask(query, HERE, NULL, CUMULUS_MAX_QUERY_POINTS + 1),
                   CUMULUS_ERROR_LIMIT, "65535");
    assert_refused(cumulus_query_ask(query, NULL, HERE, 1), INVALID, "points");
    assert_refused(cumulus_query_ask(query, (double[]){0, 0, 0, 0, NAN, 0}, HERE, 2), INVALID,
                   "points[4]");
    assert_refused(cumulus_query_ask(query, HERE, (double[]){INFINITY, 0, 0}, 1), INVALID,
                   "ends[0]");
    ck_assert_int_eq(answers_of(query).batch, 1);
    ck_assert_int_eq(ask_and_wait(query, &ORIGIN, NULL, 1).batch, 2);
}
END_TEST

START_TEST(the_largest_batch_is_answered_to_its_last_point) {
    enum { MOST = CUMULUS_MAX_QUERY_POINTS };
    add_ball((vector){500, 0, 0}, 100, 0.01);
    vector *points = scratch(MOST, sizeof *points);
    points[MOST - 1].x = 500;
    const cumulus_answers answers = ask_and_wait(add_query(), points, NULL, MOST);
    ck_assert_float_eq(answers.extinctions[MOST - 2], 0.0f);
    assert_near(answers.extinctions[MOST - 1], 0.01, ROUNDING);
    ck_assert_float_eq(answers.transmittances[MOST - 1], 1.0f);
}
END_TEST

START_TEST(a_pass_keeps_its_kind_and_a_cube_needs_a_power_of_two) {
    cumulus_pass *pass = add_environment_pass(8, 1);
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_SHADOW);
    assert_refused(cumulus_pass_set(pass, &desc), INVALID, "kind");
    desc.kind = CUMULUS_PASS_ENVIRONMENT;
    desc.environment_resolution = 100;
    assert_refused(cumulus_pass_set(pass, &desc), INVALID, "power of two");
    cumulus_frame frame = frame_at(ORIGIN, 0);
    frame.view[0] = 0.0;
    assert_refused(cumulus_render(pass, &frame), INVALID, "view");
    ck_assert_uint_eq(outputs_of(pass).environment_texture, 0);
}
END_TEST

START_TEST(a_new_resolution_takes_effect_whole_in_the_next_frame) {
    set_green_ambient(2, 2);
    cumulus_pass *pass = add_environment_pass(4, 1);
    render_outputs(pass, frame_at(ORIGIN, 0));
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_ENVIRONMENT);
    desc.environment_resolution = 8;
    assert_ok(cumulus_pass_set(pass, &desc));
    const GLuint cube = render_outputs(pass, frame_at(ORIGIN, 0)).environment_texture;
    for (int face = 0; face < 6; ++face) {
        const picture image = read_texture(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, cube, 0);
        ck_assert(image.width == 8 && picture_mean(image, GREEN) == 2.0);
    }
}
END_TEST

START_TEST(maps_are_timed_and_counted_in_memory_until_they_go) {
    add_lit_lumps();
    view_render(view_create(4, 4, CUMULUS_QUALITY_MEDIUM), 1);
    const cumulus_memory before = world_memory();
    cumulus_pass_desc desc = pass_desc_of_kind(_i);
    desc.shadow_resolution = 64;
    desc.environment_resolution = 16;
    desc.measure = CUMULUS_MEASURE_TIME;
    view map = {.pass = world_add_pass(&desc)};
    for (int frame = 0; frame < 2; ++frame) {
        render_outputs(map.pass, frame_at(ORIGIN, 0));
        glFinish();
    }
    ck_assert(view_stats(&map).frame == 1 && view_stats(&map).march_time > 0.0);
    const uint64_t texels = _i == CUMULUS_PASS_SHADOW ? 3 * 64 * 64 : 6 * 16 * 16;
    ck_assert_uint_gt(world_memory().gpu_pass_bytes, before.gpu_pass_bytes + 8 * texels);
    cleanup_now(map.pass);
    ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
}
END_TEST

START_TEST(a_query_survives_a_failed_allocation_and_later_ones_need_none) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cleanup_add(assert_nothing_is_live, state);
    world_open(&desc);
    cumulus_query *query = NULL;
    state->successes_left = 0;
    assert_refused(cumulus_query_create(world(), &query), CUMULUS_ERROR_OUT_OF_MEMORY, "query");
    /* It is left for the context to destroy. */
    assert_ok(cumulus_query_create(world(), &query));
    ask_and_wait(query, &ORIGIN, NULL, 1);
    const vector *many = scratch(100, sizeof *many);
    state->successes_left = 0;
    assert_refused(cumulus_query_ask(query, (const double *)many, NULL, 100),
                   CUMULUS_ERROR_OUT_OF_MEMORY, "batch");
    ck_assert(answers_of(query).count == 1 && answers_of(query).transmittances[0] == 1.0f);
    ask_and_wait(query, many, NULL, 100);
    const int calls = state->calls;
    ask_and_wait(query, many, many, 90);
    ck_assert_int_eq(state->calls, calls);
}
END_TEST

START_TEST(a_map_beyond_its_limit_is_refused_as_such) {
    cumulus_pass *pass = NULL;
    cumulus_pass_desc desc = pass_desc_of_kind(CUMULUS_PASS_SHADOW);
    desc.shadow_resolution = CUMULUS_MAX_SHADOW_SIDE + 1;
    assert_refused(cumulus_pass_create(world(), &desc, &pass), CUMULUS_ERROR_LIMIT,
                   "shadow_resolution is 4097; the limit is 4096");
    desc = pass_desc_of_kind(CUMULUS_PASS_ENVIRONMENT);
    desc.environment_resolution = 2 * CUMULUS_MAX_ENVIRONMENT_SIDE;
    assert_refused(cumulus_pass_create(world(), &desc, &pass), CUMULUS_ERROR_LIMIT,
                   "environment_resolution is 2048; the limit is 1024");
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, null_handles_and_pointers_are_refused);
    tcase_add_test(group, a_bad_batch_is_refused_by_name_and_the_last_answers_stay);
    tcase_add_test(group, the_largest_batch_is_answered_to_its_last_point);
    tcase_add_test(group, a_pass_keeps_its_kind_and_a_cube_needs_a_power_of_two);
    tcase_add_test(group, a_map_beyond_its_limit_is_refused_as_such);
    tcase_add_test(group, a_new_resolution_takes_effect_whole_in_the_next_frame);
    tcase_add_loop_test(group, maps_are_timed_and_counted_in_memory_until_they_go,
                        CUMULUS_PASS_SHADOW, CUMULUS_PASS_ENVIRONMENT + 1);
    tcase_add_test(group, a_query_survives_a_failed_allocation_and_later_ones_need_none);
}
