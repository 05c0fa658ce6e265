// Temporal upsampling: this frame's rays are upsampled by depth, and blended into the reprojected
// history after a neighbourhood clamp (Karis 2014).
//
// An invocation resolves the pixels of one block. They share their nine rays and their motion, and
// so the weights of every filter. Those by an edge of geometry are resolved afterwards, one by one.
#include "render/history.glsl"
#include "render/neighbourhood.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
layout(rgba16f) writeonly uniform image2D resolved;
layout(rg16f) writeonly uniform image2D resolved_state;
layout(r8) uniform image2D contrast_image; // see render/ray_rate.glsl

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
// The share of the upsampling's blur that is undone. More would bring back the jitter.
const float DETAIL_RESTORED = 0.8;
// The share of a smooth change that the history follows in a frame.
const float DRIFT_FOLLOWED = 0.25;
// It follows less where the rays have contrast, as at an edge, and none from this much.
const float DRIFT_CONTRAST = 0.4;
// A block's history is stale as its ray differs from it by these shares of the rays' range.
const vec2 STALE_SHARES = vec2(0.1, 0.35);
// That holds less as the ray's motion.z rises through these, since only jitter then differs.
const vec2 STEADY_FRAMES = vec2(50.0, 150.0);
// In blocks, the widest blur of rays that have little history.
const float WIDEST_SPREAD = 0.3;

void store(ivec2 pixel, vec4 layer, float samples, float log_depth) {
    imageStore(resolved, pixel, rounded_layer(layer));
    imageStore(resolved_state, pixel, vec4(samples, log_depth, 0.0, 0.0));
}

// What the history of a neighbourhood's pixels is held to.
struct history_bounds {
    vec4 minimum;
    vec4 maximum;
    vec2 tolerance; // the excess that counts as the whole range: radiance, transmittance
    float most_samples;
};

history_bounds bounds_of(neighbourhood rays) {
    vec4 range = rays.maximum - rays.minimum;
    vec4 allowed = range + NOISE_FLOOR * rays.maximum;
    float most_samples = min(mix(STILL_SAMPLES, MOVING_SAMPLES, motion_weight(rays.motion)),
                             rays.motion.z / float(ray_grid.block_side * ray_grid.block_side));
    return history_bounds(rays.minimum - CLAMP_MARGIN * range, rays.maximum + CLAMP_MARGIN * range,
                          vec2(max_of(allowed.rgb), allowed.a) + vec2(1e-20, 1e-6), most_samples);
}

// Blends a pixel's new value into its history, and returns the sum of their weights.
//
// `detail` is what the history has that lies between this frame's rays, such as a line one pixel
// thin. The clamp would erase it, so it is added to the range, and in part to the new value.
//
// `drift` is the mean by which the rays nearby differ from their own history. All pixels follow it
// alike. Left to each pixel's turn at a ray, it would show as a checkerboard.
history_sample blended(history_sample now, history_sample before, history_bounds bounds,
                       vec4 detail, vec4 drift) {
    // History outside the bounds is stale. The further it has to move, the less weight it keeps.
    vec4 margin = CLAMP_MARGIN * abs(detail);
    vec4 clamped = clamp(before.layer, bounds.minimum + min(detail, 0.0) - margin,
                         bounds.maximum + max(detail, 0.0) + margin);
    vec4 excess = abs(before.layer - clamped);
    float rejection = max(max_of(excess.rgb) / (bounds.tolerance.x + abs(detail.g)),
                          excess.a / (bounds.tolerance.y + abs(detail.a)));
    if (reprojection.has_light_jumped != 0) {
        // A flash can change a pixel by less than its neighbours differ, and must not linger.
        rejection += max_of(abs(before.layer.rgb - now.layer.rgb)) /
                     (FLASH_THRESHOLD * max_of(now.layer.rgb) + 1e-6);
    }
    float history_samples = min(before.samples, bounds.most_samples) /
                            (1.0 + REJECTION_STRENGTH * rejection * rejection);
    float samples = history_samples + now.samples;
    float share = now.samples / samples;
    vec4 sharpened = clamp(now.layer + DETAIL_RESTORED * detail, min(now.layer, clamped),
                           max(now.layer, clamped));
    vec4 layer = mix(clamped, sharpened, share) +
                 (DRIFT_FOLLOWED - share) * saturate(history_samples - 0.5) * drift;
    layer.a = saturate(layer.a);
    layer.rgb = clamp(layer.rgb, 0.0, MAX_RADIANCE * (1.0 - layer.a));
    return history_sample(layer, samples);
}

