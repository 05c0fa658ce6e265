// The frame of a view pass.
#ifndef CML_RENDER_VIEW_H
#define CML_RENDER_VIEW_H

#include "render/pass.h"

cumulus_result cml_view_render(cumulus_pass *pass, const cumulus_frame *frame,
                               const cml_camera *camera);
// Does a slice of the work that this frame would have to do at once, and draws nothing.
cumulus_result cml_view_prepare(cumulus_pass *pass, const cumulus_frame *frame,
                                const cml_camera *camera, float *progress);

#endif
