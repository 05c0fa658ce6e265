// The one way to run a kernel. The call lists all that the kernel uses, so nothing is inherited
// from earlier calls; this binds it, and places whatever barrier it needs.
#ifndef CML_GL_KERNEL_H
#define CML_GL_KERNEL_H

#include "gl/device.h"
#include "gl/shared_sets.h"

// `name` is the shader's path, as in field_buds for shaders/field/buds.comp. The rest initialize
// its arguments, which the build generates from its declarations: .size, a member for each resource
// or resource set, and .parameters. The kernel must have been prepared.
#define CML_DISPATCH(gl, name, ...) CML_DISPATCH_VARIANT(gl, name, &cml_kernel_##name, __VA_ARGS__)
// For one of several kernels whose main is in the same file, which `family` names.
#define CML_DISPATCH_VARIANT(gl, family, kernel, ...) \
    cml_kernel_dispatch(gl, kernel, &(const cml_##family##_arguments){__VA_ARGS__})

// For initializers, which cannot copy an array.
#define CML_XY(array) (array)[0], (array)[1]
#define CML_XYZ(array) (array)[0], (array)[1], (array)[2]
#define CML_XYZW(array) CML_XYZ(array), (array)[3]

// The textures that stand in for missing ones, and gl/copy.h's kernel.
cumulus_result cml_kernels_start(cml_gl *gl);
// Also deletes every program.
void cml_kernels_stop(cml_gl *gl);

// Compiles a kernel, unless that has been done. It lasts as long as the context.
cumulus_result cml_kernel_prepare(cml_gl *gl, const cml_kernel *kernel);
// The same for a list that ends in NULL.
cumulus_result cml_kernels_prepare(cml_gl *gl, const cml_kernel *const *kernels);

// Sets the specialization constants for later dispatches. The first time for each combination, this
// compiles the prepared kernels that have them again. Failure changes nothing.
cumulus_result cml_kernels_specialize(cml_gl *gl, unsigned constants);

void cml_kernel_dispatch(cml_gl *gl, const cml_kernel *kernel, const void *arguments);
// For src/gl: makes a shader current, with its arguments bound and ready.
void cml_kernel_bind(cml_gl *gl, const cml_kernel *kernel, const void *arguments);

#endif
