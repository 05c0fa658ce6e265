// Empties the image of weather/strokes.glsl.
#include "render/frame.glsl"

layout(local_size_x = 32, local_size_y = 4) in;
layout(r32ui) writeonly uniform uimage2D stroke_image;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(pixel, camera.viewport.zw))) {
        imageStore(stroke_image, pixel, uvec4(0u));
    }
}
