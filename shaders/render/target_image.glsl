// Blends into the host's colour attachment from a kernel, as the blend unit would.
#include "core/formats.h"
#include "core/math.glsl"
#include "render/frame.glsl"

// An image load must name its format, so the one image is declared four times and only the matching
// declaration is used. A sampler could read any format, but its fetches are not ordered with
// stores, and it would apply the host's swizzle.
layout(rgba8) uniform image2D target_image_rgba8;
layout(rgba32f) uniform image2D target_image_rgba32f;
layout(rgba16f) uniform image2D target_image_rgba16f;
layout(r11f_g11f_b10f) uniform image2D target_image_r11f_g11f_b10f;

// A transmittance of 0 discards what is behind, which may be infinite or never have been drawn.
vec3 blended(vec3 behind, vec3 radiance, vec3 transmittance) {
    return radiance + mix(behind * transmittance, vec3(0.0), equal(transmittance, vec3(0.0)));
}

// `pixel` counts from the viewport's corner.
void blend_into_target(ivec2 pixel, vec3 radiance, vec3 transmittance) {
    ivec2 texel = camera.viewport.xy + pixel;
    if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, target.image_size))) {
        return;
    }
    if (target.image_format == FORMAT_RGBA16F) {
        vec4 behind = imageLoad(target_image_rgba16f, texel);
        vec4 colour = rounded_to_half(vec4(blended(behind.rgb, radiance, transmittance), 0.0));
        imageStore(target_image_rgba16f, texel, vec4(colour.rgb, behind.a));
    } else if (target.image_format == FORMAT_RGBA32F) {
        vec4 behind = imageLoad(target_image_rgba32f, texel);
        imageStore(target_image_rgba32f, texel,
                   vec4(blended(behind.rgb, radiance, transmittance), behind.a));
    } else if (target.image_format == FORMAT_RGBA8) {
        vec4 behind = imageLoad(target_image_rgba8, texel);
        imageStore(target_image_rgba8, texel,
                   vec4(blended(behind.rgb, radiance, transmittance), behind.a));
    } else {
        vec4 behind = imageLoad(target_image_r11f_g11f_b10f, texel);
        imageStore(target_image_r11f_g11f_b10f, texel,
                   vec4(blended(behind.rgb, radiance, transmittance), 1.0));
    }
}
