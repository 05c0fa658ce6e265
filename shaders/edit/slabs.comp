// For each slab of cells, a bit for each swept hull that crosses it. The AND of a cell's three
// slabs then gives the few swept hulls that are near it.
#include "edit/edit.glsl"

layout(local_size_x = 4, local_size_y = 16) in;
layout(std430) writeonly buffer slab_table {
    uint slab_words[];
};

void main() {
    int word = int(gl_GlobalInvocationID.x);
    int row = int(gl_GlobalInvocationID.y);
    if (row >= edit.slab_count) {
        return;
    }
    int axis = int(row >= edit.first_slabs.y) + int(row >= edit.first_slabs.z);
    int slab = row - edit.first_slabs[axis];
    uint bits = 0u;
    for (int bit = 0; bit < 32; bit++) {
        int index = 32 * word + bit;
        int range = swept_hulls[min(index, edit.swept_hull_count - 1)].slabs[axis];
        bits |=
            uint(index < edit.swept_hull_count && slab >= (range & 0xffff) && slab <= range >> 16)
            << bit;
    }
    slab_words[4 * mask_count() * row + word] = bits;
}
