// Filters the rays' deep pixels into the depth texture that the host reads and, for a shadow pass,
// its transmittance. The 3x3 tent filter hides the rays' jitter and the steps along a shadow's
// edge.
#include "output/deep_pixel.glsl"
#include "output/layout.h"

layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler2DArray rays;
layout(rgba16f) writeonly uniform image2DArray depth_image;
layout(rgba16f) writeonly uniform image2D shadow_image;
layout(std140) uniform parameters {
    ivec2 scroll;
    bool has_clouds;
    bool is_shadow;
};

// Two deep samples for each of nine rays.
const int NEIGHBOURS = 18;

deep_sample neighbour(ivec2 home, int index) {
    ivec2 offset = ivec2(index % 3, index / 3 % 3) - 1;
    ivec2 size = imageSize(depth_image).xy;
    ivec2 ray = clamp(home + offset, ivec2(0), size - 1) + scroll;
    ray -= size * ivec2(greaterThanEqual(ray, size));
    deep_sample found = deep_sample_of(texelFetch(rays, ivec3(ray, index / 9), 0));
    float weight = float((2 - abs(offset.x)) * (2 - abs(offset.y))) / 16.0;
    found.opacity *= weight;
    found.light *= weight;
    return found;
}

void main() {
    ivec2 home = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(home, imageSize(depth_image).xy))) {
        return;
    }
    vec2 sums = vec2(0.0);
    deep_pixel found = NO_DEEP_PIXEL;
    if (has_clouds) {
        for (int i = 0; i < NEIGHBOURS; i++) {
            deep_sample next = neighbour(home, i);
            sums += next.opacity * vec2(1.0, next.middle);
        }
    }
    if (sums.x > 0.0) {
        // Split the samples at their mean depth, since one ray's near sample may be another's far
        // one.
        for (int i = 0; i < NEIGHBOURS; i++) {
            deep_sample next = neighbour(home, i);
            if (next.middle * sums.x <= sums.y) {
                found.near = merged(found.near, next);
            } else {
                found.far = merged(found.far, next);
            }
        }
    }
    imageStore(depth_image, ivec3(home, 0), texel_of(found.near));
    imageStore(depth_image, ivec3(home, 1), texel_of(found.far));
    if (is_shadow) {
        imageStore(shadow_image, home, rounded_to_half(vec4(saturate(1.0 - sums.x))));
    }
}
