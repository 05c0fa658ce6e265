/* Calls that must be refused, and airs at the ends of the ranges. core/structs.c has each range. */
#include "suite.h"

#include "measures.h"
#include "support/allocator.h"
#include "support/cleanup.h"
#include "support/refusal.h"

static const cumulus_result INVALID = CUMULUS_ERROR_INVALID_ARGUMENT;

START_TEST(a_null_handle_is_refused) {
    const cumulus_result null = CUMULUS_ERROR_NULL_HANDLE;
    cumulus_atmosphere_desc desc = earth_air();
    cumulus_heavens heavens = plain_heavens(0, 0);
    cumulus_atmosphere_status status;
    cumulus_atmosphere_status_init(&status, sizeof status);
    char byte = 0;
    ck_assert_int_eq(cumulus_atmosphere_create(NULL, NULL, &(cumulus_atmosphere *){NULL}), null);
    ck_assert_int_eq(cumulus_atmosphere_set(NULL, &desc), null);
    ck_assert_int_eq(cumulus_atmosphere_get(NULL, &desc), null);
    ck_assert_int_eq(cumulus_atmosphere_get_status(NULL, &status), null);
    ck_assert_int_eq(cumulus_atmosphere_finish(NULL), null);
    ck_assert_int_eq(cumulus_atmosphere_set_heavens(NULL, &heavens), null);
    ck_assert_int_eq(cumulus_atmosphere_get_heavens(NULL, &heavens), null);
    ck_assert_int_eq(cumulus_atmosphere_set_observer(NULL, NULL), null);
    ck_assert_int_eq(cumulus_atmosphere_export(NULL, &byte, 1), null);
    ck_assert_int_eq(cumulus_atmosphere_import(NULL, &byte, 1), null);
    cumulus_atmosphere_destroy(NULL);
}
END_TEST

START_TEST(a_refusal_names_the_field_and_the_value_and_changes_nothing) {
    const cumulus_atmosphere_desc good_desc = quick_air();
    cumulus_atmosphere *air = add_air(good_desc);
    const cumulus_heavens good_heavens = air_heavens(air);
    cumulus_atmosphere *second = NULL;
    assert_refused(cumulus_atmosphere_create(world(), NULL, NULL), INVALID, "atmosphere is NULL");
    assert_refused(cumulus_atmosphere_create(world(), NULL, &second), CUMULUS_ERROR_LIMIT,
                   "already has an atmosphere");
    ck_assert_ptr_null(second);
    assert_refused(cumulus_atmosphere_set(air, NULL), INVALID, "NULL");
    assert_refused(cumulus_atmosphere_get(air, NULL), INVALID, "NULL");
    assert_refused(cumulus_atmosphere_get_status(air, NULL), INVALID, "NULL");
    assert_refused(cumulus_atmosphere_get_status(air, &(cumulus_atmosphere_status){0}), INVALID,
                   "struct_size");
    assert_refused(cumulus_atmosphere_set_heavens(air, NULL), INVALID, "NULL");
    assert_refused(cumulus_atmosphere_get_heavens(air, NULL), INVALID, "NULL");

    cumulus_atmosphere_desc desc = earth_air();
    desc.visibility = 5.0f;
    assert_refused(cumulus_atmosphere_set(air, &desc), INVALID, "desc.visibility is 5;");
    desc = earth_air();
    desc.ground_albedo[2] = 1.5f;
    assert_refused(cumulus_atmosphere_set(air, &desc), INVALID, "desc.ground_albedo[2] is 1.5;");

    cumulus_heavens heavens = plain_heavens(10, 10);
    store_direction((vector){0, 0, 0}, heavens.to_moon);
    assert_refused(cumulus_atmosphere_set_heavens(air, &heavens), INVALID, "to_moon is 0 0 0");
    heavens = plain_heavens(10, 10);
    heavens.world_from_stars[4] = 0.5f;
    assert_refused(
        cumulus_atmosphere_set_heavens(air, &heavens), INVALID,
        "world_from_stars is not a rotation: columns 1 and 1 have a dot product of 0.25");

    cumulus_observer observer;
    cumulus_observer_init(&observer, sizeof observer);
    observer.month = 2;
    observer.day = 30;
    assert_refused(cumulus_atmosphere_set_observer(air, &observer), INVALID, "day is 30");

    desc = air_desc(air);
    heavens = air_heavens(air);
    ck_assert_mem_eq(&desc, &good_desc, sizeof desc);
    ck_assert_mem_eq(&heavens, &good_heavens, sizeof heavens);
    ck_assert(air_status(air).is_current);
}
END_TEST

