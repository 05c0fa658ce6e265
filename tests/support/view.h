/* A host's camera: a pass, a framebuffer and the frame that joins them. Tests change `frame` and
 * `background` directly. A view lasts until the test ends. */
#ifndef TESTS_VIEW_H
#define TESTS_VIEW_H

#include "geometry.h"
#include "picture.h"
#include "world.h"

/* Frames for which a still camera waits before its picture is judged: half a second of play. */
enum { SETTLING_FRAMES = 32 };
enum { QUALITY_COUNT = CUMULUS_QUALITY_REFERENCE + 1 };

typedef struct view {
    cumulus_pass *pass;
    const target *canvas;
    cumulus_frame frame;
    float background[3];
} view;

/* RGBA32F and blue, 600 m south of the origin and facing it, with a 40 degree lens. */
view *view_create(int width, int height, cumulus_quality quality);
/* Also sets the viewport to all of it. */
void view_use_target(view *camera, const target *canvas);

void view_look(view *camera, vector position, vector looked_at);
/* For the viewport's shape, from 0.1 m to infinity. */
void view_set_lens(view *camera, double fov_y);
/* Parallel rays, over a window of this height. */
void view_set_orthographic(view *camera, double height);
/* Through the centre of a pixel of the viewport, for a rigid view and either projection above. */
ray view_ray(const view *camera, int x, int y);

cumulus_pass_desc view_pass_desc(const view *camera);
cumulus_pass_stats view_stats(const view *camera);
void view_set_measure(view *camera, cumulus_measure measure);
void view_set_debug(view *camera, cumulus_debug_view debug_view);

/* Stores one value for each pixel in the target's depth texture, and hands that to the frame. */
void view_set_depth(view *camera, const float *depths);
/* What GL's default convention stores for geometry this far ahead, under the frame's projection. */
float view_depth_at(const view *camera, double distance);
/* Geometry that faces the camera and fills the picture. */
void view_set_wall(view *camera, double distance);

/* Clears the colour to the background, and leaves the depth. */
void view_clear(const view *camera);
/* Clears and draws this many frames, and reads the last. */
picture view_render(view *camera, int frames);
/* The same, from a camera cut until the temporal history has converged. */
picture view_settle(view *camera);

/* One frame at reference quality, of the same frame and target but through a pass of its own. */
picture view_reference(const view *camera);

#endif
