// Seeds the closest-point transform: each cell within SEED_RADIUS of a triangle gets the offset to
// its nearest point of the mesh.
#include "field/mesh_triangle.glsl"

layout(r32ui) uniform uimage3D marks;
layout(r32ui) uniform uimage3D seeds;

// In cells. It is far above the rounding error in where mesh_crossings.comp puts a crossing.
const float ON_SURFACE_DISTANCE = 0.01;

// These find the point that is nearest to the origin.
vec3 nearest_of_edge(vec3 from, vec3 to) {
    vec3 edge = to - from;
    return from + edge * clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
}

vec3 nearer(vec3 a, vec3 b) {
    return dot(a, a) < dot(b, b) ? a : b;
}

vec3 nearest_of_triangle(vec3 a, vec3 b, vec3 c, vec3 normal) {
    if (dot(cross(a, b - a), normal) > 0.0 && dot(cross(b, c - b), normal) > 0.0 &&
        dot(cross(c, a - c), normal) > 0.0) {
        return normal * dot(a, normal);
    }
    return nearer(nearest_of_edge(a, b), nearer(nearest_of_edge(b, c), nearest_of_edge(c, a)));
}

void main() {
    ivec3 u = corner_at(1u) - corner_at(0u);
    ivec3 v = corner_at(2u) - corner_at(0u);
    ivec3 facing = u.yzx * v.zxy - u.zxy * v.yzx;
    if (facing == ivec3(0)) {
        return;
    }
    // Scans along the normal's dominant axis, on which only a few cells of each line are near.
    ivec3 size = abs(facing);
    int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    vec3 a = in_cells(axis_last(corner_at(0u), axis));
    vec3 b = in_cells(axis_last(corner_at(1u), axis));
    vec3 c = in_cells(axis_last(corner_at(2u), axis));
    vec3 normal = normalize(vec3(axis_last(facing, axis)));
    float half_depth = SEED_RADIUS / abs(normal.z);

    ivec2 invocation = ivec2(gl_LocalInvocationID.xy);
    ivec2 rows = range_around(a.y, b.y, c.y, SEED_RADIUS);
    for (int y = rows.x + invocation.y; y <= rows.y; y += MESH_GROUP_SIDE) {
        ivec2 columns = columns_near(a.xy, b.xy, c.xy, y, SEED_RADIUS);
        for (int x = columns.x + invocation.x; x <= columns.y; x += MESH_GROUP_SIDE) {
            float depth = a.z + dot(a.xy - vec2(x, y), normal.xy) / normal.z;
            ivec2 layers = range_around(depth, depth, depth, half_depth);
            for (int z = layers.x; z <= layers.y; z++) {
                vec3 p = vec3(x, y, z);
                vec3 offset = nearest_of_triangle(a - p, b - p, c - p, normal);
                ivec3 cell = axis_restored(ivec3(x, y, z), axis);
                if (dot(offset, offset) < ON_SURFACE_DISTANCE * ON_SURFACE_DISTANCE) {
                    imageAtomicOr(marks, cell, MARK_ON_SURFACE);
                }
                if (dot(offset, offset) < SEED_RADIUS * SEED_RADIUS) {
                    offset = axis == 0 ? offset.zxy : (axis == 1 ? offset.yzx : offset);
                    imageAtomicMax(seeds, cell, pack_seed(offset));
                }
            }
        }
    }
}
