// Zeroes a box of an R32UI texture. glClearTexSubImage needs OpenGL 4.4.
layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(r32ui) writeonly uniform uimage3D words;
layout(std140) uniform parameters {
    ivec3 origin;
    ivec3 size;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, size))) {
        imageStore(words, origin + cell, uvec4(0u));
    }
}
