// A view's textures for cumulus_veil_at, with which the host fogs its transparent surfaces.
#ifndef CML_OUTPUT_VEIL_H
#define CML_OUTPUT_VEIL_H

#include "output/outputs.h"

// For a viewport of `pixels`, with `rays` across it.
cumulus_result cml_veil_prepare(cml_outputs *outputs, cml_gl *gl, const int pixels[2],
                                const int rays[2]);

// `clouds` may be cml_no_texture.
void cml_veil_fill(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                   const cml_texture *clouds, bool has_deep_image);

#endif
