// A multisampled depth texture. Each pixel's samples fall into a farther side, which gets the usual
// picture, and a nearer one; shaders/render/samples.glsl says how.
#ifndef CML_RENDER_SAMPLES_H
#define CML_RENDER_SAMPLES_H

#include "gl/kernel.h"
#include "gl/target.h"
#include "render/surfaces.h"

enum { CML_SAMPLES_SIDES, CML_SAMPLES_NEAR_CLOUDS, CML_SAMPLES_TEXTURES };

// Made when a frame first needs them. Nothing lasts from one frame to the next, so passes share
// them.
typedef struct cml_samples {
    cml_texture textures[CML_SAMPLES_TEXTURES];
} cml_samples;

cumulus_result cml_samples_prepare(cml_samples *samples, cml_gl *gl, const int size[2]);
void cml_samples_stop(cml_samples *samples, cml_gl *gl);

// Fills CML_SAMPLES_SIDES, which the frame's other kernels read in place of the host's depth.
void cml_samples_split(const cml_samples *samples, cml_gl *gl, const cml_shared_sets *shared,
                       const cml_target *target);
// Fills CML_SAMPLES_NEAR_CLOUDS from the march's rays.
void cml_samples_gather_near(const cml_samples *samples, cml_gl *gl, const cml_shared_sets *shared,
                             const cml_surfaces *surfaces, const int size[2]);

#endif