static const struct {
    float radius, height, per_metre, scale_height, anisotropy, albedo;
} EXTREMES[] = {{1e5f, 1e6f, 1e-3f, 1e6f, 0.95f, 1}, {1e8f, 1e3f, 0, 100, 0, 0}};

START_TEST(the_densest_air_and_none_at_all_give_a_finite_picture) {
    cumulus_atmosphere_desc desc = quick_air();
    desc.planet_radius = EXTREMES[_i].radius;
    desc.height = EXTREMES[_i].height;
    desc.rayleigh_scale_height = desc.mie_scale_height = EXTREMES[_i].scale_height;
    desc.mie_anisotropy = EXTREMES[_i].anisotropy;
    for (int channel = RED; channel <= BLUE; ++channel) {
        desc.rayleigh_scattering[channel] = desc.mie_scattering[channel] =
            desc.mie_absorption[channel] = desc.ozone_absorption[channel] = EXTREMES[_i].per_metre;
        desc.ground_albedo[channel] = EXTREMES[_i].albedo;
    }
    add_bare_air(&desc);
    view *camera = view_of_sky(9, 9, 160);
    static const double ALTITUDES[] = {-1e4, 500, 2e6, 1e11};
    for (int index = 0; index < COUNT(ALTITUDES); ++index) {
        view_face(camera, ALTITUDES[index], toward(-20, 135));
        camera->frame.depth_texture = 0;
        ck_assert(picture_is_finite_and_not_negative(view_render(camera, 1)));
        view_set_far_wall(camera, 1e6);
        ck_assert(picture_is_finite_and_not_negative(view_render(camera, 1)));
    }
}
END_TEST

/* The last atmosphere is left for the context to destroy. */
START_TEST(each_allocation_may_fail_and_none_leaks) {
    allocator *state = NULL;
    const cumulus_context_desc desc = desc_with_hooks(&state);
    cleanup_add(assert_nothing_is_live, state);
    world_open(&desc);
    const cumulus_memory before = world_memory();
    const cumulus_atmosphere_desc quick = quick_air();
    cumulus_atmosphere *air = NULL;
    int failures = 0;
    for (;; ++failures) {
        state->successes_left = failures;
        const cumulus_result result = cumulus_atmosphere_create(world(), &quick, &air);
        state->successes_left = NEVER;
        if (result == CUMULUS_OK) {
            break;
        }
        assert_refused(result, CUMULUS_ERROR_OUT_OF_MEMORY, "memory");
        ck_assert_ptr_null(air);
        ck_assert_uint_eq(state->live_bytes, before.cpu_bytes);
        ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
    }
    ck_assert_int_gt(failures, 0);

    view *camera = view_of_sky(4, 4, 60);
    const int calls = state->calls;
    const exported tables = air_export(air);
    assert_ok(cumulus_atmosphere_import(air, tables.bytes, tables.size));
    assert_ok(cumulus_atmosphere_set_observer(air, NULL));
    view_render(camera, 2);
    ck_assert_msg(state->calls == calls, "a call other than creation allocated");

    cumulus_atmosphere_destroy(air);
    cleanup_now(camera->pass);
    ck_assert_uint_eq(state->live_bytes, before.cpu_bytes);
    ck_assert_uint_eq(world_memory().gpu_bytes, before.gpu_bytes);
    assert_ok(cumulus_atmosphere_create(world(), NULL, &air));
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, a_null_handle_is_refused);
    tcase_add_test(group, a_refusal_names_the_field_and_the_value_and_changes_nothing);
    tcase_add_loop_test(group, the_densest_air_and_none_at_all_give_a_finite_picture, 0,
                        COUNT(EXTREMES));
    tcase_add_test(group, each_allocation_may_fail_and_none_leaks);
}
