// Marches one ray for each block of pixels, and stores its points for render/shade.glsl.
#include "render/layout.h"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

#include "render/point_image.glsl"
#include "render/ray_march.glsl"
#include "render/ray_rate.glsl"

ivec2 own_block = ivec2(0);

void store_entry(int index, vec2 entry) {
    store_listed(own_block, index, entry);
}

bool has_room(int listed) {
    return true;
}

void main() {
    uint fine = choose_fine_quads();
    if (gl_GlobalInvocationID.xy == uvec2(own_tile() * TILE_BLOCKS)) {
        imageStore(rate_image, own_tile(), uvec4(fine));
    }
    if (!list_group_rays(fine)) {
        return;
    }
    choose_volumes(GROUP_RAYS);
    if (!has_own_ray()) {
        return;
    }
    own_block = covered_block(0);
    path so_far = begin_march();
    fill_list(so_far);
}
