// Compiles and links the embedded shaders.
#ifndef CML_GL_PROGRAM_H
#define CML_GL_PROGRAM_H

#include "gl/device.h"

// A fragment shader is linked with the vertex shader of a triangle that covers the viewport. On
// failure `program` is left as it is.
cumulus_result cml_program_create(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                                  cml_program *program);

// The specialization constants that a kernel has.
unsigned cml_program_constants(const cml_kernel *kernel);

#endif
