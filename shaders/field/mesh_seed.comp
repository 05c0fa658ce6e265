// Turns seeds into closest points, in place. An inside cell keeps its seed only if it has a
// neighbour outside, which drops faces buried in the cloud. If it has such a neighbour but no seed,
// it is at a hole in the mesh, and gets a point half-way to that neighbour.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(r32ui) readonly uniform uimage3D marks;
layout(r32ui) uniform uimage3D seeds;
layout(std140) uniform parameters {
    ivec3 slot_size;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    uint seed = imageLoad(seeds, cell).r;
    uint closest = seed != 0u ? pack_closest(unpack_seed(seed)) : 0u;
    if (!is_outside(imageLoad(marks, cell).r)) {
        ivec3 to_outside = ivec3(0);
        for (int i = 0; i < 6; i++) {
            ivec3 side = axis_restored(ivec3(0, 0, 2 * (i & 1) - 1), i >> 1);
            ivec3 neighbour = clamp(cell + side, ivec3(0), slot_size - 1);
            to_outside = is_outside(imageLoad(marks, neighbour).r) ? side : to_outside;
        }
        closest = seed != 0u ? closest : pack_closest(0.5 * vec3(to_outside));
        closest = CLOSEST_INSIDE | (to_outside != ivec3(0) ? closest : 0u);
    }
    imageStore(seeds, cell, uvec4(closest));
}
