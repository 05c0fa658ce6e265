// Variable-rate marching. The picture is cut into tiles of 8x4 quads, and a quad is 2x2 blocks. A
// fine quad has a ray for each block. A coarse one has one ray, which its four blocks share. A tile
// has four work groups, which take its rays 32 at a time, so the last ones often have none.
#include "render/camera.glsl"
#include "render/layers.glsl"
#include "render/stops.glsl"

// A ray of the tile: its first block's place in the tile, and whether it is coarse.
const uint COARSE_BIT = 1u << 8u;
shared uint group_rays[GROUP_RAYS];

const ivec2 TILE_BLOCKS = 2 * ivec2(GROUP_WIDTH, GROUP_HEIGHT);

ivec2 own_tile() {
    return ivec2(gl_WorkGroupID.xy >> 1);
}

// Within the tile, of the quad that has this invocation's index.
uvec2 own_quad() {
    return gl_LocalInvocationID.xy;
}

// In pixels.
ivec2 tile_size() {
    return TILE_BLOCKS * ray_grid.block_side;
}

ivec2 tile_corner() {
    return own_tile() * tile_size();
}

// The rays of the tile that are this work group's, from its first.
int group_ray_count;

// Every invocation calls this, with a bit for each fine quad. It returns whether the group has
// rays.
bool list_group_rays(uint fine) {
    int first = GROUP_RAYS * int((gl_WorkGroupID.x & 1u) + 2u * (gl_WorkGroupID.y & 1u));
    group_ray_count = GROUP_RAYS + 3 * bitCount(fine) - first;
    if (group_ray_count <= 0) {
        return false;
    }
    uint index = gl_LocalInvocationIndex;
    int at = int(index) + 3 * bitCount(fine & ((1u << index) - 1u)) - first;
    bool is_fine = ((fine >> index) & 1u) != 0u;
    uint place = 2u * own_quad().x + 32u * own_quad().y;
    if (int(index) >= group_ray_count) {
        group_rays[index] = 0u;
    }
    for (int i = 0; i < 4; i++) {
        if ((is_fine || i == 0) && uint(at + i) < uint(GROUP_RAYS)) {
            group_rays[at + i] = is_fine ? place + uint((i & 1) + 8 * (i & 2)) : place | COARSE_BIT;
        }
    }
    memoryBarrierShared();
    barrier();
    return true;
}

// The blocks along a side of what one of the group's rays stands for.
int ray_stride(uint index) {
    return (group_rays[index] & COARSE_BIT) != 0u ? 2 : 1;
}

// The first of those blocks.
ivec2 ray_block(uint index) {
    return own_tile() * TILE_BLOCKS +
           ivec2(group_rays[index] & 15u, (group_rays[index] >> 4u) & 7u);
}

// In pixels. A coarse ray goes through the middle of the four that it replaces.
vec2 ray_position(uint index) {
    return vec2(ray_block(index) * ray_grid.block_side + ray_grid.ray_pixel) + 0.5 +
           0.5 * float((ray_stride(index) - 1) * ray_grid.block_side);
}

float ray_jitter(uint index) {
    return jitter_of(ray_block(index) >> (ray_stride(index) - 1));
}

// The rest are of this invocation's ray.
bool has_own_ray() {
    return int(gl_LocalInvocationIndex) < group_ray_count &&
           all(lessThan(ray_block(gl_LocalInvocationIndex) * ray_grid.block_side,
                        camera.viewport.zw));
}

vec2 own_ray_position() {
    return ray_position(gl_LocalInvocationIndex);
}

int own_stride() {
    return ray_stride(gl_LocalInvocationIndex);
}

// For an index below the square of own_stride.
ivec2 covered_block(int index) {
    return ray_block(gl_LocalInvocationIndex) + ivec2(index & 1, index >> 1);
}

vec2 own_stops() {
    return stops_in(covered_block(0) * ray_grid.block_side, own_stride() * ray_grid.block_side,
                    ray_at(own_ray_position()));
}
