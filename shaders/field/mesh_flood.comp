// One pass of the flood fill from outside: along each line of one axis, in both directions. It
// stops at triangles, which keeps it out of overlapping parts, and at cells that are voted inside,
// which keeps it from leaking through holes.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int axis;
};
layout(r32ui) restrict uniform uimage3D marks;

// Floods a cell if the fill has arrived and may enter. Returns whether the cell is now flooded.
bool flood_cell(ivec3 cell, uint word, bool is_flooding) {
    if ((word & MARK_FLOODED) != 0u) {
        return true;
    }
    if (!is_flooding || (word & (MARK_VOTED_INSIDE | MARK_ON_SURFACE)) != 0u) {
        return false;
    }
    imageStore(marks, cell, uvec4(word | MARK_FLOODED));
    return true;
}

void main() {
    ivec2 line = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = axis_last(slot_size, axis);
    if (any(greaterThanEqual(line, size.xy))) {
        return;
    }
    bool is_flooding = true;
    bool is_all_flooded = true;
    for (int i = 0; i < size.z; i++) {
        ivec3 cell = axis_restored(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        is_flooding = flood_cell(cell, word, is_flooding && !is_crossed(word, axis));
        is_all_flooded = is_all_flooded && is_flooding;
    }
    is_flooding = true;
    for (int i = size.z - 1; i >= 0 && !is_all_flooded; i--) {
        ivec3 cell = axis_restored(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        is_flooding = flood_cell(cell, word, is_flooding) && !is_crossed(word, axis);
    }
}
