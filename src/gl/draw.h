// The only kind of draw call that we make into the host's framebuffer.
#ifndef CML_GL_DRAW_H
#define CML_GL_DRAW_H

#include "gl/blend.h"
#include "gl/program.h"
#include "gl/target.h"

// What is drawn from UNIT_SOURCE.
typedef enum cml_paint {
    CML_PAINT_AS_IT_IS,
    CML_PAINT_TONE_MAPPED,
    CML_PAINT_TWO_SOURCES, // with UNIT_SECOND_SOURCE
    CML_PAINT_COUNT
} cml_paint;

// Makes sure that there are programs for the target, if it takes draws.
cumulus_result cml_draw_prepare(cml_gl *gl, const cml_target *target);
void cml_draw_stop(cml_gl *gl);

// Draws a triangle over `rectangle` (x, y, width and height in the framebuffer), blending into the
// first draw buffer's RGB. With multisampled depth it covers one side of each pixel's samples.
void cml_draw_blended(cml_gl *gl, cml_paint paint, const cml_target *target, const int rectangle[4],
                      cml_blend blend);

#endif
