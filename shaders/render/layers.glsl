// What the march stores for each ray.
#include "render/frame.glsl"
#include "render/layout.h"

// Radiance and transmittance.
layout(rgba16f) uniform image2D far_layer;
// AUX_NEAR_LAYER: the same, but only as far as the nearest geometry in the ray's block.
// AUX_SPANS: the range of log depths for which the near layer is right (xy), and the far one (zw).
// AUX_MOTION: pixels to where the cloud was a frame ago (xy), and the frames before parallax makes
// it look different (z). Then the ray's flags.
layout(rgba16f) uniform image2DArray auxiliary;

// The R2 sequence as a dither (Roberts 2018): neighbours get offsets far apart, in fixed point so
// that it holds for any pixel.
float jitter_of(ivec2 block) {
    // While the camera moves, the pattern is flipped and transposed in each frame. Otherwise cloud
    // that moves at the right speed meets the same offsets in every frame, and shows them as
    // hatching.
    ivec2 turn = ray_grid.ray_pixel & reprojection.is_camera_moving;
    block = turn.x == 1 ? block.yx : block;
    block.x = turn.y == 1 ? -block.x : block.x;
    uint dither = uint(block.x) * 3242174889u + uint(block.y) * 2447445414u;
    return fract(float(dither >> 8u) / 16777216.0 + ray_grid.jitter_phase);
}
