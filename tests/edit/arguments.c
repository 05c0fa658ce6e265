/* Bad arguments are named, and change nothing. */
#include "suite.h"

#include "support/refusal.h"

#include <math.h>

/* tests/core/structs.c has the range of each field. */
START_TEST(a_bad_desc_is_refused) {
    const cumulus_result refusal = CUMULUS_ERROR_INVALID_ARGUMENT;
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *object = add_sphere(plain_disturber(matrix_identity()), 40);
    cumulus_ripple *ripple = add_ripple(default_ripple());
    const picture before = fresh_frame(camera, 2);

    cumulus_disturber_desc desc = plain_disturber(matrix_translation((vector){90, 0, 0}));
    desc.transform[0] = 0;
    cumulus_disturber *no_object = NULL;
    assert_refused(cumulus_disturber_create(world(), &desc, &no_object), refusal, "transform");
    assert_refused(cumulus_disturber_set(object, &desc), refusal, "transform");
    ck_assert_ptr_null(no_object);

    cumulus_ripple_desc wave = default_ripple();
    wave.push = 50.0f;
    wave.lift = NAN;
    cumulus_ripple *no_ripple = NULL;
    assert_refused(cumulus_ripple_create(world(), &wave, &no_ripple), refusal, "lift");
    assert_refused(cumulus_ripple_set(ripple, &wave), refusal, "lift");
    ck_assert_ptr_null(no_ripple);
    ck_assert(picture_equals(fresh_frame(camera, 2), before));
}
END_TEST

START_TEST(a_bad_shape_is_refused_and_the_old_one_stays) {
    const cumulus_result refusal = CUMULUS_ERROR_INVALID_ARGUMENT;
    const double end[3] = {0, 0, 0};
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *object = add_sphere(plain_disturber(matrix_identity()), 40);
    const picture before = fresh_frame(camera, 0);
    assert_refused(cumulus_disturber_set_sphere(object, 0), refusal, "radius");
    assert_refused(cumulus_disturber_set_sphere(object, NAN), refusal, "radius");
    assert_refused(cumulus_disturber_set_capsule(object, NULL, end, 1), refusal, "from");
    assert_refused(cumulus_disturber_set_capsule(object, end, (double[]){0, NAN, 0}, 1), refusal,
                   "to");

    float positions[9] = {0, 0, 0, 100, 0, 0, 0, 100, 0};
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    mesh.positions = positions;
    assert_refused(cumulus_disturber_set_mesh(object, NULL), refusal, "cumulus_mesh");
    assert_refused(cumulus_disturber_set_mesh(object, &mesh), refusal, "vertex_count");
    mesh.vertex_count = mesh.index_count = 3;
    mesh.indices = (const uint32_t[]){0, 1, 3};
    assert_refused(cumulus_disturber_set_mesh(object, &mesh), refusal, "indices");
    mesh.indices = (const uint32_t[]){0, 1, 2};
    positions[4] = NAN;
    assert_refused(cumulus_disturber_set_mesh(object, &mesh), refusal, "positions");
    ck_assert(picture_equals(fresh_frame(camera, 0), before));
}
END_TEST

START_TEST(a_null_handle_is_refused) {
    cumulus_disturber_desc desc = plain_disturber(matrix_identity());
    cumulus_ripple_desc wave = default_ripple();
    cumulus_disturber *object = NULL;
    cumulus_ripple *ripple = NULL;
    const cumulus_result results[] = {
        cumulus_disturber_create(NULL, NULL, &object),
        cumulus_disturber_set(NULL, &desc),
        cumulus_disturber_get(NULL, &desc),
        cumulus_disturber_set_mesh(NULL, NULL),
        cumulus_disturber_set_sphere(NULL, 1),
        cumulus_ripple_create(NULL, NULL, &ripple),
        cumulus_ripple_set(NULL, &wave),
        cumulus_ripple_get(NULL, &wave),
    };
    for (int i = 0; i < COUNT(results); ++i) {
        ck_assert_int_eq(results[i], CUMULUS_ERROR_NULL_HANDLE);
    }
    cumulus_disturber_destroy(NULL);
    cumulus_ripple_destroy(NULL);
}
END_TEST

/* The context destroys them. */
START_TEST(one_more_than_the_limit_is_refused) {
    const cumulus_context_desc desc = world_desc();
    world_open(&desc);
    cumulus_disturber *object = NULL;
    cumulus_ripple *ripple = NULL;
    for (int i = 0; i < CUMULUS_MAX_DISTURBERS; ++i) {
        assert_ok(cumulus_disturber_create(world(), NULL, &object));
    }
    assert_refused(cumulus_disturber_create(world(), NULL, &object), CUMULUS_ERROR_LIMIT, "4096");
    for (int i = 0; i < CUMULUS_MAX_RIPPLES; ++i) {
        assert_ok(cumulus_ripple_create(world(), NULL, &ripple));
    }
    assert_refused(cumulus_ripple_create(world(), NULL, &ripple), CUMULUS_ERROR_LIMIT, "64");
}
END_TEST

void add_argument_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "arguments");
    tcase_add_test(group, a_bad_desc_is_refused);
    tcase_add_test(group, a_bad_shape_is_refused_and_the_old_one_stays);
    tcase_add_test(group, a_null_handle_is_refused);
    tcase_add_test(group, one_more_than_the_limit_is_refused);
}
