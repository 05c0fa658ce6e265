// For the kernels in which a work group scans one triangle, row by row.
#include "field/mesh.glsl"

layout(local_size_x = MESH_GROUP_SIDE, local_size_y = MESH_GROUP_SIDE) in;
layout(std430) readonly buffer triangle_table {
    uvec2 corners[]; // x and y in the halves of the first word
};

// In subcells.
ivec3 corner_at(uint index) {
    uvec2 words = corners[3u * gl_WorkGroupID.x + index];
    return ivec3(uvec3(words.x & 0xffffu, words.x >> 16u, words.y));
}

vec3 in_cells(ivec3 subcells) {
    return vec3(subcells) / float(MESH_SUBCELLS);
}

// The integers from `reach` below the least of a, b and c to `reach` above the greatest.
ivec2 range_around(float a, float b, float c, float reach) {
    return ivec2(ceil(min(a, min(b, c)) - reach), floor(max(a, max(b, c)) + reach));
}

// Clips an edge to the range of y in `strip`, and widens `span` to cover its range of x.
vec2 span_with(vec2 span, vec2 from, vec2 to, vec2 strip) {
    if (max(from.y, to.y) < strip.x || min(from.y, to.y) > strip.y) {
        return span;
    }
    vec2 along =
        from.y == to.y ? vec2(0.0, 1.0) : clamp((strip - from.y) / (to.y - from.y), 0.0, 1.0);
    vec2 x = from.x + along * (to.x - from.x);
    return vec2(min(span.x, min(x.x, x.y)), max(span.y, max(x.x, x.y)));
}

// The first and last column of a row that can be within `reach` of a triangle. A long, thin one
// then costs its length and not its bounding box.
ivec2 columns_near(vec2 a, vec2 b, vec2 c, int row, float reach) {
    vec2 strip = float(row) + vec2(-reach, reach);
    vec2 span =
        span_with(span_with(span_with(vec2(1e4, -1e4), a, b, strip), b, c, strip), c, a, strip);
    return ivec2(ceil(span.x - reach), floor(span.y + reach));
}
