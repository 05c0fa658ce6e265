// What each line of cells along one axis says of them.
//
// An odd number of crossings on both sides is a vote for inside, however the faces wind (Nooruddin
// and Turk 2003). A line through a hole has an odd number on one side only, and so abstains.
//
// A winding number of 0 proves a cell to be outside, but only on a line that shows no fault of the
// mesh: it ends at 0, never changes sign, and has no two faces back to back.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int axis;
};
layout(r32ui) restrict uniform uimage3D marks;

void main() {
    ivec2 line = ivec2(gl_GlobalInvocationID.xy);
    ivec3 size = turned(slot_size, axis);
    if (any(greaterThanEqual(line, size.xy))) {
        return;
    }
    int total = 0;
    ivec2 extremes = ivec2(0);
    bool is_faulty = false;
    for (int i = 0; i < size.z; i++) {
        uint word = imageLoad(marks, unturned(ivec3(line, i), axis)).r;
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
        ivec3 cell = unturned(ivec3(line, i), axis);
        uint word = imageLoad(marks, cell).r;
        winding += crossings_of(word, axis);
        if (is_faulty || winding != 0) {
            uint vote = (winding & 1) == 1 && (total & 1) == 0 ? MARK_VOTE : 0u;
            imageStore(marks, cell, uvec4((word + vote) | MARK_DOUBTED));
        }
    }
}
