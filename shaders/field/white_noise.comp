// Four random bytes in each texel, from which the weather's random fields are interpolated.
#include "core/hash.glsl"
#include "field/layout.h"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
layout(rgba8) writeonly uniform image3D noise_image;

void main() {
    uvec3 texel = gl_GlobalInvocationID;
    uint index = (texel.z * uint(WHITE_NOISE_SIDE) + texel.y) * uint(WHITE_NOISE_SIDE) + texel.x;
    imageStore(noise_image, ivec3(texel), unpackUnorm4x8(scrambled(index + 1u)));
}
