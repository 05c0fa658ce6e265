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
bool is_in_target(ivec2 pixel) {
    ivec2 texel = camera.viewport.xy + pixel;
    return all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, target.image_size));
}

// A pixel outside the target gives the nearest inside.
vec4 load_target(ivec2 pixel) {
    ivec2 texel = clamp(camera.viewport.xy + pixel, ivec2(0), target.image_size - 1);
    if (target.image_format == FORMAT_RGBA16F) {
        return imageLoad(target_image_rgba16f, texel);
    }
    if (target.image_format == FORMAT_RGBA32F) {
        return imageLoad(target_image_rgba32f, texel);
    }
    return target.image_format == FORMAT_RGBA8 ? imageLoad(target_image_rgba8, texel)
                                               : imageLoad(target_image_r11f_g11f_b10f, texel);
}

// `behind` is from load_target.
void blend_into_target(ivec2 pixel, vec4 behind, vec3 radiance, vec3 transmittance) {
    if (!is_in_target(pixel)) {
        return;
    }
    ivec2 texel = camera.viewport.xy + pixel;
    vec4 colour = vec4(blended(behind.rgb, radiance, transmittance), behind.a);
    if (target.image_format == FORMAT_RGBA16F) {
        imageStore(target_image_rgba16f, texel, vec4(rounded_to_half(colour).rgb, behind.a));
    } else if (target.image_format == FORMAT_RGBA32F) {
        imageStore(target_image_rgba32f, texel, colour);
    } else if (target.image_format == FORMAT_RGBA8) {
        imageStore(target_image_rgba8, texel, colour);
    } else {
        imageStore(target_image_r11f_g11f_b10f, texel, colour);
    }
}
