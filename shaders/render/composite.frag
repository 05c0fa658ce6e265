// Hands the clouds to the blend unit. It does as little as it can: on some cards a fragment shader
// runs many times slower than compute.
#include "render/frame.glsl"

layout(binding = UNIT_SOURCE) uniform sampler2D clouds;
layout(location = 0) out vec4 colour;

// A film-like curve that takes a sunlit cloud, near 1, to near white.
vec3 tone_mapped(vec3 radiance) {
    return 1.0 - exp(-radiance * (1.2 + 0.7 * radiance));
}

vec3 srgb_encoded(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

void main() {
    colour = texelFetch(clouds, ivec2(gl_FragCoord.xy) - frame.viewport.xy, 0);
    float opacity = 1.0 - colour.a;
    if (opacity <= 0.0) {
        discard;
    }
    if (frame.output_kind != OUTPUT_LINEAR) {
        vec3 shown = max(tone_mapped(colour.rgb / opacity), 1e-9);
        colour.rgb = opacity * (frame.output_kind == OUTPUT_TONE_MAPPED_SRGB ? srgb_encoded(shown) : shown);
    }
}
