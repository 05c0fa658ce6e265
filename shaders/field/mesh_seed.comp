// Turns contacts into bearings. It keeps those with the outer surface, drops those with faces that
// are buried in the cloud, and makes some up across holes.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(r32ui) readonly uniform uimage3D marks;
layout(r32ui) uniform uimage3D contacts;
layout(std140) uniform parameters {
    ivec3 slot_size;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    uint contact = imageLoad(contacts, cell).r;
    uint bearing = contact != 0u ? bearing_of(contact_offset(contact)) : 0u;
    if (!is_outside(imageLoad(marks, cell).r)) {
        ivec3 to_air = ivec3(0);
        for (int i = 0; i < 6; i++) {
            ivec3 side = unturned(ivec3(0, 0, 2 * (i & 1) - 1), i >> 1);
            ivec3 neighbour = clamp(cell + side, ivec3(0), slot_size - 1);
            to_air = is_outside(imageLoad(marks, neighbour).r) ? side : to_air;
        }
        bearing = contact != 0u ? bearing : bearing_of(0.5 * vec3(to_air));
        bearing = BEARING_INSIDE | (to_air != ivec3(0) ? bearing : 0u);
    }
    imageStore(contacts, cell, uvec4(bearing));
}
