// The only kind of draw call that we make into the host's framebuffer.
#ifndef CML_GL_DRAW_H
#define CML_GL_DRAW_H

#include "gl/program.h"
#include "gl/target.h"

typedef enum cml_blend {
    CML_BLEND_OVER,          // source + source alpha * destination
    CML_BLEND_OVER_COLOURED, // source + second source * destination; needs a single draw buffer
    CML_BLEND_MULTIPLY,
    CML_BLEND_ADD
} cml_blend;

// Draws a triangle over `rectangle` (x, y, width and height in the framebuffer), blending into the
// first draw buffer's RGB.
void cml_draw_blended(cml_gl *gl, const cml_program *program, const cml_target *target,
                      const int rectangle[4], cml_blend blend);

#endif
