// After the march, gives each ray that has something bright behind it its exact transmittance.
// Inside the march, this code slowed every ray by a fifth.
//
// Such rays are few and close together, and the frame waits for the longest. So a work group lists
// those of its rays that are bright, and shares all its invocations among them.
#include "render/bright_background.glsl"
#include "render/exact_transmittance.glsl"
#include "render/layers.glsl"
#ifdef WITH_BILLBOARDS
#include "billboard/hit.glsl"
#endif

// An invocation looks at 2x2 rays. With one each, the kernel spends its time starting work groups.
layout(local_size_x = 64, local_size_y = 4) in;
const int GROUP_SIZE = 256;
const int MOST_INVOCATIONS_PER_RAY = 32;

// Above this transmittance, the march's own steps are short enough.
const float EXACT_BELOW = 0.2;

struct bright_ray {
    ivec2 block;
    float end_m;  // where the bright thing is
    bool is_near; // that is geometry before the last cloud, whose pixels take the near layer
};

shared int bright_count;
shared bright_ray bright_rays[4 * GROUP_SIZE];
shared vec2 depth_shares[GROUP_SIZE]; // by invocation

ivec2 pixel_of(ivec2 block) {
    return block * ray_grid.block_side + ray_grid.ray_pixel;
}

bool matters_to_group(int index) {
    ivec2 size = 2 * ivec2(gl_WorkGroupSize.xy) * ray_grid.block_side;
    return covers_tile(index, ivec2(gl_WorkGroupID.xy) * size, size);
}

void list_if_bright(ivec2 block, vec4 layer) {
    if (!(layer.a < EXACT_BELOW) ||
        any(greaterThanEqual(block * ray_grid.block_side, camera.viewport.zw))) {
        return;
    }
    ray view = ray_through(pixel_of(block));
    float end_m = bright_background_distance(pixel_of(block), view, layer, ray_grid.block_side);
    if (end_m < 0.0) {
        return;
    }
    vec4 spans = imageLoad(auxiliary, ivec3(block, AUX_SPANS));
    bool is_near = log_distance(end_m) < spans.z && end_m < stops_in(block, view).y;
    if (!is_near ||
        (spans.y >= 0.0 && imageLoad(auxiliary, ivec3(block, AUX_NEAR_LAYER)).a < EXACT_BELOW)) {
        bright_rays[atomicAdd(bright_count, 1)] = bright_ray(block, end_m, is_near);
    }
}

float through_billboards(ivec2 pixel, float end_m) {
    float transmittance = 1.0;
#ifdef WITH_BILLBOARDS
    ray view = ray_through(pixel);
    vec2 span = vec2(near_plane_distance(view), end_m);
    quad_cursor cursor = quads_at(min(pixel, camera.viewport.zw - 1));
    for (;;) {
        quad_hit hit = next_hit(cursor, view, span, distance_to_ground(view));
        if (hit.index < 0) {
            break;
        }
        transmittance *= 1.0 - soft_fade(hit.index, hit.distance_m, end_m) * opacity_of(hit);
    }
#endif
    return transmittance;
}

void correct_layer(bright_ray bright, vec2 depths) {
    ivec3 near_texel = ivec3(bright.block, AUX_NEAR_LAYER);
    vec4 layer =
        bright.is_near ? imageLoad(auxiliary, near_texel) : imageLoad(far_layer, bright.block);
    float transmittance =
        transmittance_of(depths) * through_billboards(pixel_of(bright.block), bright.end_m);
    layer =
        rounded_layer(vec4(layer.rgb * ((1.0 - transmittance) / (1.0 - layer.a)), transmittance));
    if (bright.is_near) {
        imageStore(auxiliary, near_texel, layer);
    } else {
        imageStore(far_layer, bright.block, layer);
    }
}

// Every invocation calls this. If the list is longer than the group, no ray is shared, and so an
// invocation adds up only its own depths.
void walk_bright_rays() {
    choose_volumes(GROUP_SIZE);
    int invocation = int(gl_LocalInvocationIndex);
    int sharers = clamp(GROUP_SIZE / bright_count, 1, MOST_INVOCATIONS_PER_RAY);
    int part = invocation % sharers;
    for (int first = 0; first < bright_count; first += GROUP_SIZE) {
        int entry = first + invocation / sharers;
        if (entry < bright_count) {
            ray view = ray_through(pixel_of(bright_rays[entry].block));
            depth_shares[invocation] =
                share_of_optical_depths(view, bright_rays[entry].end_m, part, sharers);
        }
        memoryBarrierShared();
        barrier();
        if (entry < bright_count && part == 0) {
            vec2 depths = vec2(0.0);
            for (int i = 0; i < sharers; i++) {
                depths += depth_shares[invocation + i];
            }
            correct_layer(bright_rays[entry], depths);
        }
    }
}

void main() {
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    vec4 layers[4] =
        vec4[](imageLoad(far_layer, corner), imageLoad(far_layer, corner + ivec2(1, 0)),
               imageLoad(far_layer, corner + ivec2(0, 1)), imageLoad(far_layer, corner + 1));
    if (gl_LocalInvocationIndex == 0u) {
        bright_count = 0;
    }
    memoryBarrierShared();
    barrier();
    list_if_bright(corner, layers[0]);
    list_if_bright(corner + ivec2(1, 0), layers[1]);
    list_if_bright(corner + ivec2(0, 1), layers[2]);
    list_if_bright(corner + 1, layers[3]);
    memoryBarrierShared();
    barrier();
    if (bright_count > 0) {
        walk_bright_rays();
    }
}
