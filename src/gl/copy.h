// Copies between 3D textures, by a kernel: on an H100, glCopyImageSubData takes over a millisecond
// for one cascade.
#ifndef CML_GL_COPY_H
#define CML_GL_COPY_H

#include "gl/texture.h"

cumulus_result cml_copy_start(cml_gl *gl);
void cml_copy_stop(cml_gl *gl);

// Copies a box. It replaces UNIT_COPIED and IMAGE_OUTPUT.
void cml_texture_copy(cml_gl *gl, const cml_texture *from, const int source[3],
                      const cml_texture *to, const int target[3], const int size[3]);

#endif
