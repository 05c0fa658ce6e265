// The stages of a view or an environment pass for what is neither cloud nor sky: the terrain's
// shadow, precipitation and lightning. render/stages.c calls them, each from its own stage.
#ifndef CML_RENDER_EFFECTS_H
#define CML_RENDER_EFFECTS_H

#include "render/context.h"
#include "render/pass.h"

// Checks the frame's depth maps, and finds the strikes that shine at its time.
cumulus_result cml_effects_describe(const cumulus_pass *pass, const cumulus_frame *frame,
                                    const cml_site *site);
// After the pass has its surfaces.
cumulus_result cml_effects_prepare(const cumulus_pass *pass);
// After the frame's block has its camera, which is also given here in its eye's frame. It sets the
// block's grid of froxels.
void cml_effects_aim(const cumulus_pass *pass, const cumulus_frame *frame,
                     const cml_camera *camera);

// Fills the maps around the eye, which serve every direction.
void cml_effects_survey(const cumulus_pass *pass, const cml_shared_sets *shared);
// Fills the froxels of the view.
void cml_effects_fill_froxels(const cumulus_pass *pass, const cml_shared_sets *shared);
// Where the march is to keep its deep image; cml_no_texture if nothing needs one.
const cml_texture *cml_effects_deep_image(const cumulus_pass *pass);
// Returns `clouds`, which may be cml_no_texture, or a copy with lightning and particles over them.
// The near side of multisampled pixels comes second, and gets only the glow.
const cml_texture *cml_effects_overlay(const cumulus_pass *pass, const cml_shared_sets *shared,
                                       const cml_texture *clouds, bool is_near_side);

#endif
