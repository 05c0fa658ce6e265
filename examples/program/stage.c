#include "stage.h"

#include "arguments.h"
#include "camera.h"
#include "clock.h"
#include "complain.h"
#include "headless.h"
#include "table_cache.h"

#include <math.h>

/* Metres. Rays start here, so it is too short to hide any cloud. */
static const double NEAR_PLANE = 0.01;

/* Once there is a context, its errors are reported by whoever made the call. */
static void log_message(void *user, uint32_t level, const char *message) {
    const stage *set = user;
    if (level == CUMULUS_LOG_WARNING || (level == CUMULUS_LOG_ERROR && !set->context)) {
        warnx("%s", message);
    }
}

static bool create_context(stage *set, const char *path, const stage_options *options) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.user = set;
    desc.get_proc_address =
        options->get_proc_address ? options->get_proc_address : headless_get_proc_address;
    desc.log = log_message;
    cumulus_io_error error;
    if (path && cumulus_scene_read_world(path, &desc, &error) != CUMULUS_OK) {
        return COMPLAIN("%s", error.message);
    }

    const double start_ms = clock_ms();
    const cumulus_result result = cumulus_context_create(&desc, &set->context);
    glFinish();
    set->startup_ms = clock_ms() - start_ms;
    return result == CUMULUS_OK || COMPLAIN("cannot start: %s", cumulus_result_string(result));
}

static bool load_scene(stage *set, const char *path) {
    cumulus_io_error error;
    cumulus_scene_view_init(&set->view, sizeof set->view);
    cumulus_pass_desc_init(&set->pass_desc, sizeof set->pass_desc);

    const double start_ms = clock_ms();
    const cumulus_result made = path ? cumulus_scene_load(set->context, path, &set->scene, &error)
                                     : cumulus_scene_create(set->context, &set->scene, &error);
    if (made != CUMULUS_OK ||
        cumulus_scene_get_view(set->scene, &set->view, &error) != CUMULUS_OK ||
        cumulus_scene_get_pass(set->scene, &set->pass_desc, &error) != CUMULUS_OK) {
        return COMPLAIN("%s", error.message);
    }
    cumulus_atmosphere *atmosphere = cumulus_scene_atmosphere(set->scene);
    if (atmosphere && !stage_check(set, table_cache_provide(atmosphere))) {
        return false;
    }
    glFinish();
    set->load_ms = clock_ms() - start_ms;
    return true;
}

bool stage_open(stage *set, const char *scene_path, const stage_options *options) {
    *set = (stage){0};
    if (!target_create(&set->canvas, options->width, options->height, options->colour_format)) {
        return COMPLAIN("the driver cannot make a framebuffer of %dx%d", options->width,
                        options->height);
    }
    if (!create_context(set, scene_path, options) || !load_scene(set, scene_path)) {
        return false;
    }
    if (options->quality != AS_THE_SCENE_SAYS) {
        set->pass_desc.quality = options->quality;
    }
    if (options->debug_view != AS_THE_SCENE_SAYS) {
        set->pass_desc.debug_view = options->debug_view;
    }
    return true;
}

void stage_close(stage *set) {
    cumulus_scene_destroy(set->scene);
    cumulus_context_destroy(set->context);
    target_destroy(&set->canvas);
    *set = (stage){0};
}

bool stage_check(const stage *set, cumulus_result result) {
    return result == CUMULUS_OK || COMPLAIN("%s", cumulus_context_error(set->context));
}

bool stage_check_output(const stage *set, const char *path) {
    cumulus_io_error error;
    return cumulus_scene_check_output(set->scene, path, &error) == CUMULUS_OK ||
           COMPLAIN("%s", error.message);
}

bool stage_suggest_exposure(const stage *set, double *exposure) {
    float suggested = 1.0f;
    if (!stage_check(set, cumulus_context_suggest_exposure(set->context, set->view.position,
                                                           set->view.time, &suggested))) {
        return false;
    }
    *exposure = suggested;
    return true;
}

bool stage_adapt_exposure(stage *set) {
    return !set->view.auto_exposure || stage_suggest_exposure(set, &set->view.exposure);
}

cumulus_frame stage_begin_frame(const stage *set, const cumulus_scene_view *view) {
    return stage_begin_frame_in(set, &set->canvas, view, NEAR_PLANE);
}

cumulus_frame stage_begin_frame_in(const stage *set, const target *canvas,
                                   const cumulus_scene_view *view, double near_plane) {
    float background[3];
    for (int channel = 0; channel < 3; ++channel) {
        background[channel] = (float)(view->background[channel] * view->exposure);
    }
    target_clear(canvas, background, 1.0f);

    cumulus_frame frame;
    cumulus_frame_init(&frame, sizeof frame);
    frame.framebuffer = canvas->framebuffer;
    frame.depth_texture = canvas->depth_texture;
    frame.viewport[2] = canvas->width;
    frame.viewport[3] = canvas->height;
    frame.time = view->time;
    frame.exposure = (float)view->exposure;
    level_look_at(set->context, view, frame.view);
    camera_perspective(view->fov_y, (double)canvas->width / canvas->height, near_plane, INFINITY,
                       frame.projection);
    return frame;
}

int stage_frames_to_settle(const cumulus_pass_desc *desc) {
    return desc->quality >= CUMULUS_QUALITY_REFERENCE ? 1 : 32;
}

bool stage_play_sequences(const stage *set, double time, bool waits) {
    cumulus_io_error error;
    if (cumulus_scene_update(set->scene, time, waits, &error) != CUMULUS_OK) {
        warnx("%s", error.message);
        return false;
    }
    return true;
}

bool stage_draw_still(const stage *set, cumulus_pass *pass) {
    const cumulus_frame frame = stage_begin_frame(set, &set->view);
    return stage_play_sequences(set, frame.time, true) &&
           stage_check(set, cumulus_render(pass, &frame));
}

bool stage_batch_paths(const stage *set, cumulus_pass *pass, int *paths_left) {
    cumulus_pass_desc desc;
    cumulus_pass_desc_init(&desc, sizeof desc);
    const int batch = *paths_left < PATHS_PER_BATCH ? *paths_left : PATHS_PER_BATCH;
    *paths_left -= batch;
    if (!stage_check(set, cumulus_pass_get(pass, &desc))) {
        return false;
    }
    desc.paths_per_frame = (uint32_t)batch;
    return stage_check(set, cumulus_pass_set(pass, &desc));
}
