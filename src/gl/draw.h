// The one draw call that we make into the host's framebuffer.
#ifndef CML_GL_DRAW_H
#define CML_GL_DRAW_H

#include "gl/program.h"
#include "gl/target.h"

// Draws a triangle over `rectangle` (x, y, width and height in the framebuffer), blending the
// first draw buffer's RGB as source + source alpha * destination.
void cml_draw_blended(cml_gl *gl, const cml_program *program, const cml_target *target,
                      const int rectangle[4]);

#endif