// From 0 to 1. Cloud that passes close by, or has just come onto the screen, has too little history
// to average out the jitter, so its rays are blurred instead.
float blur_for_short_history(bool has_history, vec3 motion) {
    return reprojection.history_scale == 0.0 ? 0.0
           : has_history                     ? saturate(2.0 - 2.0 * motion.z / NEARBY_FRAMES)
                                             : 1.0;
}

// How much the rays differ, in opacity and in the brightness of their pixels. It does not depend on
// the exposure, since the host's own is not known.
float contrast_of(neighbourhood rays) {
    vec4 range = rays.maximum - rays.minimum;
    float brightest = max_of(rays.maximum.rgb);
    // What is behind is taken to be as bright as the cloud, unless there is reason to think it
    // dark.
    float behind = lighting.lamp_count > 0 ? 0.0 : brightest / max(1.0 - rays.minimum.a, 1e-6);
    behind = planet.has_atmosphere != 0 ? behind : min(behind, 2.0 * max_of(lighting.sky));
    return max(range.a, max_of(range.rgb) / (brightest + rays.minimum.a * behind + 1e-30));
}

// The mean, over the four rays around a block, of how much each differs from its pixel's history.
// `first` is that history for the block's own ray, and `toward` leads to the other three.
vec4 drift_of(ivec2 block, ivec2 toward, vec2 position, vec4 first, history_bounds bounds) {
    vec2 apart = vec2(toward * ray_grid.block_side);
    vec4 before =
        0.25 * (first + scaled_history(position + vec2(apart.x, 0.0)) +
                scaled_history(position + vec2(0.0, apart.y)) + scaled_history(position + apart));
    return layer_between(vec2(block) + 0.5 * vec2(toward)) -
           clamp(before, bounds.minimum, bounds.maximum);
}

// From 0 to 1. One motion vector cannot follow a wisp and the cloud behind it, and what it gets
// wrong can lie well within the clamp. `before` is the history at the block's ray.
float staleness_of(ivec2 block, vec4 before, history_bounds bounds, vec3 motion) {
    vec4 change = abs(layer_between(vec2(block)) - before);
    float share = max(max_of(change.rgb) / bounds.tolerance.x, change.a / bounds.tolerance.y);
    return smoothstep(STALE_SHARES.x, STALE_SHARES.y, share) *
           (1.0 - smoothstep(STEADY_FRAMES.x, STEADY_FRAMES.y, motion.z));
}

// Returns a bit for each pixel that is left to resolve_edge_pixel.
uint resolve_block(ivec2 block, neighbourhood rays, vec2 far_span) {
    int side = ray_grid.block_side;
    ivec2 ray_pixel = block * side + ray_grid.ray_pixel;
    vec2 ray_position = vec2(ray_pixel) + 0.5 + rays.motion.xy;
    bool has_history = has_history_at(ray_position);
    history_bounds bounds = bounds_of(rays);
    bounds.most_samples = has_history ? bounds.most_samples : 0.0;
    cubic_weights cubic = cubic_weights_at(ray_position);
    bool is_coarse = (rays.flags & RAY_IS_COARSE) != 0;
    // A block whose history is short or stale gives all its pixels a whole new sample. Otherwise
    // only the one at the ray would be up to date, which shows as a checkerboard.
    float evenness = blur_for_short_history(has_history, rays.motion);
    float spread = is_coarse ? 0.5 : evenness * min(WIDEST_SPREAD, 1.0 / float(side));
    float falloff = falloff_of(rays.motion);

    // Before something bright, only the nearest rays are exact, so the others are no guide.
    bool has_gaps = side > 1 && rays.flags == 0 && !rays.has_edge && bounds.most_samples > 0.5 &&
                    reprojection.has_light_jumped == 0;
    vec4 at_ray = vec4(0.0);
    vec4 drift = vec4(0.0);
    if (has_gaps) {
        at_ray = scaled_history(ray_position);
        ivec2 toward = ivec2(
            mix(vec2(1.0), vec2(-1.0), greaterThanEqual(2 * ray_grid.ray_pixel, ivec2(side))));
        drift = drift_of(block, toward, ray_position, at_ray, bounds) *
                saturate(1.0 - contrast_of(rays) / DRIFT_CONTRAST);
        evenness = max(evenness, staleness_of(block, at_ray, bounds, rays.motion));
    }
    // Nearer cloud changes, so the history's detail is trusted less.
    float trust = has_gaps && side == 2 ? saturate(rays.motion.z / DISTANT_FRAMES) : 0.0;

    uint edges = 0u;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            ivec2 pixel = block * side + ivec2(x, y);
            vec2 offset = vec2(ivec2(x, y) - ray_grid.ray_pixel);
            vec2 position = ray_position + offset;
            vec2 state = state_at(position);
            float depth = rays.has_geometry ? geometry_depth(pixel) : 0.0;
            history_sample now = history_sample(
                blurred_layer(block, offset / float(side), spread),
                is_coarse ? COARSE_SAMPLES : mix(samples_at(offset, falloff), 1.0, evenness));
            vec4 before = is_coarse ? scaled_history(position) : bicubic_history(cubic, offset);
            vec4 detail = vec4(0.0);
            if (trust > 0.0 && offset != vec2(0.0)) {
                detail = trust * (before - 0.5 * (at_ray + scaled_history(position + offset)));
            }
            // With no history the textures may hold anything, and a weight of 0 keeps a NaN.
            history_sample kept =
                history_sample(has_history ? before : now.layer, has_history ? state.x : 0.0);
            history_sample found = blended(now, kept, bounds, detail, drift);
            float log_depth = rays.has_geometry ? log_depth_of(depth, pixel) : LOG_FAR_AWAY;
            if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
                continue;
            }
            if (log_depth < far_span.x || log_depth > far_span.y ||
                (has_history && !is_uniform_depth(state, log_depth, rays.cloud_end))) {
                edges |= 1u << (4 * y + x);
            } else {
                store(pixel, found.layer, rays.has_edge ? -found.samples : found.samples,
                      log_depth);
            }
        }
    }
    return edges;
}

