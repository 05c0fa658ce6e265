// The environment map: a cube map of sky and cloud, drawn as six views, and its spherical
// harmonics.
#ifndef CML_OUTPUT_ENVIRONMENT_H
#define CML_OUTPUT_ENVIRONMENT_H

#include "output/outputs.h"

#include <cumulus/pass.h>

// cml_environment_finish must follow.
cumulus_result cml_environment_prepare(cml_outputs *outputs, cml_gl *gl,
                                       const cumulus_pass_desc *desc);

// Call at a camera cut. `estimate` is used until the GPU's harmonics of that frame or a later one
// arrive.
void cml_environment_cut(cml_outputs *outputs, uint64_t frame, const float *estimate);

// The camera of one face. `eye` and `near_plane` are in the host's axes and unit.
cumulus_frame cml_environment_frame(const cumulus_frame *frame, const cumulus_pass_desc *desc,
                                    cml_vector eye, double near_plane, int face);

// Composites one face. `shared` must hold that face's frame. `clouds` may be cml_no_texture.
void cml_environment_store_face(const cml_outputs *outputs, cml_gl *gl,
                                const cml_shared_sets *shared, int face, const cml_texture *clouds);

// Fills the cube, and starts reading back its harmonics.
void cml_environment_finish(cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                            uint32_t frame);

#endif
