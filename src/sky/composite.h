// The last stage of a frame with an atmosphere: composites the clouds over the sky or the haze, and
// blends the whole viewport into the host's framebuffer.
#ifndef CML_SKY_COMPOSITE_H
#define CML_SKY_COMPOSITE_H

#include "gl/kernel.h"
#include "gl/target.h"
#include "gl/texture.h"

enum { CML_COMPOSITOR_RADIANCE, CML_COMPOSITOR_TRANSMITTANCE, CML_COMPOSITOR_TEXTURES };

// Holds the result when a draw has to blend it. It keeps nothing between frames, so passes share
// it.
typedef struct cml_compositor {
    cml_texture textures[CML_COMPOSITOR_TEXTURES]; // made when a target first needs a draw
} cml_compositor;

// Prepares the kernel, and grows the textures to at least that size if the target needs them. On
// failure they are as they were.
cumulus_result cml_compositor_fit(cml_compositor *compositor, cml_gl *gl, const cml_target *target,
                                  const int size[2]);

// `clouds` may be cml_no_texture. `is_coloured` means that the transmittance differs by channel.
void cml_compositor_draw(const cml_compositor *compositor, cml_gl *gl,
                         const cml_shared_sets *shared, const cml_texture *clouds,
                         const cml_target *target, bool is_coloured);

#endif
