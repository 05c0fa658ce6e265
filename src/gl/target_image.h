// The host's colour attachment as an image. Where that is possible a kernel blends into it, which
// is far quicker than a draw on cards with slow fragment shaders.
#ifndef CML_GL_TARGET_IMAGE_H
#define CML_GL_TARGET_IMAGE_H

#include "gl/program.h"
#include "gl/target.h"

// Fills in the checked target's `image`, if a kernel is sure to give the picture that a draw would.
// It replaces the textures of `unit`.
void cml_target_image_find(cml_gl *gl, cml_target *target, GLuint unit);

// Binds the image, and describes it in the kernel's ivec3 at `location`: the framebuffer's width
// and height, and the format.
void cml_target_image_bind(cml_gl *gl, const cml_target_image *image, GLuint unit,
                           const cml_program *kernel, GLint location);

// Runs a kernel that blends into the image. As with a draw, the host needs no barrier after it.
void cml_target_image_blend(cml_gl *gl, const cml_program *kernel, int width, int height);

#endif
