// The composite for a framebuffer that holds a finished picture.
#include "render/composite.glsl"
#include "render/tone_map.glsl"

void main() {
    colour = cloud_here();
    if (colour.a >= 1.0) {
        discard;
    }
    colour.rgb = tone_mapped_layer(colour, frame.output_kind == OUTPUT_TONE_MAPPED_SRGB);
}
