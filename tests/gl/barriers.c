/* Where the library places memory barriers, with no GL context. */
#include "gl/barriers.h"
#include "support/runner.h"

static cml_gl gl;
static GLbitfield placed;

static const cml_texture FIRST = {.name = 1};
static const cml_texture SECOND = {.name = 2};
static const cml_texture SHARED = {.name = 3, .is_shared = true};
static const cml_buffer BUFFER = {.name = 1};

static void GLAD_API_PTR note_barrier(GLbitfield bits) {
    placed |= bits;
}

static void start(void) {
    gl = (cml_gl){.call.MemoryBarrier = note_barrier};
}

/* The bits of the barrier that goes before such a dispatch. */
static GLbitfield dispatch(const cml_texture *texture, cml_access access) {
    placed = 0;
    cml_barriers_use_texture(&gl, texture, access);
    cml_barriers_place(&gl);
    return placed;
}

static GLbitfield end_call(void) {
    placed = 0;
    cml_barriers_hand_over(&gl);
    return placed;
}

START_TEST(only_two_reads_or_two_unordered_writes_may_overlap) {
    static const bool NEEDS_BARRIER[3][3] = {
        [CML_READ] = {false, true, true},
        [CML_WRITE] = {true, true, true},
        [CML_WRITE_UNORDERED] = {true, true, false},
    };
    const cml_access earlier = (cml_access)(_i / 3);
    const cml_access later = (cml_access)(_i % 3);
    start();
    ck_assert_uint_eq(dispatch(&FIRST, earlier), 0);
    ck_assert_uint_eq(dispatch(&SECOND, CML_WRITE), 0);
    const GLbitfield bits = dispatch(&FIRST, later);
    ck_assert_int_eq((bits & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT) != 0,
                     NEEDS_BARRIER[earlier][later]);
}
END_TEST

START_TEST(one_barrier_serves_all_that_came_before_it) {
    start();
    dispatch(&FIRST, CML_WRITE);
    dispatch(&SECOND, CML_WRITE);
    ck_assert(dispatch(&FIRST, CML_READ) & GL_TEXTURE_FETCH_BARRIER_BIT);
    ck_assert_uint_eq(dispatch(&SECOND, CML_READ), 0);
}
END_TEST

START_TEST(a_transfer_waits_for_writes_of_its_own_object) {
    start();
    cml_barriers_use_buffer(&gl, &BUFFER, CML_WRITE);
    dispatch(&FIRST, CML_READ);
    cml_barriers_before_texture_transfer(&gl, &FIRST);
    ck_assert_uint_eq(placed, 0);
    cml_barriers_before_buffer_transfer(&gl, &BUFFER);
    ck_assert(placed & GL_BUFFER_UPDATE_BARRIER_BIT);
}
END_TEST

START_TEST(a_shared_texture_has_a_barrier_on_each_side_of_every_call) {
    start();
    for (int call = 0; call < 2; ++call) {
        ck_assert(dispatch(&SHARED, CML_WRITE) & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
        ck_assert(dispatch(&SHARED, CML_READ));
        ck_assert(end_call() & GL_FRAMEBUFFER_BARRIER_BIT);
    }
    dispatch(&FIRST, CML_WRITE);
    ck_assert_uint_eq(end_call(), 0);
}
END_TEST

START_TEST(unordered_writes_are_ordered_between_calls) {
    start();
    dispatch(&FIRST, CML_WRITE_UNORDERED);
    end_call();
    ck_assert(dispatch(&FIRST, CML_WRITE_UNORDERED));
}
END_TEST

START_TEST(a_write_is_not_forgotten_after_many_other_uses) {
    start();
    dispatch(&FIRST, CML_WRITE);
    GLbitfield bits = 0;
    for (int i = 0; i < 3 * CML_TRACKED_USES; ++i) {
        bits |= dispatch(&SECOND, CML_READ);
    }
    ck_assert((bits | dispatch(&FIRST, CML_READ)) & GL_TEXTURE_FETCH_BARRIER_BIT);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("barriers");
    TCase *group = runner_add_group(suite, "barriers");
    tcase_add_loop_test(group, only_two_reads_or_two_unordered_writes_may_overlap, 0, 9);
    tcase_add_test(group, one_barrier_serves_all_that_came_before_it);
    tcase_add_test(group, a_transfer_waits_for_writes_of_its_own_object);
    tcase_add_test(group, a_shared_texture_has_a_barrier_on_each_side_of_every_call);
    tcase_add_test(group, unordered_writes_are_ordered_between_calls);
    tcase_add_test(group, a_write_is_not_forgotten_after_many_other_uses);
    return suite;
}
