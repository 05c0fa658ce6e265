// A copy of the host's picture, for a colour attachment that kernels cannot sample.
#ifndef CML_GL_TARGET_COPY_H
#define CML_GL_TARGET_COPY_H

#include "gl/target.h"

// Copies the viewport to the corner of a 2D float texture, and resolves any samples. The target
// must have `is_hdr`.
void cml_target_copy(cml_gl *gl, const cml_target *target, const cml_texture *copy);

#endif
