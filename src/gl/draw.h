// The only kind of draw call that we make into the host's framebuffer.
#ifndef CML_GL_DRAW_H
#define CML_GL_DRAW_H

#include "gl/blend.h"
#include "gl/target.h"

// What the fragment shader does with its sources.
typedef enum cml_paint {
    CML_PAINT_AS_IT_IS,
    CML_PAINT_TONE_MAPPED,
    CML_PAINT_TWO_SOURCES, // radiance and transmittance, for CML_BLEND_OVER_COLOURED
    CML_PAINT_COUNT
} cml_paint;

// Makes sure that there are programs for the target, if it takes draws.
cumulus_result cml_draw_prepare(cml_gl *gl, const cml_target *target);

// Draws a triangle over `rectangle` (x, y, width and height in the framebuffer), blending into the
// first draw buffer's RGB. With multisampled depth it covers one side of each pixel's samples.
void cml_draw_blended(cml_gl *gl, cml_paint paint, const cml_target *target, const int rectangle[4],
                      cml_blend blend, const cml_render_blend_arguments *arguments);

#endif
