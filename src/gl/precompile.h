// Compiles kernels before they are needed, one step at a time.
#ifndef CML_GL_PRECOMPILE_H
#define CML_GL_PRECOMPILE_H

#include "gl/device.h"

// `kernels` has NULL for each that is not wanted. They are compiled for the present specialization
// constants, and for every combination of the `varying` ones. `progress` is 1 when all are ready.
cumulus_result cml_precompile_step(cml_gl *gl, const cml_kernel *const kernels[CML_KERNEL_COUNT],
                                   unsigned varying, float *progress);

#endif
