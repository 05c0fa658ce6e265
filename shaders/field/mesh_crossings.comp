// Marks the links that a triangle crosses; the work group's y is their axis. The tests are exact,
// so a line that meets a shared edge or vertex crosses the surface once.
#include "field/mesh_triangle.glsl"

layout(r32ui) uniform uimage3D marks;

// Far above the rounding of a span, and far below a subcell.
const float SCAN_REACH = 0.01;

// Twice the signed area.
int area_of(ivec2 a, ivec2 b, ivec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// Whether a point is left of an edge. One that is on it counts for one direction of the edge only.
bool is_left(int area, ivec2 edge) {
    return area > 0 || (area == 0 && (edge.y > 0 || (edge.y == 0 && edge.x > 0)));
}

void main() {
    int axis = int(gl_WorkGroupID.y);
    ivec3 a = turned(corner_at(0u), axis);
    ivec3 b = turned(corner_at(1u), axis);
    ivec3 c = turned(corner_at(2u), axis);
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
    ivec2 lane = ivec2(gl_LocalInvocationID.xy);
    ivec2 rows = range_around(in_cells(a).y, in_cells(b).y, in_cells(c).y, SCAN_REACH);
    for (int y = rows.x + lane.y; y <= rows.y; y += MESH_GROUP_SIDE) {
        ivec2 columns = columns_near(in_cells(a).xy, in_cells(b).xy, in_cells(c).xy, y, SCAN_REACH);
        for (int x = columns.x + lane.x; x <= columns.y; x += MESH_GROUP_SIDE) {
            ivec2 p = ivec2(x, y) * MESH_SUBCELLS;
            ivec3 areas =
                ivec3(area_of(b.xy, c.xy, p), area_of(c.xy, a.xy, p), area_of(a.xy, b.xy, p));
            if (is_left(areas.x, c.xy - b.xy) && is_left(areas.y, a.xy - c.xy) &&
                is_left(areas.z, b.xy - a.xy)) {
                // From a corner, so that rounding cannot move a face that is level with a row of
                // cells.
                vec3 weights = vec3(areas) / float(areas.x + areas.y + areas.z);
                float depth = depths.x + dot(weights, depths - depths.x);
                ivec3 cell = unturned(ivec3(x, y, int(depth) + 1), axis);
                imageAtomicAdd(marks, cell, crossing_mark(axis, direction));
                imageAtomicOr(marks, cell, MARK_CROSSED << uint(axis));
            }
        }
    }
}
