/* Bad arguments are named, and change nothing. */
#include "suite.h"

#include "support/refusal.h"

#include <math.h>
#include <string.h>

typedef struct bad_field {
    const char *name;
    size_t offset, size;
    double value;
} bad_field;

#define BAD(type, field, value) \
    { #field, offsetof(type, field), sizeof(((type *)0)->field), value }
#define BAD_OBJECT(field, value) BAD(cumulus_disturber_desc, field, value)
#define BAD_RIPPLE(field, value) BAD(cumulus_ripple_desc, field, value)

/* A float, or the first of some doubles. */
static void spoil(void *desc, const bad_field *field) {
    const float narrow = (float)field->value;
    const bool is_float = field->size == sizeof narrow;
    memcpy((char *)desc + field->offset, is_float ? (const void *)&narrow : &field->value,
           is_float ? sizeof narrow : sizeof field->value);
}

/* A float of 2 is no flag either. */
static const bad_field BAD_OBJECTS[] = {
    BAD_OBJECT(enabled, 2),     BAD_OBJECT(has_jumped, 2),  BAD_OBJECT(heal_time, -1),
    BAD_OBJECT(heal_time, NAN), BAD_OBJECT(margin, 2e4),    BAD_OBJECT(raggedness, 1.5),
    BAD_OBJECT(rim, -0.1),      BAD_OBJECT(transform, 0),   BAD_OBJECT(transform, NAN),
    BAD_OBJECT(velocity, 2e4),  BAD_OBJECT(start_time, NAN)};

static const bad_field BAD_RIPPLES[] = {
    BAD_RIPPLE(waves, 0.5),     BAD_RIPPLE(start_time, INFINITY),
    BAD_RIPPLE(position, NAN),  BAD_RIPPLE(speed, 0),
    BAD_RIPPLE(wavelength, 0),  BAD_RIPPLE(range, -1),
    BAD_RIPPLE(push, INFINITY), BAD_RIPPLE(lift, NAN)};

START_TEST(a_bad_desc_is_refused) {
    const cumulus_result refusal = CUMULUS_ERROR_INVALID_ARGUMENT;
    add_wall();
    view *camera = view_of_wall();
    cumulus_disturber *object = add_sphere(plain_disturber(matrix_identity()), 40);
    cumulus_ripple *ripple = add_ripple(default_ripple());
    const picture before = fresh_frame(camera, 2);
    for (int i = 0; i < COUNT(BAD_OBJECTS); ++i) {
        cumulus_disturber_desc desc = plain_disturber(matrix_translation((vector){90, 0, 0}));
        spoil(&desc, &BAD_OBJECTS[i]);
        cumulus_disturber *made = NULL;
        assert_refused(cumulus_disturber_create(world(), &desc, &made), refusal,
                       BAD_OBJECTS[i].name);
        assert_refused(cumulus_disturber_set(object, &desc), refusal, BAD_OBJECTS[i].name);
        ck_assert_ptr_null(made);
    }
    for (int i = 0; i < COUNT(BAD_RIPPLES); ++i) {
        cumulus_ripple_desc desc = default_ripple();
        desc.lift = 50.0f;
        spoil(&desc, &BAD_RIPPLES[i]);
        cumulus_ripple *made = NULL;
        assert_refused(cumulus_ripple_create(world(), &desc, &made), refusal, BAD_RIPPLES[i].name);
        assert_refused(cumulus_ripple_set(ripple, &desc), refusal, BAD_RIPPLES[i].name);
        ck_assert_ptr_null(made);
    }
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
