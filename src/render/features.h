// Which kernels each cumulus_feature needs.
#ifndef CML_RENDER_FEATURES_H
#define CML_RENDER_FEATURES_H

#include <cumulus/loading.h>

#include <kernels.h>

enum { CML_ALL_FEATURES = 2 * CUMULUS_FEATURE_MOTION - 1 };

// Puts each kernel that a host with those features may run at its index, and NULL at the others'.
void cml_kernels_for(uint32_t features, const cml_kernel *kernels[CML_KERNEL_COUNT]);

#endif
