// Programs made from the embedded shaders, and their dispatch.
#ifndef CML_GL_PROGRAM_H
#define CML_GL_PROGRAM_H

#include "gl/device.h"

#include <embedded_shaders.h>

cumulus_result cml_kernel_create(cml_gl *gl, const cml_shader *compute, cml_program *program);
// The same, unless it has been made already.
cumulus_result cml_kernel_provide(cml_gl *gl, const cml_shader *compute, cml_program *program);
cumulus_result cml_program_create(cml_gl *gl, const cml_shader *vertex, const cml_shader *fragment,
                                  cml_program *program);
void cml_program_destroy(const cml_gl *gl, cml_program *program);

// Uniforms, by the location that the shader gives them.
void cml_program_set_int(const cml_gl *gl, const cml_program *program, GLint location, int value);
void cml_program_set_ints(const cml_gl *gl, const cml_program *program, GLint location,
                          const int values[3]);
void cml_program_set_floats(const cml_gl *gl, const cml_program *program, GLint location,
                            const float values[4]);

// Runs enough work groups to cover that many invocations.
void cml_kernel_run(cml_gl *gl, const cml_program *kernel, int x, int y, int z);
// Makes what kernels wrote to images visible to later kernels, draws, copies and uploads.
void cml_kernels_finish(const cml_gl *gl);

#endif
