/* A scene file, loaded into a context of its own, and a framebuffer to draw it in. A GL context
 * must be current. The functions complain when they fail. */
#ifndef EXAMPLE_STAGE_H
#define EXAMPLE_STAGE_H

#include "level.h"
#include "target.h"

#include <cumulus/io.h>

typedef struct stage_options {
    int width;
    int height;
    GLenum colour_format;
    /* Each may be AS_THE_SCENE_SAYS. */
    uint32_t quality;
    uint32_t debug_view;
    /* NULL for a headless context. */
    cumulus_gl_function (*get_proc_address)(void *user, const char *name);
} stage_options;

typedef struct stage {
    cumulus_context *context;
    cumulus_scene *scene;
    cumulus_scene_view view;
    cumulus_pass_desc pass_desc; /* the scene's, with the options over it */
    target canvas;
    double startup_ms; /* to create the context */
    double load_ms;    /* to read the scene and build its volumes */
} stage;

/* A NULL path gives an empty scene. Close the stage whether or not this succeeds, and do not move
 * it in between. */
bool stage_open(stage *set, const char *scene_path, const stage_options *options);
void stage_close(stage *set);

/* Whether a call on the stage's context succeeded. */
bool stage_check(const stage *set, cumulus_result result);

/* Whether a file can be written without harm to those that the scene reads. */
bool stage_check_output(const stage *set, const char *path);

/* The library's suggestion for the stage's view, as it is now. */
bool stage_suggest_exposure(const stage *set, double *exposure);
/* Gives the view that exposure, if it asks for an automatic one. */
bool stage_adapt_exposure(stage *set);

/* Brings the scene's numbered files to a time. */
bool stage_play_sequences(const stage *set, double time, bool waits);

/* The host's part of a frame: clears to the view's background, and describes it for the library. */
cumulus_frame stage_begin_frame(const stage *set, const cumulus_scene_view *view);
/* The same in another framebuffer, for a host that draws geometry too. */
cumulus_frame stage_begin_frame_in(const stage *set, const target *canvas,
                                   const cumulus_scene_view *view, double near_plane);

/* How many frames it takes for a new pass's history to converge. */
int stage_frames_to_settle(const cumulus_pass_desc *desc);

/* Draws one frame of the scene's own view. */
bool stage_draw_still(const stage *set, cumulus_pass *pass);

/* A path-traced frame ends with its longest path, while most of the GPU is idle. With this many
 * paths to a pixel, that wait is a small part of it. */
enum { PATHS_PER_BATCH = 64 };
/* Has a pass's next frame trace a batch of the paths that are left, and takes it off them. */
bool stage_batch_paths(const stage *set, cumulus_pass *pass, int *paths_left);

#endif
