// Writes the colour texture that the host reads: the resolved clouds, encoded as its framebuffer
// is.
#include "core/math.glsl"
#include "render/frame.glsl"
#include "render/tone_map.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
uniform sampler2D clouds;
layout(rgba16f) writeonly uniform image2D colour_image;
layout(std140) uniform parameters {
    bool has_clouds;
};

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
    if (target.output_kind != OUTPUT_LINEAR && layer.a < 1.0) {
        layer.rgb = tone_mapped_layer(layer, target.output_kind == OUTPUT_TONE_MAPPED_SRGB);
    }
    imageStore(colour_image, pixel, rounded_to_half(layer));
}
