// A context's sets of billboards, and what cumulus_render asks of them.
#ifndef CML_BILLBOARD_SETS_H
#define CML_BILLBOARD_SETS_H

#include "billboard/quads.h"
#include "gl/buffer.h"
#include "gl/kernel.h"
#include "sky/overcast.h"

// All zero until there is a set. Nothing lasts from one frame to the next, so passes share it.
typedef struct cml_billboard_sets {
    cumulus_billboards *by_id[CUMULUS_MAX_BILLBOARD_SETS];
    cml_sheet sheet;
    cml_buffer buffer;
    cml_quad_table table;
} cml_billboard_sets;

// The sets must have been destroyed.
void cml_billboard_sets_stop(cml_billboard_sets *sets, cml_gl *gl);

// Whether the frame has any billboards, on screen or not.
bool cml_billboard_sets_are_drawn(const cml_billboard_sets *sets, const cml_frame_block *frame);

// Prepares the kernels, and sizes the buffer for the table's capacity.
cumulus_result cml_billboard_sets_prepare(cml_billboard_sets *sets, cml_gl *gl);

// Fills the table, and returns whether any billboard is on screen.
bool cml_billboard_sets_describe(cml_billboard_sets *sets, const cml_billboard_frame *frame,
                                 const cml_overcast *overcast);

// Uploads the table and computes each quad's light. Kernels can then read it by these resources.
void cml_billboard_sets_light(cml_billboard_sets *sets, cml_gl *gl, const cml_shared_sets *shared);
cml_billboards_resources cml_billboards_resources_of(const cml_billboard_sets *sets);

// The targets of a frame that has billboards but no volumes. The last two may be cml_no_texture.
typedef struct cml_billboard_images {
    const cml_texture *layer, *history_state, *deep_image;
} cml_billboard_images;

void cml_billboard_sets_draw(const cml_billboard_sets *sets, cml_gl *gl,
                             const cml_shared_sets *shared, const int size[2],
                             const cml_billboard_images *images);

#endif
