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

layout(local_size_x = 128, local_size_y = 2) in;
const int GROUP_SIZE = 256;
const int MOST_INVOCATIONS_PER_RAY = 32;

// Above this transmittance, the march's own steps are short enough.
const float EXACT_BELOW = 0.2;

shared int bright_count;
shared ivec2 bright_blocks[GROUP_SIZE];
shared float end_distances_m[GROUP_SIZE];
shared vec2 depth_shares[GROUP_SIZE]; // by invocation

ivec2 pixel_of(ivec2 block) {
    return block * ray_grid.block_side + ray_grid.ray_pixel;
}

bool matters_to_group(int index) {
    ivec2 size = ivec2(gl_WorkGroupSize.xy) * ray_grid.block_side;
    return covers_tile(index, ivec2(gl_WorkGroupID.xy) * size, size);
}

// How far away the bright thing behind a block's ray is, or -1. If that is geometry which stands
// before the last cloud, its pixels take the near layer.
float find_bright(ivec2 block, out bool is_near, out vec4 layer) {
    is_near = false;
    layer = imageLoad(far_layer, block);
    if (!(layer.a < EXACT_BELOW)) {
        return -1.0;
    }
    ray view = ray_through(pixel_of(block));
    float bright_m = bright_background_distance(pixel_of(block), view, layer, ray_grid.block_side);
    if (bright_m < 0.0) {
        return -1.0;
    }
    vec4 spans = imageLoad(notes, ivec3(block, NOTE_SPANS));
    is_near = log_distance(bright_m) < spans.z && bright_m < stops_in(block, view).y;
    layer = is_near ? imageLoad(notes, ivec3(block, NOTE_NEAR_LAYER)) : layer;
    return !is_near || (spans.y >= 0.0 && layer.a < EXACT_BELOW) ? bright_m : -1.0;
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
        transmittance *= 1.0 - share_before(hit.index, hit.distance_m, end_m) * opacity_of(hit);
    }
#endif
    return transmittance;
}

int invocations_per_ray() {
    return min(GROUP_SIZE / bright_count, MOST_INVOCATIONS_PER_RAY);
}

// Every invocation calls this.
void walk_bright_rays() {
    choose_volumes(GROUP_SIZE);
    int invocation = int(gl_LocalInvocationIndex);
    int entry = invocation / invocations_per_ray();
    if (entry < bright_count) {
        ray view = ray_through(pixel_of(bright_blocks[entry]));
        depth_shares[invocation] = share_of_optical_depths(view, end_distances_m[entry], invocation % invocations_per_ray(), invocations_per_ray());
    }
    memoryBarrierShared();
    barrier();
}

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        bright_count = 0;
    }
    memoryBarrierShared();
    barrier();

    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    bool is_near = false;
    vec4 layer = vec4(0.0);
    float end_m = all(lessThan(block * ray_grid.block_side, camera.viewport.zw)) ? find_bright(block, is_near, layer) : -1.0;
    int entry = end_m >= 0.0 ? atomicAdd(bright_count, 1) : -1;
    if (entry >= 0) {
        bright_blocks[entry] = block;
        end_distances_m[entry] = end_m;
    }
    memoryBarrierShared();
    barrier();
    if (bright_count > 0) {
        walk_bright_rays();
    }
    if (entry < 0) {
        return;
    }

    vec2 depths = vec2(0.0);
    for (int i = 0; i < invocations_per_ray(); i++) {
        depths += depth_shares[entry * invocations_per_ray() + i];
    }
    float transmittance = transmittance_of(depths) * through_billboards(pixel_of(block), end_m);
    layer = rounded_layer(vec4(layer.rgb * ((1.0 - transmittance) / (1.0 - layer.a)), transmittance));
    if (is_near) {
        imageStore(notes, ivec3(block, NOTE_NEAR_LAYER), layer);
    } else {
        imageStore(far_layer, block, layer);
    }
}
