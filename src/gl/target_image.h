// The host's colour attachment as an image. Where that is possible a kernel blends into it, which
// is far quicker than a draw on cards with slow fragment shaders.
#ifndef CML_GL_TARGET_IMAGE_H
#define CML_GL_TARGET_IMAGE_H

#include "gl/target.h"

// Fills in the checked target's `image`, if a kernel is sure to give the picture that a draw would.
void cml_target_image_find(cml_gl *gl, cml_target *target);

// Fills in the bound GL_TEXTURE_2D, whose name `image` has, if its level 0 can be an image of that
// format.
bool cml_bound_texture_as_image(cml_gl *gl, int format, cml_texture *image);

#endif
