/* The violent flight's geometry: rows of masts beside the course, wires one pixel wide between
 * them, and two wings that fly with the camera. */
#ifndef BENCH_OBSTACLES_H
#define BENCH_OBSTACLES_H

#include "stage.h"

/* All zero for none. */
typedef struct obstacles {
    GLuint program;
    GLuint vertex_array;
    GLuint vertex_buffer;
} obstacles;

/* Complains when it fails. Destroy them either way. */
bool obstacles_create(obstacles *scenery);
void obstacles_destroy(obstacles *scenery);

/* Draws colour and depth into the bound framebuffer, as the frame's camera sees them. The course
 * is level, and runs from `start`'s position toward its target. Wires get an alpha of 0, which the
 * library leaves alone, and the rest get 1. */
void obstacles_draw(const obstacles *scenery, const cumulus_scene_view *start, const double eye[3],
                    const cumulus_frame *frame);

#endif
