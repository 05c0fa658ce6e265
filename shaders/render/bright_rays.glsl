// After the march, gives each ray that has something bright behind it its exact transmittance.
// Inside the march, this code slowed every ray by a fifth.
//
// Such rays are few and close together, and the frame waits for the longest. So a work group lists
// those of its rays that are bright, and shares all its invocations among them.
#include "render/bright_background.glsl"
#include "render/exact_transmittance.glsl"
#include "render/layers.glsl"
#include "render/stops.glsl"
#ifdef WITH_BILLBOARDS
#include "billboard/hit.glsl"
#endif

layout(r8) writeonly uniform image2D contrast_image; // see render/ray_rate.glsl

// An invocation looks at 2x2 rays. With one each, the kernel spends its time starting work groups.
layout(local_size_x = 64, local_size_y = 4) in;
const int GROUP_SIZE = 256;
const int MOST_INVOCATIONS_PER_RAY = 32;

struct bright_ray {
    ivec2 block;
    float end_m;  // where the bright thing is
    bool is_near; // that is geometry before the last cloud, whose pixels take the near layer
};

shared int bright_count;
shared bright_ray bright_rays[4 * GROUP_SIZE];
shared float depth_shares[GROUP_SIZE]; // by invocation

ivec2 pixel_of(ivec2 block) {
    return block * ray_grid.block_side + ray_grid.ray_pixel;
}

bool matters_to_group(int index) {
    ivec2 size = 2 * ivec2(gl_WorkGroupSize.xy) * ray_grid.block_side;
    return covers_tile(index, ivec2(gl_WorkGroupID.xy) * size, size);
}

void list_if_bright(ivec2 block, float flags) {
    if (flags == 0.0 || any(greaterThanEqual(block * ray_grid.block_side, camera.viewport.zw))) {
        return;
    }
    vec4 layer = imageLoad(far_layer, block);
    ray view = ray_through(pixel_of(block));
    float end_m = bright_background_distance(pixel_of(block), view, layer, ray_grid.block_side);
    if (end_m < 0.0) {
        return;
    }
    vec4 spans = imageLoad(auxiliary, ivec3(block, AUX_SPANS));
    bool is_near = log_distance(end_m) < spans.z &&
                   end_m < stops_in(block * ray_grid.block_side, ray_grid.block_side, view).y;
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

// Coarse rays would be blurred with their neighbours, so the quads around are to have none.
void keep_rays_fine(ivec2 block) {
    ivec2 last = (camera.viewport.zw - 1) / ray_grid.block_side;
    for (int i = 0; i < 9 && settings.coarse_contrast > 0.0; i++) {
        imageStore(contrast_image, clamp(block + 2 * (ivec2(i % 3, i / 3) - 1), ivec2(0), last),
                   vec4(1.0));
    }
}

void correct_layer(bright_ray bright, float depth) {
    ivec3 near_texel = ivec3(bright.block, AUX_NEAR_LAYER);
    vec4 layer =
        bright.is_near ? imageLoad(auxiliary, near_texel) : imageLoad(far_layer, bright.block);
    float transmittance =
        transmittance_of(depth) * through_billboards(pixel_of(bright.block), bright.end_m);
    layer =
        rounded_layer(vec4(layer.rgb * ((1.0 - transmittance) / (1.0 - layer.a)), transmittance));
    if (bright.is_near) {
        imageStore(auxiliary, near_texel, layer);
    } else {
        imageStore(far_layer, bright.block, layer);
    }
}

// Every invocation calls this. If the list is longer than the group, no ray is shared, and so an
// invocation adds up only its own depth.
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
                share_of_optical_depth(view, bright_rays[entry].end_m, part, sharers);
        }
        memoryBarrierShared();
        barrier();
        if (entry < bright_count && part == 0) {
            float depth = 0.0;
            for (int i = 0; i < sharers; i++) {
                depth += depth_shares[invocation + i];
            }
            correct_layer(bright_rays[entry], depth);
            keep_rays_fine(bright_rays[entry].block);
        }
    }
}

// Those of AUX_MOTION, or 0 unless the march suspects something bright.
float flags_of(ivec2 block) {
    float flags = imageLoad(auxiliary, ivec3(block, AUX_MOTION)).w;
    return flags >= float(RAY_MAY_BE_BRIGHT) ? flags : 0.0;
}

void main() {
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    vec4 flags = vec4(flags_of(corner), flags_of(corner + ivec2(1, 0)),
                      flags_of(corner + ivec2(0, 1)), flags_of(corner + 1));
    if (gl_LocalInvocationIndex == 0u) {
        bright_count = 0;
    }
    memoryBarrierShared();
    barrier();
    for (int i = 0; flags != vec4(0.0); i++) {
        list_if_bright(corner + ivec2(i & 1, i >> 1), flags.x);
        flags = vec4(flags.yzw, 0.0);
    }
    memoryBarrierShared();
    barrier();
    if (bright_count > 0) {
        walk_bright_rays();
    }
}
