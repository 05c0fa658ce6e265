// The last stage of a frame with an atmosphere: the sky or the haze goes behind the clouds, and the
// whole viewport is blended into the host's framebuffer.
#ifndef CML_SKY_OVERLAY_H
#define CML_SKY_OVERLAY_H

#include "gl/kernel.h"
#include "gl/target.h"
#include "gl/texture.h"

enum { CML_OVERLAY_RADIANCE, CML_OVERLAY_TRANSMITTANCE, CML_OVERLAY_TEXTURES };

// Nothing lasts in it from one frame to the next, so all passes share it.
typedef struct cml_overlay {
    cml_texture textures[CML_OVERLAY_TEXTURES]; // none until a target has no image
} cml_overlay;

void cml_overlay_stop(cml_overlay *overlay, cml_gl *gl, bool has_gl);

// Prepares the kernel, and grows the textures to at least that size if the target needs them. On
// failure they are as they were.
cumulus_result cml_overlay_fit(cml_overlay *overlay, cml_gl *gl, const cml_target *target,
                               const int size[2]);

// `clouds` may be cml_no_texture. `is_coloured` is whether geometry is seen through air.
void cml_overlay_draw(const cml_overlay *overlay, cml_gl *gl, const cml_shared_sets *shared,
                      const cml_texture *clouds, const cml_target *target, bool is_coloured);

#endif
