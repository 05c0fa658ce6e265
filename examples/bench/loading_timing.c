#include "loading_timing.h"

#include "bare_context.h"
#include "camera.h"
#include "clock.h"
#include "complain.h"
#include "headless.h"
#include "target.h"

#include <cumulus/cumulus.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

static const uint32_t FEATURES = CUMULUS_FEATURE_ATMOSPHERE | CUMULUS_FEATURE_WEATHER;

typedef struct stopwatch {
    double start_ms, lap_start_ms, longest_lap_ms;
} stopwatch;

static stopwatch stopwatch_start(void) {
    const double now_ms = clock_ms();
    return (stopwatch){now_ms, now_ms, 0.0};
}

/* Returns the time since the start. */
static double stopwatch_lap(stopwatch *watch) {
    glFinish();
    const double now_ms = clock_ms();
    watch->longest_lap_ms = fmax(watch->longest_lap_ms, now_ms - watch->lap_start_ms);
    watch->lap_start_ms = now_ms;
    return now_ms - watch->start_ms;
}

bool parse_loading_way(const char *text, loading_way *way) {
    *way = strcasecmp(text, "here") == 0     ? LOADING_HERE
           : strcasecmp(text, "thread") == 0 ? LOADING_THREAD
                                             : LOADING_UNTIMED;
    return *way != LOADING_UNTIMED ||
           COMPLAIN("--loading is '%s'; it must be here or thread", text);
}

static bool check(cumulus_context *context, cumulus_result result) {
    return result == CUMULUS_OK || COMPLAIN("%s", cumulus_context_error(context));
}

static bool prepare_shaders(cumulus_context *context, stopwatch *watch) {
    float progress = 0.0f;
    while (progress < 1.0f) {
        if (!check(context, cumulus_context_prepare(context, FEATURES, &progress))) {
            return false;
        }
        stopwatch_lap(watch);
    }
    return true;
}

typedef struct compiler {
    void *programs;
    size_t size;
    bool has_succeeded;
    atomic_bool has_ended;
} compiler;

static bool export_programs(cumulus_context *context, compiler *job) {
    if (!check(context, cumulus_context_get_programs_size(context, &job->size))) {
        return false;
    }
    job->programs = malloc(job->size);
    return job->programs
               ? check(context, cumulus_context_export_programs(context, job->programs, job->size))
               : COMPLAIN("no memory for the programs");
}

static void *run_compiler(void *argument) {
    compiler *job = argument;
    headless gl = {0};
    cumulus_context *context = NULL;
    stopwatch unread = stopwatch_start();
    job->has_succeeded = (headless_create(&gl, NULL) || COMPLAIN("%s", gl.error)) &&
                         bare_context_create(&context) && prepare_shaders(context, &unread) &&
                         export_programs(context, job);
    cumulus_context_destroy(context);
    headless_destroy(&gl);
    atomic_store(&job->has_ended, true);
    return NULL;
}

/* Meanwhile this thread keeps clearing its picture, which shows whether the driver holds it up. */
static bool compile_on_a_thread(cumulus_context *context, const target *canvas, stopwatch *watch) {
    compiler job = {0};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_compiler, &job) != 0) {
        return COMPLAIN("cannot start a thread");
    }
    while (!atomic_load(&job.has_ended)) {
        target_clear(canvas, (const float[3]){0}, 1.0f);
        nanosleep(&(const struct timespec){.tv_nsec = 1000000}, NULL);
        stopwatch_lap(watch);
    }
    pthread_join(thread, NULL);
    const bool imported =
        job.has_succeeded &&
        check(context, cumulus_context_import_programs(context, job.programs, job.size));
    free(job.programs);
    stopwatch_lap(watch);
    return imported;
}

static cumulus_frame frame_into(const target *canvas) {
    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.framebuffer = canvas->framebuffer;
    frame.depth_texture = canvas->depth_texture;
    frame.viewport[2] = canvas->width;
    frame.viewport[3] = canvas->height;
    camera_look_at((const double[]){0, 2, 0}, (const double[]){0, 472, -1000}, frame.view);
    camera_perspective(0.87, (double)canvas->width / canvas->height, 0.1, INFINITY,
                       frame.projection);
    return frame;
}

static bool time_first_sky(cumulus_context *context, const target *canvas, loading_times *times) {
    cumulus_atmosphere *atmosphere = NULL;
    cumulus_weather *weather = NULL;
    cumulus_pass *pass = NULL;
    stopwatch watch = stopwatch_start();
    bool timed = check(context, cumulus_atmosphere_create(context, NULL, &atmosphere)) &&
                 check(context, cumulus_weather_create(context, NULL, &weather)) &&
                 check(context, cumulus_pass_create(context, NULL, &pass));
    times->objects_ms = stopwatch_lap(&watch);

    const cumulus_frame frame = frame_into(canvas);
    watch = stopwatch_start();
    for (float progress = 0.0f; timed && progress < 1.0f;) {
        timed = check(context, cumulus_pass_prepare(pass, &frame, &progress));
        times->clouds_ms = stopwatch_lap(&watch);
    }
    times->clouds_stall_ms = watch.longest_lap_ms;

    watch = stopwatch_start();
    timed = timed && check(context, cumulus_render(pass, &frame));
    times->first_frame_ms = stopwatch_lap(&watch);
    return timed;
}

bool time_loading(loading_way way, int width, int height, loading_times *times) {
    target canvas = {0};
    cumulus_context *context = NULL;
    bool timed = (target_create(&canvas, width, height, GL_RGBA16F) ||
                  COMPLAIN("the driver cannot make a framebuffer of %dx%d", width, height)) &&
                 bare_context_create(&context);
    if (timed) {
        target_clear(&canvas, (const float[3]){0}, 1.0f);
        glFinish();
        stopwatch watch = stopwatch_start();
        timed = (way == LOADING_HERE || compile_on_a_thread(context, &canvas, &watch)) &&
                prepare_shaders(context, &watch);
        times->shaders_ms = stopwatch_lap(&watch);
        times->shaders_stall_ms = watch.longest_lap_ms;
    }
    timed = timed && time_first_sky(context, &canvas, times);
    cumulus_context_destroy(context);
    target_destroy(&canvas);
    return timed;
}
