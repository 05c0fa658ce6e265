// Applies plans to the field. An edited volume keeps an untouched copy of its profile, from which
// its tiles in the atlas are rewritten.
#ifndef CML_EDIT_PATCH_H
#define CML_EDIT_PATCH_H

#include "edit/tiles.h"
#include "field/field.h"
#include "gl/buffer.h"

enum { CML_TILES_AT_ONCE = 8192 };

// What all patches share. All zero before it is first needed.
typedef struct cml_patcher {
    cml_buffer block_buffer;
    cml_buffer tile_buffer;
    cml_buffer plane_buffer;
    cml_buffer slab_buffer;
    cml_buffer swept_hull_buffer; // the caller sizes these two, and fills the second
    cml_buffer hull_buffer;
    uint32_t tile_list[CML_TILES_AT_ONCE];
} cml_patcher;

// All zero for a volume that has not been edited.
typedef struct cml_patch {
    cml_texture untouched; // of the slot's size
    cml_tiles tiles;
    uint64_t filled; // the volume's, when the copy was made
    uint64_t hash;   // of the plan that the atlas shows; 0 if it is untouched
    int bias_codes;  // by which its distance field has been lowered
    double cost;     // of the latest update, in the scheduler's units; 0 if that changed nothing
} cml_patch;

cumulus_result cml_patcher_prepare(cml_patcher *patcher, cml_gl *gl);
void cml_patcher_stop(cml_patcher *patcher, cml_gl *gl);

// Rewrites the volume as the plan says, unless it already shows that plan. `hull_revision` covers
// the hulls, which the plan's hash does not. On failure the volume is as its source left it.
cumulus_result cml_patch_apply(cml_patch *patch, cml_patcher *patcher, cml_gl *gl, cml_field *field,
                               cumulus_volume *volume, const cml_edit_plan *plan,
                               uint64_t hull_revision);
// `has_gl` is false if the GL context is gone.
void cml_patch_release(cml_patch *patch, cml_gl *gl, bool has_gl);

#endif
