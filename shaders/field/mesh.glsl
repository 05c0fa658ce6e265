// What the kernels of a mesh cloud keep in their two textures of words. They work in the cells of
// the slot, whose centres are at whole coordinates.
#include "field/mesh_layout.h"

// A cell's marks. A link joins it to the cell before it on an axis.
const uint MARK_CROSSED = 1u;   // shifted by the axis: a triangle crosses that link
const uint MARK_VOTE = 8u;      // two bits count the axes along which it seems to be inside
const uint MARK_ENCLOSED = 16u; // the upper of them: two axes agree
const uint MARK_DOUBTED = 32u;  // winding numbers do not prove that it is outside
const uint MARK_AIRED = 64u;    // the open air reaches it
const uint MARK_TOUCHED =
    128u; // its centre is on a triangle, and the axes may disagree on which side

// Above those, a signed byte for each link sums its crossings: 1 one way and -1 the other.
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
    return (marks & MARK_AIRED) != 0u || (marks & MARK_DOUBTED) == 0u;
}

// The offset to a point within a cell's length, under a key that is greater for nearer ones. 0 is
// none.
const float CONTACT_REACH = 1.02;

uint contact_of(vec3 offset) {
    uvec3 bytes = uvec3(offset * 120.0 + 128.5);
    return uint(255.0 - 240.0 * length(offset)) << 24u | bytes.z << 16u | bytes.y << 8u | bytes.x;
}

vec3 contact_offset(uint contact) {
    return (vec3(uvec3(contact, contact >> 8u, contact >> 16u) & 255u) - 128.0) / 120.0;
}

// Which side of the surface a cell is on and, if it has one, the offset to its nearest point.
const uint BEARING_INSIDE = 0x80000000u;
const uint BEARING_FOUND = 0x40000000u;

uint bearing_of(vec3 offset) {
    uvec3 fields = uvec3(clamp(offset * 32.0 + 512.5, 0.0, 1023.0));
    return BEARING_FOUND | fields.z << 20u | fields.y << 10u | fields.x;
}

vec3 bearing_offset(uint bearing) {
    return (vec3(uvec3(bearing, bearing >> 10u, bearing >> 20u) & 1023u) - 512.0) / 32.0;
}

// A vector with `axis` last, and back again.
ivec3 turned(ivec3 v, int axis) {
    return axis == 0 ? v.yzx : (axis == 1 ? v.zxy : v);
}

ivec3 unturned(ivec3 v, int axis) {
    return axis == 0 ? v.zxy : (axis == 1 ? v.yzx : v);
}
