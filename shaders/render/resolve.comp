// Temporal upsampling: this frame's rays are upsampled by depth, and blended into the reprojected
// history after a neighbourhood clamp (Karis 2014).
//
// Each invocation gathers the nine rays that one block's pixels share. The work group then goes
// through all its pixels in patches, so that neighbouring invocations touch neighbouring texels.
#include "render/history.glsl"
#include "render/neighbourhood.glsl"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(rgba16f) writeonly uniform image2D resolved;
layout(rg16f) writeonly uniform image2D resolved_state;

// The most samples that a pixel's history counts for, at rest and in fast motion. More is smoother;
// fewer follows change sooner, and is blurred less by resampling.
const float STILL_SAMPLES = 7.0;
const float MOVING_SAMPLES = 2.6;
// A ray's motion.z is the number of frames before parallax makes its cloud look different. At
// 50 m/s, these are its values for cloud 8 km away and 400 m away.
const float DISTANT_FRAMES = 300.0;
const float NEARBY_FRAMES = 15.0;

// The following are tuned, not derived.
// The clamp lets history lie outside the rays' range by this share of that range.
const float CLAMP_MARGIN = 0.15;
// Differences below this share of the brightest ray never reject history.
const float NOISE_FLOOR = 0.02;
// History that had to be clamped by the whole range keeps 1 / (1 + this) of its weight.
const float REJECTION_STRENGTH = 4.0;
// After a light has jumped, a change by this share of the pixel counts as that whole range.
const float FLASH_THRESHOLD = 0.01;
// The share of the upsampling's blur that with_detail undoes. More would bring back the jitter.
const float DETAIL_RESTORED = 0.4;
// Cloud that lasts fewer frames than this would gain too little from with_detail.
const float LEAST_DETAIL_FRAMES = 0.2 * DISTANT_FRAMES;

void store(ivec2 pixel, vec4 layer, float samples, float log_depth) {
    imageStore(resolved, pixel, rounded_layer(layer));
    imageStore(resolved_state, pixel, vec4(samples, log_depth, 0.0, 0.0));
}

void resolve(ivec2 pixel, float log_depth, neighbourhood now, history_sample before) {
    // History outside the range of this frame's rays is stale. It is clamped to that range, and
    // the further it had to move, the less weight it keeps.
    vec4 range = now.maximum - now.minimum;
    vec4 clamped =
        clamp(before.layer, now.minimum - CLAMP_MARGIN * range, now.maximum + CLAMP_MARGIN * range);
    vec4 excess = abs(before.layer - clamped) / (range + NOISE_FLOOR * now.maximum + 1e-6);
    float rejection = max(max_of(excess.rgb), excess.a);
    if (reprojection.has_light_jumped != 0) {
        // A flash can change a pixel by less than its neighbours differ, and must not linger.
        rejection += max_of(abs(before.layer.rgb - now.layer.rgb)) /
                     (FLASH_THRESHOLD * max_of(now.layer.rgb) + 1e-6);
    }

    float limit = mix(STILL_SAMPLES, MOVING_SAMPLES, motion_weight(now.motion));
    limit = min(limit, now.motion.z / float(ray_grid.block_side * ray_grid.block_side));
    float history_samples =
        min(before.samples, limit) / (1.0 + REJECTION_STRENGTH * rejection * rejection);
    float samples = history_samples + now.samples;
    vec4 layer = mix(clamped, now.layer, now.samples / samples);
    layer.a = saturate(layer.a);
    layer.rgb = clamp(layer.rgb, 0.0, MAX_RADIANCE * (1.0 - layer.a));
    store(pixel, layer, now.has_edge ? -samples : samples, log_depth);
}

// Each block's neighbourhood. Packing loses nothing, since the rays are stored as 16-bit floats.
shared uvec4 block_ranges[GROUP_HEIGHT][GROUP_WIDTH];
shared vec4 block_motions[GROUP_HEIGHT][GROUP_WIDTH];
shared vec3 block_depths[GROUP_HEIGHT][GROUP_WIDTH];

