// The host's framebuffer and depth texture, checked before anything is drawn.
#ifndef CML_GL_TARGET_H
#define CML_GL_TARGET_H

#include "gl/device.h"

typedef struct cml_target {
    GLuint framebuffer;
    int viewport[4];
    bool encodes_srgb;
} cml_target;

// Fills in `encodes_srgb`.
cumulus_result cml_target_check(cml_gl *gl, cml_target *target);

bool cml_target_has_one_draw_buffer(cml_gl *gl, const cml_target *target);

// Binds the texture to `unit`, with our own sampler, if it can be read all over the viewport.
cumulus_result cml_target_bind_depth(cml_gl *gl, const cml_target *target, GLuint unit,
                                     GLuint texture);

#endif
