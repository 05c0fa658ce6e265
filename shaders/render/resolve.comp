// The temporal resolve: upsamples this frame's rays by depth, and blends them into the reprojected
// history. First each invocation gathers the nine rays that one block's pixels share, into shared
// memory. The group then goes through its pixels in patches, so that neighbouring invocations read
// and write neighbouring texels.
#include "render/history.glsl"
#include "render/neighbourhood.glsl"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(rgba16f) writeonly uniform image2D resolved;
layout(rg16f) writeonly uniform image2D resolved_state;

// The most samples that a pixel's history counts for, at rest and in fast motion. More is smoother;
// fewer follows change sooner, and blurs less.
const float STILL_SAMPLES = 7.0;
const float MOVING_SAMPLES = 2.6;
// Two values of motion.z, the number of frames for which cloud looks the same despite parallax.
// They are those of a camera at 50 m/s, for cloud 8 km and 400 m away.
const float DISTANT_FRAMES = 300.0;
const float RUSHING_FRAMES = 15.0;

void store(ivec2 pixel, vec4 layer, float samples, float stop) {
    imageStore(resolved, pixel, rounded_layer(layer));
    imageStore(resolved_state, pixel, vec4(samples, stop, 0.0, 0.0));
}

void resolve(ivec2 pixel, float stop, neighbourhood now, recalled before) {
    // Neighbourhood clamping: history outside the range of this frame's rays is clamped to it, and
    // the further outside it was, the less weight it keeps.
    vec4 range = now.most - now.least;
    vec4 kept = clamp(before.layer, now.least - 0.15 * range, now.most + 0.15 * range);
    vec4 excess = abs(before.layer - kept) / (range + 0.02 * now.most + 1e-6);
    float doubt = max(max_of(excess.rgb), excess.a);
    if (reprojection.has_light_jumped != 0) {
        // A flash can change a pixel by less than its neighbours differ, and must not linger.
        doubt +=
            max_of(abs(before.layer.rgb - now.layer.rgb)) / (0.01 * max_of(now.layer.rgb) + 1e-6);
    }

    float limit = mix(STILL_SAMPLES, MOVING_SAMPLES, hurry_of(now.motion));
    limit = min(limit, now.motion.z / float(ray_grid.block_side * ray_grid.block_side));
    float remembered = min(before.samples, limit) / (1.0 + 4.0 * doubt * doubt);
    float samples = remembered + now.samples;
    vec4 layer = mix(kept, now.layer, now.samples / samples);
    layer.a = saturate(layer.a);
    layer.rgb = clamp(layer.rgb, 0.0, 59000.0 * (1.0 - layer.a));
    store(pixel, layer, now.has_edge ? -samples : samples, stop);
}

// Packing the ranges into 16-bit floats loses nothing, since the layers are stored that way.
shared uvec4 block_ranges[GROUP_HEIGHT][GROUP_WIDTH];
shared vec4 block_motions[GROUP_HEIGHT][GROUP_WIDTH];
shared vec3 block_depths[GROUP_HEIGHT][GROUP_WIDTH];

void share_block() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    vec2 suited;
    neighbourhood found = gather_for_block(ivec2(gl_GlobalInvocationID.xy), suited);
    block_ranges[own.y][own.x] = uvec4(packHalf2x16(found.least.rg), packHalf2x16(found.least.ba),
                                       packHalf2x16(found.most.rg), packHalf2x16(found.most.ba));
    block_motions[own.y][own.x] = vec4(found.motion, float(found.has_edge));
    block_depths[own.y][own.x] = vec3(suited, found.reach);
    memoryBarrierShared();
    barrier();
}

// `offset` is the pixel's within the group.
neighbourhood shared_block(ivec2 offset, out vec2 suited) {
    ivec2 own = block_of(offset);
    uvec4 range = block_ranges[own.y][own.x];
    vec4 motion = block_motions[own.y][own.x];
    vec3 depths = block_depths[own.y][own.x];
    suited = depths.xy;
    return neighbourhood(vec4(0.0), 0.0, vec4(unpackHalf2x16(range.x), unpackHalf2x16(range.y)),
                         vec4(unpackHalf2x16(range.z), unpackHalf2x16(range.w)), motion.xyz,
                         depths.z, motion.w != 0.0);
}