void share_block() {
    ivec2 own = ivec2(gl_LocalInvocationID.xy);
    vec2 far_span;
    neighbourhood found = gather_for_block(ivec2(gl_GlobalInvocationID.xy), far_span);
    block_ranges[own.y][own.x] =
        uvec4(packHalf2x16(found.minimum.rg), packHalf2x16(found.minimum.ba),
              packHalf2x16(found.maximum.rg), packHalf2x16(found.maximum.ba));
    block_motions[own.y][own.x] = vec4(found.motion, float(found.has_edge));
    block_depths[own.y][own.x] = vec3(far_span, found.cloud_end);
    memoryBarrierShared();
    barrier();
}

// `offset` is the pixel's within the group.
neighbourhood shared_block(ivec2 offset, out vec2 far_span) {
    ivec2 own = block_of(offset);
    uvec4 range = block_ranges[own.y][own.x];
    vec4 motion = block_motions[own.y][own.x];
    vec3 depths = block_depths[own.y][own.x];
    far_span = depths.xy;
    return neighbourhood(vec4(0.0), 0.0, vec4(unpackHalf2x16(range.x), unpackHalf2x16(range.y)),
                         vec4(unpackHalf2x16(range.z), unpackHalf2x16(range.w)), motion.xyz,
                         depths.z, motion.w != 0.0);
}

// A feature one pixel thin, such as a lit base at the horizon, lies between the rays of every other
// frame, and the clamp would erase it. This finds that detail in the history, as the difference
// between the pixel and its neighbours that have rays now, and adds it to the new value and to the
// clamp's range. It fades out for nearer cloud, whose picture changes.
neighbourhood with_detail(neighbourhood now, ivec2 pixel, vec2 position, vec4 before) {
    vec2 apart = mix(vec2(0.0), vec2(1.0), notEqual((pixel - ray_grid.ray_pixel) & 1, ivec2(0)));
    vec4 detail =
        before - 0.5 * (filtered_history(position + apart) + filtered_history(position - apart));
    detail *= vec4(vec3(reprojection.history_scale), 1.0) *
              (max(apart.x, apart.y) * saturate(now.motion.z / DISTANT_FRAMES));
    now.layer += DETAIL_RESTORED * detail;
    now.minimum += min(detail, 0.0);
    now.maximum += max(detail, 0.0);
    return now;
}

// From 0 to 1. Cloud that passes close by, or has just come onto the screen, has too little history
// to average out the jitter, so its rays are blurred instead.
float blur_for_short_history(vec2 position, vec3 motion) {
    return reprojection.history_scale == 0.0 ? 0.0
           : has_history_at(position)        ? saturate(2.0 - 2.0 * motion.z / NEARBY_FRAMES)
                                             : 1.0;
}

void resolve_pixel(ivec2 pixel, neighbourhood now, vec2 far_span) {
    if (now.minimum.a >= 1.0) {
        store(pixel, vec4(0.0, 0.0, 0.0, 1.0), now.has_edge ? -1.0 : 1.0, log_depth_at(pixel));
        return;
    }
    // The usual case comes first, with no branch, so that all its fetches overlap. A pixel near an
    // edge of geometry or of the screen is then resolved again, with care.
    vec2 centre = vec2(pixel) + 0.5;
    vec2 position = centre + now.motion.xy;
    interpolate(now, pixel, centre, blur_for_short_history(position, now.motion));
    vec2 state = state_at(position);
    vec4 sharp = bicubic_history(position);
    history_sample before =
        history_sample(sharp * vec4(vec3(reprojection.history_scale), 1.0), state.x);
    float log_depth = log_depth_at(pixel);
    bool keeps_detail = ray_grid.block_side == 2 && reprojection.has_light_jumped == 0 &&
                        now.motion.z > LEAST_DETAIL_FRAMES;
    resolve(pixel, log_depth, keeps_detail ? with_detail(now, pixel, position, sharp) : now,
            before);

    bool takes_far_layer = log_depth >= far_span.x && log_depth <= far_span.y;
    if (!takes_far_layer) {
        now = gather(pixel, log_depth);
    }
    if (!takes_far_layer || !has_history_at(position) ||
        !is_uniform_depth(state, log_depth, now.cloud_end)) {
        resolve(pixel, log_depth, now,
                fetch_history(vec2(pixel) + 0.5 + now.motion.xy, log_depth, now.cloud_end));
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
                vec2 far_span;
                neighbourhood now = shared_block(offset, far_span);
                resolve_pixel(corner + offset, now, far_span);
            }
        }
    }
}
