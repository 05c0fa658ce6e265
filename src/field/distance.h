// The signed distance to cloud, which lets rays skip empty air.
#ifndef CML_FIELD_DISTANCE_H
#define CML_FIELD_DISTANCE_H

#include "field/atlas.h"

enum { CML_DISTANCE_SCRATCH = 2, CML_DISTANCE_STEPS = 4 };

// Creates the two textures that the transform alternates between, and prepares its kernels.
cumulus_result cml_distance_scratch_create(cml_gl *gl, const cml_slot *slot,
                                           cml_texture scratch[CML_DISTANCE_SCRATCH]);

// Runs one step of the transform from the slot's profile to the distance channel of its traits.
// Step 0 seeds it, and 1 to 3 spread it along x, y and z. Call them in order, on the same scratch.
void cml_distance_step(cml_gl *gl, const cml_atlas *atlas, const cml_slot *slot,
                       const cml_texture scratch[CML_DISTANCE_SCRATCH], int step);
// Runs them all.
void cml_distance_find(cml_gl *gl, const cml_atlas *atlas, const cml_slot *slot,
                       const cml_texture scratch[CML_DISTANCE_SCRATCH]);

#endif
