// One axis of a closest-point transform. It propagates points of the surface, and not the centres
// of cells, so that a gentle slope has no terraces.
#include "field/mesh.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 slot_size;
    int axis;
    int max_depth;
};
uniform usampler3D source;
layout(r32ui) writeonly uniform uimage3D closest_points;

// Tries the closest point of `other`. `nearest` is the best offset so far, and its squared length.
vec4 nearer(vec4 nearest, ivec3 cell, ivec3 other) {
    uint closest = texelFetch(source, other, 0).r;
    vec3 offset = unpack_closest(closest) + vec3(other - cell);
    float squared = dot(offset, offset);
    return (closest & CLOSEST_FOUND) != 0u && squared < nearest.w ? vec4(offset, squared) : nearest;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    ivec3 stride = axis_restored(ivec3(0, 0, 1), axis);
    float limit = float(max_depth * max_depth);
    vec4 nearest = nearer(vec4(0.0, 0.0, 0.0, limit), cell, cell);
    // The search goes one cell further, because a seed's point can be a cell away from its own
    // cell.
    for (int i = 1; float((i - 1) * (i - 1)) < nearest.w; i++) {
        nearest = nearer(nearest, cell, max(cell - i * stride, ivec3(0)));
        nearest = nearer(nearest, cell, min(cell + i * stride, slot_size - 1));
    }
    uint side = texelFetch(source, cell, 0).r & CLOSEST_INSIDE;
    imageStore(closest_points, cell,
               uvec4(side | (nearest.w < limit ? pack_closest(nearest.xyz) : 0u)));
}
