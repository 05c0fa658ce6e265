// After the march, gives each ray that has something bright behind it its exact transmittance.
// Inside the march, this code slowed every ray by a fifth.
//
// Such rays are few and close together, and the frame waits for the longest. So a work group owns
// rays that are spread along a row, and shares its invocations among those that are bright.
#include "render/bright_background.glsl"
#include "render/exact_transmittance.glsl"
#include "render/layers.glsl"
#ifdef WITH_BILLBOARDS
#include "billboard/hit.glsl"
#endif

layout(local_size_x = BRIGHT_GROUP_SIZE) in;

// Above this transmittance, the march's own steps are short enough.
const float EXACT_BELOW = 0.2;

shared uint bright_lanes; // a bit for each invocation whose own ray is bright
shared float end_distances_m[BRIGHT_GROUP_SIZE];
shared vec2 depth_shares[BRIGHT_GROUP_SIZE];

ivec2 block_of(int lane) {
    ivec2 group = ivec2(gl_WorkGroupID.xy);
    int first = group.x / BRIGHT_RAY_STRIDE * BRIGHT_RAY_STRIDE * BRIGHT_GROUP_SIZE + group.x % BRIGHT_RAY_STRIDE;
    return ivec2(first + lane * BRIGHT_RAY_STRIDE, group.y);
}

ivec2 pixel_of(ivec2 block) {
    return block * ray_grid.block_side + ray_grid.ray_pixel;
}

bool matters_to_group(int index) {
    ivec4 bounds = volumes[index].view.screen_bounds;
    int row = int(gl_WorkGroupID.y) * ray_grid.block_side;
    return row < bounds.w && bounds.y < row + ray_grid.block_side;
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

int lanes_per_ray() {
    return BRIGHT_GROUP_SIZE / bitCount(bright_lanes);
}

// -1 if there are not so many.
int nth_bright_lane(int n) {
    uint lanes = bright_lanes;
    for (int i = 0; i < n; i++) {
        lanes &= lanes - 1u;
    }
    return findLSB(lanes);
}

// Every invocation calls this.
void walk_bright_rays(int lane) {
    choose_volumes(BRIGHT_GROUP_SIZE);
    int owner = nth_bright_lane(lane / lanes_per_ray());
    if (owner >= 0) {
        ray view = ray_through(pixel_of(block_of(owner)));
        depth_shares[lane] = share_of_optical_depths(view, end_distances_m[owner], lane % lanes_per_ray(), lanes_per_ray());
    }
    memoryBarrierShared();
    barrier();
}

void main() {
    int lane = int(gl_LocalInvocationIndex);
    ivec2 block = block_of(lane);
    if (lane == 0) {
        bright_lanes = 0u;
    }
    memoryBarrierShared();
    barrier();

    bool is_near = false;
    vec4 layer = vec4(0.0);
    float end_m = block.x * ray_grid.block_side < camera.viewport.z ? find_bright(block, is_near, layer) : -1.0;
    if (end_m >= 0.0) {
        end_distances_m[lane] = end_m;
        atomicOr(bright_lanes, 1u << uint(lane));
    }
    memoryBarrierShared();
    barrier();
    if (bright_lanes != 0u) {
        walk_bright_rays(lane);
    }
    if (end_m < 0.0) {
        return;
    }

    int first = lanes_per_ray() * bitCount(bright_lanes & ((1u << uint(lane)) - 1u));
    vec2 depths = vec2(0.0);
    for (int i = 0; i < lanes_per_ray(); i++) {
        depths += depth_shares[first + i];
    }
    float transmittance = transmittance_of(depths) * through_billboards(pixel_of(block), end_m);
    layer = rounded_layer(vec4(layer.rgb * ((1.0 - transmittance) / (1.0 - layer.a)), transmittance));
    if (is_near) {
        imageStore(notes, ivec3(block, NOTE_NEAR_LAYER), layer);
    } else {
        imageStore(far_layer, block, layer);
    }
}
