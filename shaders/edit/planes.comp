// A hull swept along a line is convex too. It is bounded by the hull's own planes, each moved to
// the end that it faces, and by a ring of planes along the line that touch the hull's outline.
#include "edit/edit.glsl"

layout(local_size_x = SWEPT_HULL_PLANES) in;
layout(std430) writeonly buffer plane_table {
    vec4 planes[];
};
layout(std430) readonly buffer hull_table {
    hull_record hulls[];
};

mat3 axes_of(swept_hull_record swept) {
    return mat3(swept.first_axis, swept.second_axis, swept.third_axis);
}

// normalize(), safe against overflow, underflow and a zero vector.
vec3 unit(vec3 v) {
    v /= max(max_of(abs(v)), 1e-30);
    return v / max(length(v), 1e-3);
}

// One of the hull's planes in the world: its normal, and its distance from the hull's origin.
vec4 hull_plane(swept_hull_record swept, int index) {
    mat3 axes = axes_of(swept);
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    vec4 plane = hulls[swept.hull].planes[index];
    vec3 normal = unit(cofactors * plane.xyz) * (dot(cofactors[0], axes[0]) < 0.0 ? -1.0 : 1.0);
    return vec4(normal, swept.size_m * dot(normal, axes * (plane.xyz * plane.w)));
}

// A plane parallel to the line that touches the hull, found by the hull's support function.
vec4 ring_plane(swept_hull_record swept, int index) {
    // The ring turns with the hull, so that a box that flies along an edge keeps its corners.
    vec3 along = swept.travel == vec3(0.0) ? unit(swept.third_axis) : unit(swept.travel);
    vec3 first = cross(along, unit(swept.first_axis));
    first = unit(dot(first, first) > 0.25 ? first
                                          : cross(along, abs(along.y) < 0.9 ? vec3(0.0, 1.0, 0.0)
                                                                            : vec3(1.0, 0.0, 0.0)));
    float angle = 2.0 * PI * float(index) / float(RING_PLANES);
    vec3 normal = cos(angle) * first + sin(angle) * cross(along, first);
    vec3 local = normal * axes_of(swept);
    vec4 direction = vec4(local, length(local));
    float support = 0.0;
    for (int i = 0; i < HULL_CORNERS; i++) {
        support = max(support, dot(direction, hulls[swept.hull].corners[i]));
    }
    return vec4(normal, swept.size_m * support);
}

// Stores each plane so that dot(xyz, cells from the start) - w is the distance beyond it, in
// metres.
void main() {
    swept_hull_record swept = swept_hulls[gl_WorkGroupID.x];
    if (swept.hull < 0) {
        return;
    }
    int index = int(gl_LocalInvocationID.x);
    vec4 plane =
        index < HULL_PLANES ? hull_plane(swept, index) : ring_plane(swept, index - HULL_PLANES);
    float distance_m = max(plane.w + swept.margin_m, TUNNEL_LEAST_CELLS * edit.cell_m) +
                       max(dot(plane.xyz, swept.travel), 0.0);
    planes[gl_GlobalInvocationID.x] = vec4(plane.xyz * cell_steps(), distance_m);
}
