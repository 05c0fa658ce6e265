// Lets the open air in along one axis, both ways, as far as a triangle or a cell that the votes
// call enclosed. The first keeps it out of overlapping parts, and the second out of holes.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int axis;
};
layout(r32ui) restrict uniform uimage3D marks;

// Whether the cell has air now.
bool admit(ivec3 cell, uint word, bool has_draught) {
    if ((word & MARK_AIRED) != 0u) {
        return true;
    }
    if (!has_draught || (word & (MARK_ENCLOSED | MARK_TOUCHED)) != 0u) {
        return false;
    }
    imageStore(marks, cell, uvec4(word | MARK_AIRED));
    return true;
}

void main() {
    ivec2 line = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = turned(slot_size, axis);
    if (any(greaterThanEqual(line, size.xy))) {
        return;
    }
    bool has_draught = true;
    bool is_all_air = true;
    for (int i = 0; i < size.z; i++) {
        ivec3 cell = unturned(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        has_draught = admit(cell, word, has_draught && !is_crossed(word, axis));
        is_all_air = is_all_air && has_draught;
    }
    has_draught = true;
    for (int i = size.z - 1; i >= 0 && !is_all_air; i--) {
        ivec3 cell = unturned(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        has_draught = admit(cell, word, has_draught) && !is_crossed(word, axis);
    }
}
