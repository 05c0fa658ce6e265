// The frames of the passes that draw into textures of their own.
#ifndef CML_RENDER_MAPS_H
#define CML_RENDER_MAPS_H

#include "render/pass.h"

cumulus_result cml_shadow_render(cumulus_pass *pass, const cumulus_frame *frame,
                                 const cml_site *site);
cumulus_result cml_environment_render(cumulus_pass *pass, const cumulus_frame *frame,
                                      const cml_site *site);

#endif
