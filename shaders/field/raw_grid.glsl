// Filtered reads of a host's grid that is kept as it came. Positions are in its cells.
// A channel's values fill the rows of a texture in the host's order, as one float or four bytes a
// texel. Its width is a power of two.
#include "field/layout.h"

struct raw_grid {
    ivec3 cells;
    int flags;
};

float raw_value(sampler2D channel, raw_grid grid, ivec3 cell) {
    int index = (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x;
    bool is_bytes = (grid.flags & RAW_IS_BYTES) != 0;
    int texel = is_bytes ? index >> 2 : index;
    int width = textureSize(channel, 0).x;
    vec4 values = texelFetch(channel, ivec2(texel & (width - 1), texel >> findMSB(width)), 0);
    return values[is_bytes ? index & 3 : 0];
}

// The lowest of the eight cells around a position, and the weights of the upper ones. These have 8
// bits, as a sampler's do, so that a position at a cell's centre reads that cell alone.
ivec3 raw_corner(raw_grid grid, vec3 position, out vec3 upper) {
    vec3 rounded = round(256.0 * clamp(position - 0.5, vec3(-1.0), vec3(grid.cells))) / 256.0;
    upper = fract(rounded);
    return ivec3(floor(rounded));
}

float raw_weight(ivec3 offset, vec3 upper) {
    vec3 weights = mix(1.0 - upper, upper, vec3(offset));
    return weights.x * weights.y * weights.z;
}

// The trilinear value times `scale`. There is no cloud outside the grid.
float raw_profile(sampler2D values, raw_grid grid, vec3 position, float scale) {
    vec3 upper;
    ivec3 corner = raw_corner(grid, position, upper);
    ivec3 first = max(corner, ivec3(0));
    ivec3 last = min(corner + ivec3(ceil(upper)), grid.cells - 1);
    float sum = 0.0;
    for (int z = first.z; z <= last.z; z++) {
        for (int y = first.y; y <= last.y; y++) {
            for (int x = first.x; x <= last.x; x++) {
                ivec3 cell = ivec3(x, y, z);
                sum += raw_weight(cell - corner, upper) * (scale * raw_value(values, grid, cell));
            }
        }
    }
    return sum;
}

// The detail type and the density scale, weighted toward the cells with cloud, as src/field/grid.c
// does for a still grid. An absent channel is 1.
vec2 raw_traits(sampler2D values, sampler2D detail_type, sampler2D density_scale, raw_grid grid,
                vec3 position) {
    bvec2 is_given =
        notEqual(grid.flags & ivec2(RAW_HAS_DETAIL_TYPE, RAW_HAS_DENSITY_SCALE), ivec2(0));
    if (!any(is_given)) {
        return vec2(1.0);
    }
    vec3 upper;
    ivec3 corner = raw_corner(grid, position, upper);
    vec3 sums = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 offset = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 cell = clamp(corner + offset, ivec3(0), grid.cells - 1);
        sums += raw_weight(offset, upper) * (raw_value(values, grid, cell) > 0.0 ? 1.0 : 1e-3) *
                vec3(is_given.x ? raw_value(detail_type, grid, cell) : 1.0,
                     is_given.y ? raw_value(density_scale, grid, cell) : 1.0, 1.0);
    }
    return sums.xy / sums.z;
}
