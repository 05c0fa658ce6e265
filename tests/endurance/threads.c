/* Separate contexts are independent. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/picture.h"
#include "support/world.h"
#include "tour.h"

#include <pthread.h>

typedef struct worker {
    const headless *gl;
    tour *trip;
    picture seen; /* the reference pass's pictures, one above the other */
    const char *failed_step;
} worker;

static void take_tour(worker *self) {
    tour *trip = self->trip;
    for (int i = 0; i < TOUR_STEP_COUNT && self->failed_step == NULL; ++i) {
        if (TOUR_STEPS[i].take(trip) != CUMULUS_OK ||
            (trip->reference != NULL && tour_draw_reference(trip) != CUMULUS_OK)) {
            self->failed_step = TOUR_STEPS[i].name;
        } else if (trip->reference != NULL) {
            target_read(&trip->canvases[0], picture_at(self->seen, 0, i * TOUR_HEIGHT));
        }
    }
    tour_end(trip);
}

static void *work(void *state) {
    worker *self = state;
    if (eglBindAPI(EGL_OPENGL_API) && headless_make_current(self->gl)) {
        take_tour(self);
        headless_release(self->gl);
    } else {
        self->failed_step = "making the context current";
    }
    return NULL;
}

static void make_current(void *gl) {
    headless_make_current(gl);
}

/* Its time starts at `time`, so that no two draw the same. */
static worker worker_create(double time, bool has_own_display) {
    headless_options options = headless_defaults();
    options.surfaceless = has_own_display;
    const headless *gl = host_open(options);
    cumulus_context_desc desc = world_desc();
    desc.log = NULL;
    tour *trip = tour_create(desc);
    trip->frame.time = time;
    cleanup_add(make_current, (void *)gl);
    ck_assert(headless_release(gl));
    return (worker){gl, trip, picture_create(TOUR_WIDTH, TOUR_STEP_COUNT * TOUR_HEIGHT), NULL};
}

START_TEST(two_contexts_on_two_threads_draw_what_each_does_alone) {
    /* llvmpipe 22 can crash when two contexts of one display draw at once. */
    host_shared();
    const bool needs_two_displays = headless_is_software();
    worker alone[2] = {worker_create(0, false), worker_create(20, false)};
    worker together[2] = {worker_create(0, false), worker_create(20, needs_two_displays)};
    ck_assert(!needs_two_displays || together[0].gl->display != together[1].gl->display);
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, work, &together[1]), 0);
    work(&together[0]);
    ck_assert_int_eq(pthread_join(other, NULL), 0);

    for (int i = 0; i < 2; ++i) {
        work(&alone[i]);
        ck_assert_pstr_eq(alone[i].failed_step, NULL);
        ck_assert_pstr_eq(together[i].failed_step, NULL);
        ck_assert(picture_equals(together[i].seen, alone[i].seen));
    }
    ck_assert(!picture_equals(alone[0].seen, alone[1].seen));
}
END_TEST

void add_thread_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "threads");
    tcase_add_test(group, two_contexts_on_two_threads_draw_what_each_does_alone);
}