// Keeps detail that lies between this frame's rays. A feature one pixel thin, such as a lit cloud
// base at the horizon, is missed in every other frame, and clamping would erase it. So the
// history's difference from its own values at those rays is added back, for cloud distant enough
// not to have changed.
neighbourhood with_detail(neighbourhood now, ivec2 pixel, vec2 position, vec4 before) {
    // The share of that difference to add back. All of it would keep the rays' jitter too.
    const float undone = 0.4;
    vec2 apart = mix(vec2(0.0), vec2(1.0), notEqual((pixel - ray_grid.ray_pixel) & 1, ivec2(0)));
    vec4 detail =
        before - 0.5 * (filtered_history(position + apart) + filtered_history(position - apart));
    detail *= vec4(vec3(reprojection.history_scale), 1.0) *
              (max(apart.x, apart.y) * saturate(now.motion.z / DISTANT_FRAMES));
    now.layer += undone * detail;
    now.least += min(detail, 0.0);
    now.most += max(detail, 0.0);
    return now;
}

// How much to blur this frame's rays, from 0 to 1. Cloud that rushes past, or has just come on
// screen, has too little history to hide the jitter.
float bareness_at(vec2 position, vec3 motion) {
    return reprojection.history_scale == 0.0 ? 0.0
           : is_recalled(position)           ? saturate(2.0 - 2.0 * motion.z / RUSHING_FRAMES)
                                             : 1.0;
}

void resolve_pixel(ivec2 pixel, neighbourhood now, vec2 suited) {
    if (now.least.a >= 1.0) {
        store(pixel, vec4(0.0, 0.0, 0.0, 1.0), now.has_edge ? -1.0 : 1.0, stop_at(pixel));
        return;
    }
    // The fast path assumes that no edge of geometry or of the screen is near, so that no fetch
    // waits for another. The slow path below overwrites its result where that was wrong.
    vec2 centre = vec2(pixel) + 0.5;
    vec2 position = centre + now.motion.xy;
    interpolate(now, pixel, centre, bareness_at(position, now.motion));
    vec2 state = state_at(position);
    vec4 sharp = sharp_history(position);
    recalled before = recalled(sharp * vec4(vec3(reprojection.history_scale), 1.0), state.x);
    float stop = stop_at(pixel);
    bool keeps_detail = ray_grid.block_side == 2 && reprojection.has_light_jumped == 0 &&
                        now.motion.z > 0.2 * DISTANT_FRAMES;
    resolve(pixel, stop, keeps_detail ? with_detail(now, pixel, position, sharp) : now, before);

    bool is_suited = stop >= suited.x && stop <= suited.y;
    if (!is_suited) {
        now = gather(pixel, stop);
    }
    if (!is_suited || !is_recalled(position) || !is_plain(state, stop, now.reach)) {
        resolve(pixel, stop, now, recall(vec2(pixel) + 0.5 + now.motion.xy, stop, now.reach));
    }
}

void main() {
    share_block();
    const ivec2 patch_size = ivec2(GROUP_WIDTH, GROUP_HEIGHT);
    ivec2 corner = ivec2(gl_WorkGroupID.xy) * patch_size * ray_grid.block_side;
    for (int y = 0; y < ray_grid.block_side; y++) {
        for (int x = 0; x < ray_grid.block_side; x++) {
            ivec2 offset = ivec2(x, y) * patch_size + ivec2(gl_LocalInvocationID.xy);
            if (all(lessThan(corner + offset, camera.viewport.zw))) {
                vec2 suited;
                neighbourhood now = shared_block(offset, suited);
                resolve_pixel(corner + offset, now, suited);
            }
        }
    }
}