void resolve_edge_pixel(ivec2 pixel) {
    float log_depth = log_depth_at(pixel);
    neighbourhood rays = gather(pixel, log_depth);
    float samples =
        mix(rays.samples, max(rays.samples, 1.0), blur_for_short_history(true, rays.motion));
    history_sample found =
        blended(history_sample(rays.layer, samples),
                fetch_history(vec2(pixel) + 0.5 + rays.motion.xy, log_depth, rays.cloud_end),
                bounds_of(rays), vec4(0.0), vec4(0.0));
    store(pixel, found.layer, rays.has_edge ? -found.samples : found.samples, log_depth);
}

void clear_block(ivec2 block, neighbourhood rays) {
    for (int y = 0; y < ray_grid.block_side; y++) {
        for (int x = 0; x < ray_grid.block_side; x++) {
            ivec2 pixel = block * ray_grid.block_side + ivec2(x, y);
            if (all(lessThan(pixel, camera.viewport.zw))) {
                store(pixel, vec4(0.0, 0.0, 0.0, 1.0), rays.has_edge ? -1.0 : 1.0,
                      rays.has_geometry ? log_depth_at(pixel) : LOG_FAR_AWAY);
            }
        }
    }
}

// A block keeps this share of its contrast from a frame to the next, since the rays of one frame
// can all miss a thin line.
const float CONTRAST_KEPT = 0.7;
// It counts this many times in cloud that has no history to average the jitter of coarse rays.
const float FLEETING_CONTRAST = 3.0;

float previous_contrast(ivec2 block) {
    return ray_grid.frame > 0 &&
                   all(lessThan(block * ray_grid.block_side, reprojection.previous_size))
               ? imageLoad(contrast_image, block).r
               : 0.0;
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(block * ray_grid.block_side, camera.viewport.zw))) {
        return;
    }
    float contrast_before = previous_contrast(block);
    vec2 far_span;
    neighbourhood rays = gather_for_block(block, far_span);
    // A ray knows only two depths, so none is shared where geometry meets cloud.
    bool is_cut = rays.has_geometry && rays.minimum.a < 1.0;
    imageStore(contrast_image, block,
               vec4(max(is_cut ? 1.0
                               : contrast_of(rays) * mix(FLEETING_CONTRAST, 1.0,
                                                         saturate(rays.motion.z / NEARBY_FRAMES)),
                        CONTRAST_KEPT * contrast_before)));
    if (rays.minimum.a >= 1.0) {
        clear_block(block, rays);
        return;
    }
    for (uint edges = resolve_block(block, rays, far_span); edges != 0u; edges &= edges - 1u) {
        int bit = findLSB(edges);
        resolve_edge_pixel(block * ray_grid.block_side + ivec2(bit & 3, bit >> 2));
    }
}
