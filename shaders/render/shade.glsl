// Shades the points that render/march.comp has found, and stores each ray's layers.
#include "render/layout.h"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

#include "render/point_image.glsl"
#include "render/ray_layers.glsl"

void main() {
    if (!list_group_rays(imageLoad(rate_image, own_tile()).r)) {
        return;
    }
    bool has_ray = has_own_ray();
    ivec2 block = has_ray ? covered_block(0) : own_tile() * TILE_BLOCKS;
    // All are loaded before any is used, so that the loads overlap. Those past the end are stale.
    vec2 entries[LIST_LENGTH];
    for (int i = 0; i < LIST_LENGTH; i++) {
        entries[i] = load_listed(block, i);
    }
    int count = 0;
    for (int i = LIST_LENGTH - 1; i >= 0; i--) {
        point_lists[i][gl_LocalInvocationIndex] = entries[i];
        count = is_list_end(entries[i]) && has_ray ? i + 1 : count;
    }
    begin_shading();
    int queued = shade_points(count);
    if (count > 0) {
        shaded_ray whole = begin_sum();
        sum_list(whole, count, queued);
        store_ray(whole);
    }
}
