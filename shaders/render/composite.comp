// The composite for a framebuffer whose colour is an image.
#include "render/target_image.glsl"
#include "render/tone_map.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = UNIT_SOURCE) uniform sampler2D clouds;
// Where in the framebuffer the part that can have cloud starts.
layout(location = LOCATION_FIRST_PIXEL) uniform ivec3 first_pixel;

void main() {
    ivec2 pixel = first_pixel.xy - frame.viewport.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, frame.viewport.zw))) {
        return;
    }
    vec4 layer = texelFetch(clouds, pixel, 0);
    if (layer.a >= 1.0) {
        return;
    }
    if (frame.output_kind != OUTPUT_LINEAR) {
        layer.rgb = tone_mapped_layer(layer, frame.output_kind == OUTPUT_TONE_MAPPED_SRGB);
    }
    blend_into_target(pixel, layer.rgb, layer.aaa);
}
