// Bindings that are put back. Between cml_gl_enter and cml_gl_leave, each of the host's bindings is
// saved when it is first replaced, so a call pays only for what it uses.
#ifndef CML_GL_STATE_H
#define CML_GL_STATE_H

#include "gl/device.h"

// Fails, and needs no cml_gl_leave, if our GL context is not current.
cumulus_result cml_gl_enter(cml_gl *gl);
void cml_gl_leave(cml_gl *gl);

void cml_gl_use_program(cml_gl *gl, GLuint program);
// The unit stays active.
void cml_gl_bind_texture(cml_gl *gl, GLuint unit, GLenum target, GLuint texture);
// Binds a texture that is attached to a framebuffer, and returns its target. It needs
// `bind_texture_unit`. The unit stays active.
GLenum cml_gl_bind_any_texture(cml_gl *gl, GLuint unit, GLuint texture);
// For a transfer or a query. Returns the target that it is bound to.
GLenum cml_gl_bind_buffer(cml_gl *gl, const cml_buffer *buffer);

// For shaders. These skip what the same call has bound already.
void cml_gl_bind_sampled(cml_gl *gl, GLuint unit, const cml_texture *texture, cml_sampler sampler);
void cml_gl_bind_image(cml_gl *gl, GLuint unit, const cml_texture *texture);
void cml_gl_bind_block(cml_gl *gl, cml_buffer_kind kind, GLuint slot, const cml_buffer *buffer);
// After deleting an object, since GL may give its name to a new one.
void cml_gl_forget_bindings(cml_gl *gl);

void cml_gl_bind_draw_framebuffer(cml_gl *gl, GLuint framebuffer);

#endif
