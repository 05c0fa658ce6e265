// The parts of each ray of a pass.
#include "output/parts.glsl"
#include "render/frame.glsl"

layout(rgba16f) coherent uniform image2DArray part_image;

parts load_parts(ivec2 ray) {
    return parts(part_of(imageLoad(part_image, ivec3(ray, 0))),
                 part_of(imageLoad(part_image, ivec3(ray, 1))));
}

void store_parts(ivec2 ray, parts found) {
    imageStore(part_image, ivec3(ray, 0), texel_of(found.near));
    imageStore(part_image, ivec3(ray, 1), texel_of(found.far));
}

// A march keeps them in the image, as it has no registers to spare.
void note_part(ivec2 ray, part next) {
    store_parts(ray, extended(load_parts(ray), next, VIEW_OFFSET_KM));
}
