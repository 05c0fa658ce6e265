// Turns a layer of the film into what the composite takes: exposed radiance and transmittance.
#include "output/deep_image.glsl"
#include "trace/film.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(rgba16f) writeonly uniform image2D clouds;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    vec4 mean = film_texel(pixel, target.is_near_side != 0 ? FILM_NEAR_CLOUD : FILM_CLOUD);
    float opacity = saturate(mean.a);
    vec3 radiance = clamp(mean.rgb * lighting.exposure, 0.0, MAX_RADIANCE * opacity);
    imageStore(clouds, pixel, rounded_to_half(vec4(radiance, 1.0 - opacity)));
    if (target.keeps_deep_image != 0 && target.is_near_side == 0) {
        deep_pixel found = film_deep_pixel(pixel);
        found.near.light *= lighting.exposure;
        found.far.light *= lighting.exposure;
        store_deep_pixel(pixel, found);
    }
}
