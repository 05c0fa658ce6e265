// The fragment shader that blends the clouds into a framebuffer that kernels cannot write. It does
// as little as it can: on some cards a fragment shader runs many times slower than compute.
#include "render/frame.glsl"
#include "render/samples.glsl"
#include "render/tone_map.glsl"

// Radiance, and a grey transmittance in alpha. With DUAL_SOURCE, the second has one for each
// colour.
uniform sampler2D source;
uniform sampler2D second_source;

#ifdef DUAL_SOURCE
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 transmittance;
#else
layout(location = 0) out vec4 colour;
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - camera.viewport.xy;
#ifdef BY_SIDES
    uint nearer = nearer_samples(pixel);
    uint covered = target.is_near_side != 0 ? nearer : ~nearer;
    if (covered == 0u) {
        discard;
    }
    gl_SampleMask[0] = int(covered);
#endif
    colour = texelFetch(source, pixel, 0);
#ifdef DUAL_SOURCE
    transmittance = texelFetch(second_source, pixel, 0);
#else
    if (colour.a >= 1.0) {
        discard;
    }
#endif
#ifdef TONE_MAPPED
    colour.rgb = tone_mapped_layer(colour, target.output_kind == OUTPUT_TONE_MAPPED_SRGB);
#endif
}
