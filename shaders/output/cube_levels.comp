// Writes several mip levels of the cube map that the host reads. Level 0 is the faces times this
// frame's exposure, and each later one is a box filter of the level before. A work group reduces a
// tile of the finest of its levels to one texel of the coarsest.
#include "core/math.glsl"
#include "output/layout.h"
#include "render/frame.glsl"

#define GROUP_SIDE 16 // 2 to the power of CUBE_TILE_HALVINGS - 1
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE) in;
uniform sampler3D faces;
// The image of `first_level` is written if that is 0, and otherwise read.
layout(rgba16f) uniform imageCube first_image;
layout(rgba16f) writeonly uniform imageCube second_image;
layout(rgba16f) writeonly uniform imageCube third_image;
layout(rgba16f) writeonly uniform imageCube fourth_image;
layout(rgba16f) writeonly uniform imageCube fifth_image;
layout(rgba16f) writeonly uniform imageCube sixth_image;
layout(std140) uniform parameters {
    int first_level;
};

shared vec4 means[GROUP_SIDE][GROUP_SIDE];

vec4 first_texel(ivec3 texel) {
    if (first_level > 0) {
        return imageLoad(first_image, texel);
    }
    vec4 value = texelFetch(faces, texel, 0);
    value.rgb = min(value.rgb * lighting.exposure, MAX_RADIANCE);
    imageStore(first_image, texel, rounded_to_half(value));
    return value;
}

// `later` counts the levels after the second.
void store_mean(int later, ivec3 texel, vec4 mean) {
    mean = rounded_to_half(mean);
    if (later == 0) {
        imageStore(second_image, texel, mean);
    } else if (later == 1) {
        imageStore(third_image, texel, mean);
    } else if (later == 2) {
        imageStore(fourth_image, texel, mean);
    } else if (later == 3) {
        imageStore(fifth_image, texel, mean);
    } else {
        imageStore(sixth_image, texel, mean);
    }
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID); // of the second level
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    int side = textureSize(faces, 0).x >> (first_level + 1);
    bool is_inside = max(texel.x, texel.y) < side;
    if (is_inside) {
        vec4 mean = vec4(0.0);
        for (int i = 0; i < 4; i++) {
            mean += 0.25 * first_texel(ivec3(2 * texel.xy + ivec2(i & 1, i >> 1), texel.z));
        }
        means[own.y][own.x] = mean;
        store_mean(0, texel, mean);
    }
    for (int later = 1; later < CUBE_TILE_HALVINGS; later++) {
        memoryBarrierShared();
        barrier();
        int width = 1 << later;
        if (is_inside && width <= side && (own & (width - 1)) == ivec2(0)) {
            ivec2 other = own + width / 2;
            vec4 mean = 0.25 * (means[own.y][own.x] + means[own.y][other.x] +
                                means[other.y][own.x] + means[other.y][other.x]);
            means[own.y][own.x] = mean;
            store_mean(later, ivec3(texel.xy >> later, texel.z), mean);
        }
    }
}
