// The data that the kernels of a mesh cloud pass on, each packed into one word a cell. Coordinates
// are the slot's cells, with centres at integers. The kernels run in this order:
//
// 1. mesh_crossings and mesh_nearest rasterize the triangles into marks and seeds
// 2. mesh_vote and mesh_flood mark which cells are outside
// 3. mesh_seed and mesh_spread find each cell's closest point on the outer surface
// 4. mesh_depth turns that into a signed depth
#include "field/mesh_layout.h"

// A cell's marks. A link is the segment from its centre to that of the cell before it on an axis.
const uint MARK_CROSSED = 1u;       // shifted by the axis: a triangle crosses that link
const uint MARK_VOTE = 8u;          // two bits count the axes along which it seems to be inside
const uint MARK_VOTED_INSIDE = 16u; // the upper of them: two axes agree
const uint MARK_MAYBE_INSIDE = 32u; // winding numbers do not prove that it is outside
const uint MARK_FLOODED = 64u;      // the flood fill from outside has reached it
const uint MARK_ON_SURFACE = 128u;  // its centre lies on a triangle, so its side is ambiguous

// Above those bits, a signed byte for each link sums its crossings: +1 or -1, by the face's
// winding.
uint crossing_mark(int axis, int direction) {
    return uint(direction) << uint(8 + 8 * axis);
}

int crossings_of(uint marks, int axis) {
    // The bias repays what negative sums borrowed from the bytes above them.
    return int(((marks + 0x80808000u) >> uint(8 + 8 * axis)) & 255u) - 128;
}

bool is_crossed(uint marks, int axis) {
    return (marks & (MARK_CROSSED << uint(axis))) != 0u;
}

bool is_outside(uint marks) {
    return (marks & MARK_FLOODED) != 0u || (marks & MARK_MAYBE_INSIDE) == 0u;
}

// A seed is the offset from a cell to a point of the mesh within SEED_RADIUS, a byte for each axis.
// Its top byte is greater for nearer points, so an atomic maximum keeps the nearest. 0 means none.
const float SEED_RADIUS = 1.02;
const float SEED_SCALE = 120.0; // codes in a cell, so that the radius fits a signed byte

uint pack_seed(vec3 offset) {
    uvec3 bytes = uvec3(offset * SEED_SCALE + 128.5);
    return uint(255.0 - 240.0 * length(offset)) << 24u | bytes.z << 16u | bytes.y << 8u | bytes.x;
}

vec3 unpack_seed(uint seed) {
    return (vec3(uvec3(seed, seed >> 8u, seed >> 16u) & 255u) - 128.0) / SEED_SCALE;
}

// A closest point: two flags, and the offset from the cell to the nearest point of the surface in
// 10 bits for each axis.
const uint CLOSEST_INSIDE = 0x80000000u;
const uint CLOSEST_FOUND = 0x40000000u; // the offset is valid
const float CLOSEST_SCALE = 32.0;       // codes in a cell, so that MESH_MAX_DEPTH fits

uint pack_closest(vec3 offset) {
    uvec3 fields = uvec3(clamp(offset * CLOSEST_SCALE + 512.5, 0.0, 1023.0));
    return CLOSEST_FOUND | fields.z << 20u | fields.y << 10u | fields.x;
}

vec3 unpack_closest(uint closest) {
    return (vec3(uvec3(closest, closest >> 10u, closest >> 20u) & 1023u) - 512.0) / CLOSEST_SCALE;
}

// Rotates a vector's components so that `axis` becomes z, and back again.
ivec3 axis_last(ivec3 v, int axis) {
    return axis == 0 ? v.yzx : (axis == 1 ? v.zxy : v);
}

ivec3 axis_restored(ivec3 v, int axis) {
    return axis == 0 ? v.zxy : (axis == 1 ? v.yzx : v);
}
