// Writes one mip level of the cube map that the host reads. Level 0 is the faces times this frame's
// exposure, and each later one is a box filter of the level before.
#include "core/math.glsl"
#include "output/layout.h"
#include "render/frame.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
uniform sampler3D faces;
layout(rgba16f) writeonly uniform imageCube level_image;
layout(rgba16f) readonly uniform imageCube finer_image;
layout(std140) uniform parameters {
    int level;
};

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(texel.xy, textureSize(faces, 0).xy >> level))) {
        return;
    }
    vec4 value = vec4(0.0);
    if (level == 0) {
        value = texelFetch(faces, texel, 0);
        value.rgb = min(value.rgb * lighting.exposure, MAX_RADIANCE);
    } else {
        for (int i = 0; i < 4; i++) {
            value +=
                0.25 * imageLoad(finer_image, ivec3(2 * texel.xy + ivec2(i & 1, i >> 1), texel.z));
        }
    }
    imageStore(level_image, texel, rounded_to_half(value));
}
