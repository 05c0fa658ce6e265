// Derives memory barriers from what each command uses (OpenGL 4.3, section 7.12.2). A barrier goes
// before the first command that depends on an earlier one, so independent dispatches can overlap.
#ifndef CML_GL_BARRIERS_H
#define CML_GL_BARRIERS_H

#include "gl/device.h"

// A dispatch or a draw reports each of its resources, and then has the barrier placed.
void cml_barriers_use_texture(cml_gl *gl, const cml_texture *texture, cml_access access);
void cml_barriers_use_buffer(cml_gl *gl, const cml_buffer *buffer, cml_access access);
void cml_barriers_place(cml_gl *gl);

// Before an upload or a copy, which must wait for shaders that write the same object.
void cml_barriers_before_texture_transfer(cml_gl *gl, const cml_texture *texture);
void cml_barriers_before_buffer_transfer(cml_gl *gl, const cml_buffer *buffer);

// At the end of a call. The host needs no barrier of its own before it uses a shared texture.
void cml_barriers_hand_over(cml_gl *gl);

#endif
