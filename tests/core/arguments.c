/* Null handles and pointers, values out of range, and the stated limits. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/refusal.h"
#include "support/scenes.h"

#include <math.h>
#include <string.h>

START_TEST(a_null_handle_is_refused_by_every_call) {
    const fixture set = fixture_create();
    const cumulus_grid grid = grid_ball(50, 8);
    cumulus_volume_desc volume_desc = volume_desc_of(set.volume);
    cumulus_light_desc light_desc = red_sun((vector){0, 1, 0});
    cumulus_pass_desc pass_desc = view_pass_desc(set.camera);
    cumulus_pass_stats stats = view_stats(set.camera);
    cumulus_memory memory = world_memory();
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    cumulus_gains gains = world_gains();
    cumulus_volume *volume = NULL;
    cumulus_light *light = NULL;
    cumulus_pass *pass = NULL;
    cumulus_context_desc context_desc = world_desc();
    cumulus_weather_desc weather_desc = {.struct_size = sizeof weather_desc};
    double point[3];
    const cumulus_result results[] = {
        cumulus_context_get(NULL, &context_desc),    cumulus_context_get_origin(NULL, point),
        cumulus_weather_get(NULL, &weather_desc),    cumulus_volume_get_bounds(NULL, point, point),
        cumulus_context_get_memory(NULL, &memory),   cumulus_context_set_ambient(NULL, &ambient),
        cumulus_context_get_ambient(NULL, &ambient), cumulus_context_set_gains(NULL, &gains),
        cumulus_context_get_gains(NULL, &gains),     cumulus_volume_create(NULL, NULL, &volume),
        cumulus_volume_set(NULL, &volume_desc),      cumulus_volume_get(NULL, &volume_desc),
        cumulus_volume_set_grid(NULL, &grid),        cumulus_volume_set_shape(NULL, NULL),
        cumulus_light_create(NULL, NULL, &light),    cumulus_light_set(NULL, &light_desc),
        cumulus_light_get(NULL, &light_desc),        cumulus_pass_create(NULL, NULL, &pass),
        cumulus_pass_set(NULL, &pass_desc),          cumulus_pass_get(NULL, &pass_desc),
        cumulus_pass_get_stats(NULL, &stats),        cumulus_render(NULL, &set.camera->frame)};
    for (int call = 0; call < COUNT(results); ++call) {
        ck_assert_msg(results[call] == CUMULUS_ERROR_NULL_HANDLE, "call %d gave %d", call,
                      results[call]);
    }
    ck_assert(volume == NULL && light == NULL && pass == NULL);
    ck_assert_ptr_nonnull(cumulus_context_error(NULL));
    cumulus_volume_destroy(NULL);
    cumulus_light_destroy(NULL);
    cumulus_pass_destroy(NULL);
    cumulus_context_destroy(NULL);
    assert_fixture_unchanged(&set);
}
END_TEST

#define assert_invalid(call, cause) assert_refused(call, CUMULUS_ERROR_INVALID_ARGUMENT, cause)

START_TEST(a_null_pointer_is_refused_by_every_call_that_needs_one) {
    const fixture set = fixture_create();
    assert_invalid(cumulus_context_get(world(), NULL), "NULL");
    assert_invalid(cumulus_context_get_origin(world(), NULL), "NULL");
    assert_invalid(cumulus_volume_get_bounds(set.volume, (double[3]){0}, NULL), "high is NULL");
    assert_invalid(cumulus_context_get_memory(world(), NULL), "NULL");
    assert_invalid(cumulus_context_set_ambient(world(), NULL), "NULL");
    assert_invalid(cumulus_context_get_ambient(world(), NULL), "NULL");
    assert_invalid(cumulus_context_set_gains(world(), NULL), "NULL");
    assert_invalid(cumulus_context_get_gains(world(), NULL), "NULL");
    assert_invalid(cumulus_volume_create(world(), NULL, NULL), "NULL");
    assert_invalid(cumulus_volume_set(set.volume, NULL), "NULL");
    assert_invalid(cumulus_volume_get(set.volume, NULL), "NULL");
    assert_invalid(cumulus_volume_set_grid(set.volume, NULL), "NULL");
    assert_invalid(cumulus_light_create(world(), NULL, NULL), "NULL");
    assert_invalid(cumulus_light_set(set.sun, NULL), "NULL");
    assert_invalid(cumulus_light_get(set.sun, NULL), "NULL");
    assert_invalid(cumulus_pass_create(world(), NULL, NULL), "NULL");
    assert_invalid(cumulus_pass_set(set.camera->pass, NULL), "NULL");
    assert_invalid(cumulus_pass_get(set.camera->pass, NULL), "NULL");
    assert_invalid(cumulus_pass_get_stats(set.camera->pass, NULL), "NULL");
    assert_invalid(cumulus_render(set.camera->pass, NULL), "NULL");
    cumulus_grid grid = grid_ball(50, 8);
    grid.values = NULL;
    assert_invalid(cumulus_volume_set_grid(set.volume, &grid), "values");
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(a_bad_context_desc_is_refused_by_name) {
    static const double BAD_UNITS[] = {NAN, INFINITY, 0, -1, 9e-7, 1.1e6};
    const cumulus_context_desc good = world_desc();
    cumulus_context *context = NULL;
    ck_assert_int_eq(cumulus_context_create(NULL, &context), CUMULUS_ERROR_INVALID_ARGUMENT);
    ck_assert_int_eq(cumulus_context_create(&good, NULL), CUMULUS_ERROR_INVALID_ARGUMENT);

    cumulus_context_desc desc = good;
    for (int unit = 0; unit < COUNT(BAD_UNITS); ++unit) {
        desc.metres_per_unit = BAD_UNITS[unit];
        assert_creation_refused(&desc, CUMULUS_ERROR_INVALID_ARGUMENT, "metres_per_unit");
    }
    desc = good;
    desc.up_axis = 2;
    assert_creation_refused(&desc, CUMULUS_ERROR_INVALID_ARGUMENT, "up_axis");
    desc = good;
    desc.get_proc_address = NULL;
    assert_creation_refused(&desc, CUMULUS_ERROR_INVALID_ARGUMENT, "get_proc_address");
    desc.log = NULL;
    ck_assert_int_eq(cumulus_context_create(&desc, &context), CUMULUS_ERROR_INVALID_ARGUMENT);
    desc = good;
    desc.struct_size = 0;
    ck_assert_int_eq(cumulus_context_create(&desc, &context), CUMULUS_ERROR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(a_message_gives_the_value_and_outlasts_good_calls) {
    const fixture set = fixture_create();
    cumulus_volume_desc desc = volume_desc_of(set.volume);
    desc.albedo = 1.75f;
    assert_invalid(cumulus_volume_set(set.volume, &desc), "1.75");
    assert_fixture_unchanged(&set);
    ck_assert_ptr_nonnull(strstr(cumulus_context_error(world()), "1.75"));
}
END_TEST

START_TEST(every_result_has_a_sentence_of_its_own) {
    for (int result = CUMULUS_OK; result <= CUMULUS_ERROR_FILE + 1; ++result) {
        ck_assert_uint_gt(strlen(cumulus_result_string(result)), 0);
        for (int earlier = CUMULUS_OK; earlier < result; ++earlier) {
            ck_assert_str_ne(cumulus_result_string(result), cumulus_result_string(earlier));
        }
    }
    ck_assert_uint_eq(cumulus_version(), CUMULUS_VERSION);
}
END_TEST

static matrix bad_matrix(int kind) {
    const matrix turn = matrix_rotation((vector){1, 2, 3}, 1.0);
    const matrix matrices[] = {
        {{0}},
        matrix_scaling((vector){1, 0, 1}),
        matrix_multiply(turn, matrix_multiply(matrix_scaling((vector){1, 1, 0}), turn)),
        {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1}}};
    return matrices[kind];
}

enum { SINGULAR_KINDS = 3, NOT_AFFINE = SINGULAR_KINDS };

START_TEST(a_singular_or_projective_matrix_is_refused_by_name) {
    const fixture set = fixture_create();
    const cumulus_volume_desc desc = plain_medium(0.1, bad_matrix(_i));
    assert_invalid(cumulus_volume_set(set.volume, &desc), "transform");

    cumulus_grid grid = grid_ball(50, 8);
    matrix_store(bad_matrix(_i), grid.local_from_grid);
    assert_invalid(cumulus_volume_set_grid(set.volume, &grid), "local_from_grid");

    cumulus_frame frame = set.camera->frame;
    matrix_store(bad_matrix(_i), frame.view);
    assert_invalid(cumulus_render(set.camera->pass, &frame), "view");
    if (_i != NOT_AFFINE) {
        frame = set.camera->frame;
        matrix_store(bad_matrix(_i), frame.projection);
        assert_invalid(cumulus_render(set.camera->pass, &frame), "projection");
    }
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(a_light_needs_a_direction_of_any_length) {
    const fixture set = fixture_create();
    const cumulus_light_desc nowhere = red_sun(ORIGIN);
    assert_invalid(cumulus_light_set(set.sun, &nowhere), "to_light");
    cumulus_light_desc unaimed = red_sun((vector){0, 1, 0});
    memset(_i ? unaimed.width_direction : unaimed.direction, 0, sizeof unaimed.direction);
    assert_invalid(cumulus_light_set(set.sun, &unaimed), _i ? ".width_direction" : ".direction");
    cumulus_light_desc sun;
    cumulus_light_desc_init(&sun, sizeof sun);
    assert_ok(cumulus_light_get(set.sun, &sun));
    const vector to_light = {sun.to_light[0], sun.to_light[1], sun.to_light[2]};
    move_sun(set.sun, vector_scale(to_light, _i ? 1e-30 : 1e30));
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(a_bad_value_in_the_last_cell_of_a_grid_is_refused) {
    static const float BAD_VALUES[] = {NAN, INFINITY, -0.5f, 1.5f};
    static const char *const CHANNELS[] = {"values", "detail_type", "density_scale"};
    const fixture set = fixture_create();
    for (int bad = 0; bad < COUNT(BAD_VALUES); ++bad) {
        cumulus_grid spoilt = grid_empty(5, 6, 7, 8);
        *grid_at(&spoilt, 4, 5, 6) = BAD_VALUES[bad];
        if (BAD_VALUES[bad] != 1.5f) {
            assert_invalid(cumulus_volume_set_grid(set.volume, &spoilt), "values");
        }
        for (int channel = 0; channel < COUNT(CHANNELS); ++channel) {
            cumulus_grid nubis = grid_empty(5, 6, 7, 8);
            const void **arrays[] = {&nubis.values, &nubis.detail_type, &nubis.density_scale};
            nubis.kind = CUMULUS_GRID_NUBIS;
            *arrays[channel] = spoilt.values;
            assert_invalid(cumulus_volume_set_grid(set.volume, &nubis), CHANNELS[channel]);
        }
    }
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(a_stride_shorter_than_a_value_is_refused) {
    const fixture set = fixture_create();
    cumulus_grid grid = grid_ball(50, 8);
    grid.stride = sizeof(float) - 1;
    assert_invalid(cumulus_volume_set_grid(set.volume, &grid), "stride");
    assert_fixture_unchanged(&set);
}
END_TEST

/* The arrays hold one cell, so reading any of the claimed ones would crash. */
START_TEST(an_oversized_grid_or_shape_is_refused_before_it_is_read) {
    static const uint32_t CELLS[][3] = {{CUMULUS_MAX_CELLS_SIDE + 1, 8, 8},
                                        {8, 8, CUMULUS_MAX_CELLS_SIDE + 1},
                                        {1024, 1024, 257},
                                        {65536, 65536, 65536},
                                        {UINT32_MAX, UINT32_MAX, UINT32_MAX}};
    const fixture set = fixture_create();
    const uint64_t gpu_bytes = world_memory().gpu_bytes;
    for (int size = 0; size < COUNT(CELLS); ++size) {
        cumulus_grid grid = grid_empty(1, 1, 1, 8);
        cumulus_shape shape = small_shape(1);
        shape.cell_size = 0.001f;
        for (int axis = 0; axis < 3; ++axis) {
            grid.cells[axis] = CELLS[size][axis];
            shape.size[axis] = (float)(CELLS[size][axis] + 0.5) * shape.cell_size;
        }
        assert_refused(cumulus_volume_set_grid(set.volume, &grid), CUMULUS_ERROR_LIMIT, "cells");
        assert_refused(cumulus_volume_set_shape(set.volume, &shape), CUMULUS_ERROR_LIMIT, "cells");
    }
    ck_assert_uint_eq(world_memory().gpu_bytes, gpu_bytes);
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(an_oversized_viewport_is_refused) {
    const fixture set = fixture_create();
    for (int side = 2; side < 4; ++side) {
        cumulus_frame frame = set.camera->frame;
        frame.viewport[side] = CUMULUS_MAX_VIEWPORT_SIDE + 1;
        assert_refused(cumulus_render(set.camera->pass, &frame), CUMULUS_ERROR_LIMIT, "viewport");
        frame.viewport[side] = -1;
        assert_invalid(cumulus_render(set.camera->pass, &frame), "viewport");
    }
    assert_fixture_unchanged(&set);
}
END_TEST

START_TEST(one_volume_too_many_is_refused_until_one_is_destroyed) {
    cumulus_volume *last = NULL;
    for (int count = 0; count < CUMULUS_MAX_VOLUMES; ++count) {
        last = world_add_volume(NULL);
    }
    cumulus_volume *extra = NULL;
    assert_refused(cumulus_volume_create(world(), NULL, &extra), CUMULUS_ERROR_LIMIT, "1024");
    ck_assert_ptr_null(extra);
    cleanup_now(last);
    add_ball(ORIGIN, 150, 0.05);
    ck_assert_double_gt(picture_opacity(view_settle(view_create(8, 8, CUMULUS_QUALITY_REFERENCE))),
                        0.1);
}
END_TEST

START_TEST(one_light_too_many_is_refused_until_one_is_destroyed) {
    cumulus_light *last = NULL;
    for (int count = 0; count < CUMULUS_MAX_LIGHTS; ++count) {
        last = world_add_light(NULL);
    }
    cumulus_light *extra = NULL;
    assert_refused(cumulus_light_create(world(), NULL, &extra), CUMULUS_ERROR_LIMIT, "128");
    ck_assert_ptr_null(extra);
    cleanup_now(last);
    world_add_light(NULL);
}
END_TEST

START_TEST(a_value_just_past_its_bound_does_not_read_as_the_bound) {
    const fixture set = fixture_create();
    cumulus_volume_desc desc = volume_desc_of(set.volume);
    desc.albedo = nextafterf(1.0f, 2.0f);
    assert_invalid(cumulus_volume_set(set.volume, &desc), "is 1.0000001");
    cumulus_grid nubis = grid_empty(2, 2, 2, 8);
    nubis.kind = CUMULUS_GRID_NUBIS;
    *grid_at(&nubis, 1, 1, 1) = desc.albedo;
    assert_invalid(cumulus_volume_set_grid(set.volume, &nubis), "has 1.0000001");
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, a_null_handle_is_refused_by_every_call);
    tcase_add_test(group, a_null_pointer_is_refused_by_every_call_that_needs_one);
    tcase_add_test(group, a_bad_context_desc_is_refused_by_name);
    tcase_add_test(group, a_message_gives_the_value_and_outlasts_good_calls);
    tcase_add_test(group, every_result_has_a_sentence_of_its_own);
    tcase_add_loop_test(group, a_singular_or_projective_matrix_is_refused_by_name, 0,
                        NOT_AFFINE + 1);
    tcase_add_loop_test(group, a_light_needs_a_direction_of_any_length, 0, 2);
    tcase_add_test(group, a_bad_value_in_the_last_cell_of_a_grid_is_refused);
    tcase_add_test(group, a_stride_shorter_than_a_value_is_refused);
    tcase_add_test(group, an_oversized_grid_or_shape_is_refused_before_it_is_read);
    tcase_add_test(group, an_oversized_viewport_is_refused);
    tcase_add_test(group, one_volume_too_many_is_refused_until_one_is_destroyed);
    tcase_add_test(group, one_light_too_many_is_refused_until_one_is_destroyed);
    tcase_add_test(group, a_value_just_past_its_bound_does_not_read_as_the_bound);
}
