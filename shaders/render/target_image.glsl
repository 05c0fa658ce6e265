// Blends into the host's colour attachment from a kernel, as the blend unit would.
#include "core/math.glsl"
#include "render/frame.glsl"

// OpenGL's numbers for the formats. Any other is GL_R11F_G11F_B10F.
const int FORMAT_NONE = 0;
const int FORMAT_RGBA8 = 0x8058;
const int FORMAT_RGBA32F = 0x8814;
const int FORMAT_RGBA16F = 0x881A;

// A load must name its format, so the one image has four names, of which only the true one is used.
// A sampler could read any format, but nothing orders its fetches with stores, and it swizzles.
layout(binding = IMAGE_TARGET, rgba8) uniform image2D target_rgba8;
layout(binding = IMAGE_TARGET, rgba32f) uniform image2D target_rgba32f;
layout(binding = IMAGE_TARGET, rgba16f) uniform image2D target_rgba16f;
layout(binding = IMAGE_TARGET, r11f_g11f_b10f) uniform image2D target_r11f_g11f_b10f;
// The framebuffer's width and height, which may be less than the image's, and the format.
layout(location = LOCATION_TARGET) uniform ivec3 target;

// What is wholly hidden may be infinite, or never have been drawn.
vec3 blended(vec3 behind, vec3 radiance, vec3 transmittance) {
    return radiance + mix(behind * transmittance, vec3(0.0), equal(transmittance, vec3(0.0)));
}

// `pixel` counts from the viewport's corner.
void blend_into_target(ivec2 pixel, vec3 radiance, vec3 transmittance) {
    ivec2 texel = frame.viewport.xy + pixel;
    if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, target.xy))) {
        return;
    }
    if (target.z == FORMAT_RGBA16F) {
        vec4 behind = imageLoad(target_rgba16f, texel);
        vec4 colour = rounded_to_half(vec4(blended(behind.rgb, radiance, transmittance), 0.0));
        imageStore(target_rgba16f, texel, vec4(colour.rgb, behind.a));
    } else if (target.z == FORMAT_RGBA32F) {
        vec4 behind = imageLoad(target_rgba32f, texel);
        imageStore(target_rgba32f, texel, vec4(blended(behind.rgb, radiance, transmittance), behind.a));
    } else if (target.z == FORMAT_RGBA8) {
        vec4 behind = imageLoad(target_rgba8, texel);
        imageStore(target_rgba8, texel, vec4(blended(behind.rgb, radiance, transmittance), behind.a));
    } else {
        vec4 behind = imageLoad(target_r11f_g11f_b10f, texel);
        imageStore(target_r11f_g11f_b10f, texel, vec4(blended(behind.rgb, radiance, transmittance), 1.0));
    }
}
