// The composite for a framebuffer that holds a finished picture.
#include "render/composite.glsl"
#include "render/tone_map.glsl"

void main() {
    colour = cloud_here();
    float opacity = 1.0 - colour.a;
    if (opacity <= 0.0) {
        discard;
    }
    vec3 shown = tone_mapped(colour.rgb / opacity);
    colour.rgb = opacity * (frame.output_kind == OUTPUT_TONE_MAPPED_SRGB ? srgb_encoded(shown) : shown);
}
