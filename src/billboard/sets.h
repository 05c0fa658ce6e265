// A context's sets of billboards, and what cumulus_render asks of them.
#ifndef CML_BILLBOARD_SETS_H
#define CML_BILLBOARD_SETS_H

#include "billboard/quads.h"
#include "gl/buffer.h"
#include "gl/program.h"
#include "sky/overcast.h"

enum {
    CML_BILLBOARD_MIP,
    CML_BILLBOARD_BAKE,
    CML_BILLBOARD_LIGHT,
    CML_BILLBOARD_DRAW,
    CML_BILLBOARD_KERNELS
};

// All zero until there is a set. Nothing lasts from one frame to the next, so passes share it.
typedef struct cml_billboard_sets {
    cumulus_billboards *seats[CUMULUS_MAX_BILLBOARD_SETS];
    cml_sheet sheet;
    cml_program kernels[CML_BILLBOARD_KERNELS]; // each is compiled when it is first needed
    cml_buffer buffer;
    cml_quad_table table;
} cml_billboard_sets;

// The sets must have been destroyed.
void cml_billboard_sets_stop(cml_billboard_sets *sets, cml_gl *gl);

// Whether the frame has any billboards, on screen or not.
bool cml_billboard_sets_are_drawn(const cml_billboard_sets *sets, const struct frame_record *frame);

// Makes sure that there are kernels and a buffer for them.
cumulus_result cml_billboard_sets_prepare(cml_billboard_sets *sets, cml_gl *gl);

// Fills the table, and returns whether any billboard is on screen.
bool cml_billboard_sets_describe(cml_billboard_sets *sets, const cml_outlook *outlook,
                                 const cml_overcast *overcast);

// With the frame and the sky bound: lights the table's quads, and binds all that
// shaders/billboard/hit.glsl reads.
void cml_billboard_sets_light(cml_billboard_sets *sets, cml_gl *gl);

// Then draws them into a layer of the viewport's size. `history_state` may be NULL.
void cml_billboard_sets_draw(const cml_billboard_sets *sets, cml_gl *gl, const int size[2],
                             const cml_texture *layer, const cml_texture *history_state);

#endif
