// One frame of one pass, put into the records that its kernels read.
#ifndef CML_RENDER_DESCRIBE_H
#define CML_RENDER_DESCRIBE_H

#include "field/table.h"
#include "gl/target.h"
#include "light/light.h"
#include "render/pass.h"

// Fills in what the pass's desc and the lights decide, and zeroes the rest. The first light has
// a direction even when there is none, since the light cache needs one.
void cml_describe_settings(const cumulus_pass *pass, const cumulus_frame *frame,
                           const cml_target *target, const cml_lights *lights,
                           struct frame_record *record);

// Fills in what the camera and the pass's previous frame decide, in the record and the table.
// Returns whether any volume is on screen.
bool cml_describe_view(const cumulus_pass *pass, const cumulus_frame *frame,
                       const cml_camera *camera, cml_volume_table *table,
                       struct frame_record *record);

#endif
