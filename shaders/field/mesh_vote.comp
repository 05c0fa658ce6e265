// Classifies the cells on each line along one axis, by the triangles that the line crosses.
//
// A cell with an odd number of crossings on both sides gets a vote for inside, however the faces
// wind (Nooruddin and Turk 2003). On a line through a hole only one side is odd, so it gives no
// vote.
//
// A winding number of 0 proves that a cell is outside, but only on a line that shows no fault in
// the mesh: the number ends at 0, never changes sign, and no two faces are back to back. Every
// other cell is marked as maybe inside.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int axis;
};
layout(r32ui) restrict uniform uimage3D marks;

void main() {
    ivec2 line = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = axis_last(slot_size, axis);
    if (any(greaterThanEqual(line, size.xy))) {
        return;
    }
    int total = 0;
    ivec2 extremes = ivec2(0);
    bool is_faulty = false;
    for (int i = 0; i < size.z; i++) {
        uint word = imageLoad(marks, axis_restored(ivec3(line, i), axis)).r;
        int crossings = crossings_of(word, axis);
        total += crossings;
        extremes = ivec2(min(extremes.x, total), max(extremes.y, total));
        is_faulty = is_faulty || (crossings == 0 && is_crossed(word, axis));
    }
    is_faulty = is_faulty || total != 0 || (extremes.x < 0 && extremes.y > 0);
    if (!is_faulty && extremes == ivec2(0)) {
        return;
    }

    int winding = 0;
    for (int i = 0; i < size.z; i++) {
        ivec3 cell = axis_restored(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        winding += crossings_of(word, axis);
        if (is_faulty || winding != 0) {
            uint vote = (winding & 1) == 1 && (total & 1) == 0 ? MARK_VOTE : 0u;
            imageStore(marks, cell, uvec4((word + vote) | MARK_MAYBE_INSIDE));
        }
    }
}
