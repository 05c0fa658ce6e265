// What the march stores for each ray.
#include "render/frame.glsl"
#include "render/layout.h"

// Radiance and transmittance.
layout(rgba16f) uniform image2D far_layer;
// AUX_NEAR_LAYER is the same as far as the nearest geometry. AUX_SPANS has the log distances
// between which geometry would give each layer: near from and to, far likewise. AUX_MOTION has the
// pixels to where the cloud was in the previous frame, and how many frames back it looked the same.
layout(rgba16f) uniform image2DArray auxiliary;

// The R2 sequence as a dither (Roberts 2018): neighbours get offsets far apart, in fixed point so
// that it holds for any pixel.
float jitter_of(ivec2 block) {
    // In motion it turns with each frame. Otherwise cloud that moves at the right speed meets the
    // same offsets in every frame, and shows them as hatching.
    ivec2 turn = ray_grid.ray_pixel & reprojection.is_camera_moving;
    block = turn.x == 1 ? block.yx : block;
    block.x = turn.y == 1 ? -block.x : block.x;
    uint dither = uint(block.x) * 3242174889u + uint(block.y) * 2447445414u;
    return fract(float(dither >> 8u) / 16777216.0 + ray_grid.jitter_phase);
}
