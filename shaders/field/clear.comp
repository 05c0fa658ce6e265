// Zeroes a box of a texture of words. OpenGL 4.3 has no call for it.
#include "field/slot.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(binding = IMAGE_OUTPUT, r32ui) writeonly uniform uimage3D words;

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, slot_size))) {
        imageStore(words, slot_origin + cell, uvec4(0u));
    }
}
