// Reads the host's depth. For a multisampled one, split_samples.comp has divided each pixel's
// samples into a far side and a near side. A texel then holds the far depth, the near depth, and
// the two halves of the near side's sample mask, which is empty except at an edge of geometry.
#include "render/frame.glsl"

#pragma resource_set(frame)
uniform sampler2D host_depth;

vec4 depth_texel(ivec2 pixel) {
    return texelFetch(host_depth, target.depth_corner + min(pixel, camera.viewport.zw - 1), 0);
}

uint nearer_samples(ivec2 pixel) {
    uvec2 halves = uvec2(depth_texel(pixel).ba);
    return halves.x | (halves.y << 16u);
}

// Whether the side that is being drawn has nothing in a pixel.
bool is_left_out(ivec2 pixel) {
    return target.is_near_side != 0 && nearer_samples(pixel) == 0u;
}
