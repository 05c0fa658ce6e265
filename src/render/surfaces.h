// The textures of a pass.
#ifndef CML_RENDER_SURFACES_H
#define CML_RENDER_SURFACES_H

#include "gl/texture.h"
#include "render/quality.h"

enum {
    // A texel for each ray; shaders/render/layers.glsl says what they hold.
    CML_SURFACE_FAR_LAYER,
    CML_SURFACE_AUXILIARY,
    // A texel for each tile; see shaders/render/tile.glsl.
    CML_SURFACE_RATES,
    // A texel for each ray; see shaders/render/ray_rate.glsl.
    CML_SURFACE_CONTRAST,
    // A texel for each pixel, in pairs that take turns.
    CML_SURFACE_HISTORY,
    CML_SURFACE_HISTORY_STATE = CML_SURFACE_HISTORY + 2,
    CML_SURFACE_COUNT = CML_SURFACE_HISTORY_STATE + 2
};

// All zero before the first frame.
typedef struct cml_surfaces {
    cml_texture textures[CML_SURFACE_COUNT];
    const cml_quality *quality;
    int capacity[2]; // in pixels
    int latest;      // which of each pair was written last
} cml_surfaces;

// Whether they can serve a viewport of that size without wasting most of their memory.
bool cml_surfaces_suit(const cml_surfaces *surfaces, const cml_quality *quality, const int size[2]);

// Replaces them, contents lost. On failure they are as they were.
cumulus_result cml_surfaces_remake(cml_surfaces *surfaces, cml_gl *gl, const cml_quality *quality,
                                   const int size[2]);

// Rays along a side of that many pixels.
int cml_ray_count(int block_side, int pixels);

#endif
