// A cube map of the sky and the clouds, and its spherical harmonics. Each face is a view of its
// own.
#ifndef CML_OUTPUT_ENVIRONMENT_H
#define CML_OUTPUT_ENVIRONMENT_H

#include "output/outputs.h"

#include <cumulus/pass.h>

// cml_environment_finish must follow.
cumulus_result cml_environment_prepare(cml_outputs *outputs, cml_gl *gl,
                                       const cumulus_pass_desc *desc);

// For a frame that owes nothing to those before it. The estimated harmonics stand in until the
// GPU's of that frame, or a later one, arrive.
void cml_environment_cut(cml_outputs *outputs, uint64_t frame, const float *estimate);

// The frame of one face, from an eye in the host's world. Near planes are in the host's unit.
cumulus_frame cml_environment_frame(const cumulus_frame *frame, const cumulus_pass_desc *desc,
                                    cml_vector eye, double near_plane, int face);

// The frame block is the face's. `clouds` may be cml_no_texture.
void cml_environment_store_face(const cml_outputs *outputs, cml_gl *gl,
                                const cml_shared_sets *shared, int face, const cml_texture *clouds);

// Fills the cube, and starts reading back its harmonics.
void cml_environment_finish(cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                            uint32_t frame);

#endif
