// The resource sets that the kernels of a frame have in common. Each subsystem describes its own,
// and a dispatch lists those that its kernel uses.
#ifndef CML_GL_SHARED_SETS_H
#define CML_GL_SHARED_SETS_H

#include <kernels.h>

typedef struct cml_shared_sets {
    cml_frame_resources frame;
    cml_field_resources field;
    cml_light_resources light;
    cml_sky_resources sky;
} cml_shared_sets;

#endif
