// For a multisampled target: upsamples the clouds in front of the nearer samples of pixels on an
// edge of geometry. These have no history.
#include "render/neighbourhood.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(rgba16f) writeonly uniform image2D near_clouds;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, camera.viewport.zw)) && !is_left_out(pixel)) {
        imageStore(near_clouds, pixel, rounded_to_half(gather(pixel, log_depth_at(pixel)).layer));
    }
}
