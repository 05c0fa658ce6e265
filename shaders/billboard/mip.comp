// Box-filters one mip level of a grid of pictures from the level before. No picture reads its
// neighbour. The invocation's z selects the pictures (0) or their side light (1).

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba8) uniform image2D sheet;
layout(std140) uniform parameters {
    // The grid's corner and the size of a cell, in texels, at the two levels.
    vec4 from;
    vec4 to;
    ivec2 grid;
    int side_offset;
};

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    ivec2 cell = texel / ivec2(to.zw);
    if (any(greaterThanEqual(cell, grid))) {
        return;
    }
    ivec2 half_corner = ivec2(int(gl_GlobalInvocationID.z) * side_offset, 0);
    ivec2 corner = half_corner + ivec2(from.xy) + cell * ivec2(from.zw);
    // A texel covers from one to two of the finer ones each way, and so touches up to three.
    vec2 span = from.zw / to.zw;
    vec2 low = vec2(texel - cell * ivec2(to.zw)) * span;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 at = floor(low) + vec2(float(i % 3), float(i / 3));
        vec2 overlap = min(at + 1.0, min(low + span, from.zw)) - max(at, low);
        if (overlap.x > 0.0 && overlap.y > 0.0) {
            sum += overlap.x * overlap.y * imageLoad(sheet, corner + ivec2(at));
        }
    }
    imageStore(sheet, half_corner + ivec2(to.xy) + texel, sum / (span.x * span.y));
}
