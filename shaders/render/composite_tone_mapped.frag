// The composite for a framebuffer that holds a finished picture.
#include "render/composite.glsl"

// A film-like curve that takes a sunlit cloud, near 1, to near white.
vec3 tone_mapped(vec3 radiance) {
    return 1.0 - exp(-radiance * (0.6 + 1.33 * radiance));
}

vec3 srgb_encoded(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void main() {
    colour = cloud_here();
    float opacity = 1.0 - colour.a;
    if (opacity <= 0.0) {
        discard;
    }
    vec3 shown = max(tone_mapped(colour.rgb / opacity), 1e-9);
    colour.rgb = opacity * (frame.output_kind == OUTPUT_TONE_MAPPED_SRGB ? srgb_encoded(shown) : shown);
}
