// Copies between textures.
#ifndef CML_GL_COPY_H
#define CML_GL_COPY_H

#include "gl/texture.h"

// Copies a box between 3D textures, in the target's format. It runs cml_kernel_core_copy, which is
// always prepared: on an H100, glCopyImageSubData takes over a millisecond for one cascade.
void cml_texture_copy(cml_gl *gl, const cml_texture *from, const int source[3],
                      const cml_texture *to, const int target[3], const int size[3]);

// Copies a rectangle at the left edge between 2D textures of one format.
void cml_texture_copy_rows(cml_gl *gl, const cml_texture *from, int source_row,
                           const cml_texture *to, int target_row, const int size[2]);

#endif
