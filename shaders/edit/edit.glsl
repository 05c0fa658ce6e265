// What the edit kernels share.
#include "core/math.glsl"
#include "edit/edit_record.h"

#pragma resource_set(edit)
layout(std140) uniform edit_block {
    edit_record edit;
    ripple_record ripples[MAX_RIPPLES];
};

layout(std430) readonly buffer swept_hull_table {
    swept_hull_record swept_hulls[];
};

// The masks that each slab has.
int mask_count() {
    return (edit.swept_hull_count + SWEPT_HULLS_PER_MASK - 1) / SWEPT_HULLS_PER_MASK;
}

vec3 offset_of(vec3 cells) {
    return transform(edit.offset_from_cells, vec4(cells, 0.0));
}

// Each column is the offset, in metres, of a step of one cell along that axis.
mat3 cell_steps() {
    return transpose(mat3(edit.offset_from_cells[0].xyz, edit.offset_from_cells[1].xyz,
                          edit.offset_from_cells[2].xyz));
}
