// A shadow map: parallel rays of the key light, through a square around the camera.
#ifndef CML_OUTPUT_SHADOW_H
#define CML_OUTPUT_SHADOW_H

#include "core/site.h"
#include "output/outputs.h"

#include <cumulus/pass.h>

cumulus_result cml_shadow_prepare(cml_outputs *outputs, cml_gl *gl, const cumulus_pass_desc *desc);

typedef struct cml_shadow_rays {
    struct camera_record camera;
    struct ray_grid_record grid;
} cml_shadow_rays;

// Centres the map on the eye and returns its rays. If `may_reuse` and neither the eye nor the light
// has moved much, only one texel in four gets a new ray. `to_light` is in the world.
cml_shadow_rays cml_shadow_aim(cml_outputs *outputs, const cumulus_pass_desc *desc,
                               const cml_space *space, const cml_site *site, cml_vector to_light,
                               bool may_reuse);

void cml_shadow_draw(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                     const cml_frame_block *frame);

#endif
