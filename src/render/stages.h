// The steps that the frames of every kind of pass are made of, in their order.
#ifndef CML_RENDER_STAGES_H
#define CML_RENDER_STAGES_H

#include "render/context.h"
#include "render/pass.h"

typedef enum cml_shown {
    CML_SHOWS_NO_CLOUD,
    CML_SHOWS_BILLBOARDS,
    CML_SHOWS_VOLUMES // and perhaps billboards
} cml_shown;

// Starts the renderer's frame block with the pass's settings, the lighting and the planet.
void cml_stage_describe(cumulus_pass *pass, const cumulus_frame *frame, const cml_site *site);

// Makes all that is needed to draw the clouds in a viewport of that size.
cumulus_result cml_stage_prepare_clouds(cumulus_pass *pass, const int size[2]);

// Enters the pass in the frame clock, brings the field to the frame's time, and lists its volumes.
// This starts the pass's meter, which a failure stops. `slice` is NULL unless the pass is only
// being prepared, which is neither counted nor timed as a frame of its own.
cumulus_result cml_stage_advance(cumulus_pass *pass, const cumulus_frame *frame,
                                 const cml_site *site, const cml_camera *camera,
                                 cml_weather_slice *slice);
// As they are now, for the latest frame's site and time.
void cml_stage_list_volumes(cumulus_context *context);

// Fills in what the camera decides. Its eye is the latest site.
cml_shown cml_stage_aim(const cumulus_pass *pass, const cumulus_frame *frame,
                        const cml_camera *camera);

// They refer to the subsystems' textures, and so stay valid for the whole call. `target` is NULL
// for a pass that has none.
cml_shared_sets cml_stage_shared_sets(const cumulus_context *context, const cml_target *target);

// Sends the renderer's records to the GPU, and makes sure that the field has its noise.
void cml_stage_upload(cumulus_context *context);

// Brings the light of the volumes on screen, and the sky, up to date. With `is_sliced` it
// takes one step toward that, and returns how many are left.
int cml_stage_light(cumulus_pass *pass, const cml_shared_sets *shared, bool is_sliced);

// Returns the texture that holds the finished clouds, or cml_no_texture if there are none.
const cml_texture *cml_stage_draw_clouds(cumulus_pass *pass, const cml_shared_sets *shared,
                                         cml_shown shown);

#endif
