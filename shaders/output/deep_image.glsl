// The deep image: a deep pixel for each ray of a pass, with its near and far samples in two layers.
#include "output/deep_pixel.glsl"
#include "render/frame.glsl"

layout(rgba16f) coherent uniform image2DArray deep_image;

deep_pixel load_deep_pixel(ivec2 ray) {
    return deep_pixel(deep_sample_of(imageLoad(deep_image, ivec3(ray, 0))),
                      deep_sample_of(imageLoad(deep_image, ivec3(ray, 1))));
}

void store_deep_pixel(ivec2 ray, deep_pixel found) {
    imageStore(deep_image, ivec3(ray, 0), texel_of(found.near));
    imageStore(deep_image, ivec3(ray, 1), texel_of(found.far));
}

// The march has no registers to spare, so it updates its deep pixel in the image.
void add_deep_sample(ivec2 ray, deep_sample next) {
    store_deep_pixel(ray, extended(load_deep_pixel(ray), next, VIEW_OFFSET_KM));
}
