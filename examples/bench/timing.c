#include "timing.h"

#include "clock.h"
#include "complain.h"
#include "headless.h"

#include <stdlib.h>

/* As a swap chain allows: the GPU always has a frame waiting, and the driver's queue never fills,
 * which would count as CPU time. */
enum { FRAMES_IN_FLIGHT = 3 };
enum { WARM_UP_FRAMES = 4 };
/* Long enough for an idle GPU to raise its clocks. */
static const double WARM_UP_MS = 250.0;

typedef struct pacer {
    GLsync fences[FRAMES_IN_FLIGHT];
    size_t next;
} pacer;

/* Sends the frame to the GPU in one piece, and waits until there is room for another. */
static void pacer_end_frame(pacer *pace) {
    pace->fences[pace->next] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    pace->next = (pace->next + 1) % FRAMES_IN_FLIGHT;
    if (pace->fences[pace->next]) {
        glClientWaitSync(pace->fences[pace->next], 0, UINT64_MAX);
        glDeleteSync(pace->fences[pace->next]);
        pace->fences[pace->next] = NULL;
    }
}

static void pacer_finish(pacer *pace) {
    glFinish();
    for (int index = 0; index < FRAMES_IN_FLIGHT; ++index) {
        glDeleteSync(pace->fences[index]);
    }
}

static int compare_doubles(const void *first, const void *second) {
    const double difference = *(const double *)first - *(const double *)second;
    return (difference > 0.0) - (difference < 0.0);
}

double percentile(double *values, size_t count, size_t percent) {
    qsort(values, count, sizeof *values, compare_doubles);
    return values[(count * percent + 99) / 100 - 1];
}

static bool begin_frame(const flight *route, int index, cumulus_frame *frame) {
    const bool begun = flight_begin_frame(route, index, frame);
    extras_begin_frame(&route->asked, frame);
    if (frame->framebuffer != route->set->canvas.framebuffer) {
        flight_draw_scenery(route, index, frame);
    }
    return begun;
}

static bool draw_frame(const flight *route, cumulus_pass *pass, int index) {
    cumulus_frame frame;
    return begin_frame(route, index, &frame) &&
           stage_check(route->set, extras_render(&route->asked, pass, &frame));
}

/* Repeats the frames that lead up to frame 0. */
static bool warm_up(const flight *route, cumulus_pass *pass, pacer *pace) {
    const double start_ms = clock_ms();
    do {
        for (int index = -WARM_UP_FRAMES; index < 0; ++index) {
            if (!draw_frame(route, pass, index)) {
                return false;
            }
            pacer_end_frame(pace);
        }
    } while (clock_ms() - start_ms < WARM_UP_MS);
    return true;
}

/* llvmpipe's timestamps miss compute work, so software renderers are timed like this. */
static bool time_by_clock(const flight *route, cumulus_pass *pass, int index, double *frame_ms,
                          double *cpu_ms) {
    cumulus_frame frame;
    if (!begin_frame(route, index, &frame)) {
        return false;
    }
    glFinish();
    const double start_ms = clock_ms();
    const cumulus_result result = extras_render(&route->asked, pass, &frame);
    *cpu_ms = clock_ms() - start_ms;
    glFinish();
    *frame_ms = clock_ms() - start_ms;
    return stage_check(route->set, result);
}

static bool fly_by_clock(const flight *route, cumulus_pass *pass, double *frame_ms,
                         double *cpu_ms) {
    pacer pace = {0};
    bool flown = warm_up(route, pass, &pace);
    pacer_finish(&pace);
    for (int index = 0; flown && index < route->frames; ++index) {
        flown = time_by_clock(route, pass, index, &frame_ms[index], &cpu_ms[index]);
    }
    return flown;
}

static bool time_by_timestamps(const flight *route, cumulus_pass *pass, int index,
                               const GLuint queries[2], double *cpu_ms) {
    cumulus_frame frame;
    if (!begin_frame(route, index, &frame)) {
        return false;
    }
    glQueryCounter(queries[0], GL_TIMESTAMP);
    const double start_ms = clock_ms();
    const cumulus_result result = extras_render(&route->asked, pass, &frame);
    *cpu_ms = clock_ms() - start_ms;
    glQueryCounter(queries[1], GL_TIMESTAMP);
    return stage_check(route->set, result);
}

static double elapsed_ms(const GLuint queries[2]) {
    GLuint64 start_ns = 0;
    GLuint64 end_ns = 0;
    glGetQueryObjectui64v(queries[0], GL_QUERY_RESULT, &start_ns);
    glGetQueryObjectui64v(queries[1], GL_QUERY_RESULT, &end_ns);
    return (double)(end_ns - start_ns) * 1e-6;
}

/* No timestamp is read until the flight is over. */
static bool fly_by_timestamps(const flight *route, cumulus_pass *pass, double *frame_ms,
                              double *cpu_ms) {
    GLuint(*queries)[2] = calloc((size_t)route->frames, sizeof *queries);
    if (!queries) {
        return COMPLAIN("no memory to time %d frames", route->frames);
    }
    glGenQueries(2 * route->frames, (GLuint *)queries);
    pacer pace = {0};
    bool flown = warm_up(route, pass, &pace);
    for (int index = 0; flown && index < route->frames; ++index) {
        flown = time_by_timestamps(route, pass, index, queries[index], &cpu_ms[index]);
        pacer_end_frame(&pace);
    }
    pacer_finish(&pace);
    for (int index = 0; flown && index < route->frames; ++index) {
        frame_ms[index] = elapsed_ms(queries[index]);
    }
    glDeleteQueries(2 * route->frames, (GLuint *)queries);
    free(queries);
    return flown;
}

