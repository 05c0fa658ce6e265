// Blends the clouds into a colour attachment that can be an image, when no sky or haze is drawn.
#include "render/target_image.glsl"
#include "render/tone_map.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
uniform sampler2D clouds;
layout(std140) uniform parameters {
    ivec2 first_pixel; // where in the framebuffer the part that can have cloud starts
};

void main() {
    ivec2 pixel = first_pixel - camera.viewport.xy + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    vec4 layer = texelFetch(clouds, pixel, 0);
    if (layer.a >= 1.0) {
        return;
    }
    if (target.output_kind != OUTPUT_LINEAR) {
        layer.rgb = tone_mapped_layer(layer, target.output_kind == OUTPUT_TONE_MAPPED_SRGB);
    }
    blend_into_target(pixel, load_target(pixel), layer.rgb, layer.aaa);
}
