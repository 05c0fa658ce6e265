// What a view remembers of its previous frame, and the records that relate a new frame to that.
#ifndef CML_RENDER_HISTORY_H
#define CML_RENDER_HISTORY_H

#include "render/context.h"
#include "render/pass.h"

// The renderer's lighting and lamps must be this frame's.
struct reprojection_record cml_history_reprojection(const cumulus_pass *pass,
                                                    const cml_camera *camera);

// These two fill in each volume's view. The first returns whether any is on screen. The second is
// for an environment, which has them all on one face or another.
bool cml_history_view_volumes(const cumulus_pass *pass, const cml_camera *camera, double time,
                              cml_volume_table *table);
void cml_history_view_all_round(cml_volume_table *table);

// At the end of a view's frame.
void cml_history_remember(cumulus_pass *pass, const cml_camera *camera, double time);

#endif
