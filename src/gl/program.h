// Compiles and links the embedded shaders, in steps that a driver may run on its own threads.
#ifndef CML_GL_PROGRAM_H
#define CML_GL_PROGRAM_H

#include "gl/device.h"

// Takes a program that is not ready to its next stage, and waits for the driver if it is busy. A
// fragment shader is linked with the vertex shader of a triangle that covers the viewport. On
// failure the program is absent again.
cumulus_result cml_program_advance(cml_gl *gl, const cml_kernel *kernel, unsigned constants,
                                   cml_program *program);

// Whether the driver is still at work on its present stage.
bool cml_program_is_busy(const cml_gl *gl, const cml_program *program);

#endif
