// The blending and the colour masks of one draw, which writes only the first draw buffer's RGB.
#ifndef CML_GL_BLEND_H
#define CML_GL_BLEND_H

#include "gl/device.h"

typedef enum cml_blend {
    CML_BLEND_OVER,          // source + source alpha * destination
    CML_BLEND_OVER_COLOURED, // source + second source * destination; needs a single draw buffer
    CML_BLEND_MULTIPLY,
    CML_BLEND_ADD
} cml_blend;

// GL_MAX_DRAW_BUFFERS is 8 on every driver we know.
enum { CML_MAX_DRAW_BUFFERS = 16 };

typedef struct cml_blend_state {
    GLboolean is_enabled;
    GLint factors[4];   // source and destination for RGB, then for alpha
    GLint equations[2]; // for RGB and for alpha
    GLboolean mask[4];
} cml_blend_state;

typedef struct cml_saved_blending {
    cml_blend blend;
    GLuint count;
    cml_blend_state hosts[CML_MAX_DRAW_BUFFERS];
} cml_saved_blending;

void cml_blending_set(const cml_gl *gl, cml_saved_blending *saved, cml_blend blend,
                      bool has_one_draw_buffer);
void cml_blending_restore(const cml_gl *gl, const cml_saved_blending *saved);

#endif
