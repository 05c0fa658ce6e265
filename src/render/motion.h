// What a view gives to the host's temporal anti-aliasing: motion vectors, depth and a reactive
// mask.
#ifndef CML_RENDER_MOTION_H
#define CML_RENDER_MOTION_H

#include "core/camera.h"
#include "gl/shared_sets.h"
#include "gl/target.h"

enum {
    CML_MOTION_VECTORS,
    CML_MOTION_DEPTH,
    CML_MOTION_REACTIVE,
    CML_MOTION_OUTPUTS,
    CML_MOTION_DEEP = CML_MOTION_OUTPUTS, // the deep image, unless the pass has one anyway
    CML_MOTION_TEXTURES
};

// All zero at first.
typedef struct cml_motion {
    bool is_wanted; // by this frame
    cml_texture hosts[CML_MOTION_OUTPUTS];
    cml_texture own[CML_MOTION_TEXTURES]; // only those that the host did not give
    float previous_jitter[2];
} cml_motion;

// Checks the host's textures. Call it before the frame's target is described.
cumulus_result cml_motion_check(cumulus_pass *pass, const cumulus_frame *frame);
// Makes the others, or gives them back.
cumulus_result cml_motion_prepare(cumulus_pass *pass, const cml_camera *camera);

typedef struct cml_motion_inputs {
    const cumulus_frame *frame;
    const cml_camera *camera;
    const cml_texture *clouds;   // or cml_no_texture
    const cml_texture *overlaid; // the same with precipitation and lightning
    const cml_texture *deep_image;
    bool are_rays_marched;
} cml_motion_inputs;

// Call it before the pass's history moves on to this frame.
void cml_motion_write(const cumulus_pass *pass, const cml_shared_sets *shared,
                      const cml_motion_inputs *inputs);

#endif
