// Rasterizes a triangle along one axis (the work group's y), and marks each link that it crosses.
// The edge tests are in exact integers, so a line through a shared edge or vertex crosses only
// once.
#include "field/mesh_triangle.glsl"

layout(r32ui) uniform uimage3D marks;

// Widens the scanned rows and columns: by far more than rounding error, and less than a subcell.
const float SCAN_MARGIN = 0.01;

// Twice the signed area.
int area_of(ivec2 a, ivec2 b, ivec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Whether a point is left of an edge. Like the top-left rule, it gives a point on the edge to only
// one of the two triangles that share it.
bool is_left(int area, ivec2 edge) {
    return area > 0 || (area == 0 && (edge.y > 0 || (edge.y == 0 && edge.x > 0)));
}

void main() {
    int axis = int(gl_WorkGroupID.y);
    ivec3 a = axis_last(corner_at(0u), axis);
    ivec3 b = axis_last(corner_at(1u), axis);
    ivec3 c = axis_last(corner_at(2u), axis);
    int direction = sign(area_of(a.xy, b.xy, c.xy));
    if (direction == 0) {
        return;
    }
    if (direction < 0) {
        ivec3 swapped = b;
        b = c;
        c = swapped;
    }
    vec3 depths = in_cells(ivec3(a.z, b.z, c.z));
    ivec2 invocation = ivec2(gl_LocalInvocationID.xy);
    ivec2 rows = range_around(in_cells(a).y, in_cells(b).y, in_cells(c).y, SCAN_MARGIN);
    for (int y = rows.x + invocation.y; y <= rows.y; y += MESH_GROUP_SIDE) {
        ivec2 columns =
            columns_near(in_cells(a).xy, in_cells(b).xy, in_cells(c).xy, y, SCAN_MARGIN);
        for (int x = columns.x + invocation.x; x <= columns.y; x += MESH_GROUP_SIDE) {
            ivec2 p = ivec2(x, y) * MESH_SUBCELLS;
            ivec3 areas =
                ivec3(area_of(b.xy, c.xy, p), area_of(c.xy, a.xy, p), area_of(a.xy, b.xy, p));
            if (is_left(areas.x, c.xy - b.xy) && is_left(areas.y, a.xy - c.xy) &&
                is_left(areas.z, b.xy - a.xy)) {
                // Interpolates differences from one vertex, so that an axis-aligned face has an
                // exact depth.
                vec3 weights = vec3(areas) / float(areas.x + areas.y + areas.z);
                float depth = depths.x + dot(weights, depths - depths.x);
                ivec3 cell = axis_restored(ivec3(x, y, int(depth) + 1), axis);
                imageAtomicAdd(marks, cell, crossing_mark(axis, direction));
                imageAtomicOr(marks, cell, MARK_CROSSED << uint(axis));
            }
        }
    }
}