bool time_frames(const flight *route, cumulus_pass *pass, frame_times *times) {
    const size_t count = (size_t)route->frames;
    double *frame_ms = calloc(2 * count, sizeof *frame_ms);
    if (!frame_ms) {
        return COMPLAIN("no memory to time %d frames", route->frames);
    }
    double *cpu_ms = frame_ms + count;
    const bool timed = time_by_clock(route, pass, 0, &times->first_frame_ms, cpu_ms) &&
                       (headless_is_software() ? fly_by_clock(route, pass, frame_ms, cpu_ms)
                                               : fly_by_timestamps(route, pass, frame_ms, cpu_ms));
    times->frame_ms = percentile(frame_ms, count, 50);
    times->frame_p99_ms = percentile(frame_ms, count, 99);
    times->cpu_ms = percentile(cpu_ms, count, 50);
    free(frame_ms);
    return timed;
}

/* Averages the figures that the pass has after each frame. They may be a few frames old. */
static bool collect_stage_times(const flight *route, cumulus_pass *pass, stage_times *times) {
    pacer pace = {0};
    cumulus_pass_stats stats;
    cumulus_pass_stats_init(&stats, sizeof stats);
    const double share_ms = 1e3 / route->frames;
    bool flown = warm_up(route, pass, &pace);
    for (int index = 0; flown && index < route->frames; ++index) {
        flown = draw_frame(route, pass, index) &&
                stage_check(route->set, cumulus_pass_get_stats(pass, &stats));
        pacer_end_frame(&pace);
        times->weather_ms += share_ms * stats.weather_time;
        times->light_ms += share_ms * stats.light_time;
        times->sky_ms += share_ms * stats.sky_time;
        times->march_ms += share_ms * stats.march_time;
        times->resolve_ms += share_ms * stats.resolve_time;
        times->composite_ms += share_ms * stats.composite_time;
    }
    pacer_finish(&pace);
    return flown && (stats.frame > 0 || COMPLAIN("the driver's timestamps never arrived"));
}

bool time_stages(const flight *route, stage_times *times) {
    cumulus_pass_desc desc = route->set->pass_desc;
    desc.measure = headless_is_software() ? CUMULUS_MEASURE_WORK : CUMULUS_MEASURE_TIME;
    cumulus_pass *pass = NULL;
    *times = (stage_times){0};
    const bool timed =
        stage_check(route->set, cumulus_pass_create(route->set->context, &desc, &pass)) &&
        collect_stage_times(route, pass, times);
    cumulus_pass_destroy(pass);
    return timed;
}

static bool fly_in_real_time(const flight *route, cumulus_pass *pass, double *update_ms) {
    pacer pace = {0};
    bool flown = warm_up(route, pass, &pace);
    for (int index = 0; flown && index < route->frames; ++index) {
        const cumulus_scene_view view =
            level_view_to_world(&route->ground, flight_view_at(route, index));
        const double start_ms = clock_ms();
        flown = stage_play_sequences(route->set, view.time, false);
        update_ms[index] = clock_ms() - start_ms;
        const cumulus_frame frame = stage_begin_frame(route->set, &view);
        flown = flown && stage_check(route->set, cumulus_render(pass, &frame));
        pacer_end_frame(&pace);
        while (clock_ms() - start_ms < 1e3 / FRAMES_PER_SECOND) {
            /* Busy-wait, since after a sleep the next timing would include the core waking up. */
        }
    }
    pacer_finish(&pace);
    return flown;
}

bool time_sequences(const flight *route, sequence_times *times) {
    const stage *set = route->set;
    const size_t count = (size_t)route->frames;
    double *update_ms = calloc(count, sizeof *update_ms);
    if (!update_ms) {
        return COMPLAIN("no memory to time %d frames", route->frames);
    }
    cumulus_pass *pass = NULL;
    const bool timed =
        stage_check(set, cumulus_pass_create(set->context, &set->pass_desc, &pass)) &&
        fly_in_real_time(route, pass, update_ms);
    *times = (sequence_times){.p99_ms = percentile(update_ms, count, 99)};
    for (size_t index = 0; index < count; ++index) {
        times->mean_ms += update_ms[index] / route->frames;
    }
    cumulus_pass_destroy(pass);
    free(update_ms);
    return timed;
}

bool time_tables(const stage *set, double *tables_ms) {
    cumulus_atmosphere *atmosphere = cumulus_scene_atmosphere(set->scene);
    *tables_ms = 0.0;
    if (!atmosphere) {
        return true;
    }
    cumulus_atmosphere_desc desc;
    cumulus_atmosphere_desc_init(&desc, sizeof desc);
    if (!stage_check(set, cumulus_atmosphere_get(atmosphere, &desc))) {
        return false;
    }
    /* Any change makes the tables stale, and this one alters none of the work. */
    desc.ground_albedo[0] += desc.ground_albedo[0] < 0.5f ? 0.001f : -0.001f;
    glFinish();
    const double start_ms = clock_ms();
    const bool built = stage_check(set, cumulus_atmosphere_set(atmosphere, &desc)) &&
                       stage_check(set, cumulus_atmosphere_finish(atmosphere));
    glFinish();
    *tables_ms = clock_ms() - start_ms;
    return built;
}
