// Composites the clouds over the sky, or over the haze in front of the host's geometry. The result
// is framebuffer * transmittance + radiance. This kernel does that blend if the colour attachment
// can be an image; otherwise it stores both terms for a draw to blend.
#include "render/camera.glsl"
#include "render/target_image.glsl"
#include "render/tone_map.glsl"
#include "sky/background.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
uniform sampler2D clouds;
// A grey transmittance goes in the radiance's alpha. A coloured one leaves both alphas 0.
layout(rgba16f) writeonly uniform image2D radiance_image;
layout(rgba16f) writeonly uniform image2D transmittance_image;
layout(std140) uniform parameters {
    bool has_clouds;
    bool is_coloured;
};

// Tone-maps, and dithers by one 8-bit level (with the R2 sequence) so that the sky shows no
// banding.
vec3 tone_mapped_and_dithered(vec3 radiance, ivec2 pixel) {
    float dither =
        float((uint(pixel.x) * 3242174889u + uint(pixel.y) * 2447445414u) >> 8u) / 16777216.0;
    vec3 encoded = clamp(srgb_encoded(tone_mapped(radiance)) + (dither - 0.5) / 255.0, 0.0, 1.0);
    return target.output_kind == OUTPUT_TONE_MAPPED_SRGB ? encoded : srgb_decoded(encoded);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw)) || is_left_out(pixel)) {
        return;
    }
    vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : vec4(0.0, 0.0, 0.0, 1.0);
    vec3 radiance = vec3(0.0);
    vec3 transmittance = vec3(1.0);
    if (layer.a > 0.0) {
        ray view = ray_through(pixel);
        float distance_m = geometry_distance(pixel, view);
        if (distance_m < FAR_AWAY_M) {
            haze_before(pixel, view.direction, distance_m, radiance, transmittance);
        } else if (display.draws_sky != 0) {
            radiance = background_radiance(pixel, view.direction, true);
            transmittance = vec3(0.0);
        }
    }
    radiance = min(layer.rgb + layer.a * radiance, MAX_RADIANCE);
    transmittance *= layer.a;
    if (target.output_kind != OUTPUT_LINEAR) {
        vec3 opacity = 1.0 - transmittance;
        radiance = opacity * tone_mapped_and_dithered(radiance / max(opacity, 1e-6), pixel);
    }
    // Rounded for an image too, so that the picture does not depend on the kind of framebuffer.
    vec4 added = rounded_to_half(vec4(radiance, is_coloured ? 0.0 : transmittance.g));
    vec4 kept = rounded_to_half(vec4(transmittance, 0.0));
    if (target.image_format == FORMAT_NONE) {
        imageStore(radiance_image, pixel, added);
        if (is_coloured) {
            imageStore(transmittance_image, pixel, kept);
        }
    } else if (added.a < 1.0) {
        blend_into_target(pixel, added.rgb, kept.rgb);
    }
}
