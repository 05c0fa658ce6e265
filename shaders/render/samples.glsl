// A multisampled depth texture is reduced to two sides of each pixel: the depth of its farther
// samples, that of its nearer ones, and the two halves of a mask of the nearer. Only a pixel at an
// edge of geometry has any of those.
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
