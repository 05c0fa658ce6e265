// Copies a table to or from a buffer, where none of the host's pixel transfer state applies.

layout(local_size_x = 16, local_size_y = 4) in;
layout(rgba32f) uniform image3D table;
layout(std430) buffer table_block {
    float values[];
};
layout(std140) uniform parameters {
    int first_value;
    bool is_import;
};

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    ivec3 size = imageSize(table);
    int at = first_value + 3 * ((texel.z * size.y + texel.y) * size.x + texel.x);
    if (is_import) {
        imageStore(table, texel, vec4(values[at], values[at + 1], values[at + 2], 0.0));
    } else {
        vec4 entry = imageLoad(table, texel);
        values[at] = entry.r;
        values[at + 1] = entry.g;
        values[at + 2] = entry.b;
    }
}
