// Depth-aware upsampling: gathers this frame's rays around a pixel. A `layer` is radiance with
// transmittance in alpha, and a `log_depth` is the log_distance of a pixel's geometry.
#include "render/camera.glsl"
#include "render/layout.h"

uniform sampler2D far_layer;
uniform sampler2DArray auxiliary;

// A ray d pixels away counts as exp2(-falloff d^2) of a sample. In motion the history is too short
// to average out the jitter, so the filter is wider, and wider still for large blocks.
const float STILL_FALLOFF = 4.5;
const float MOVING_FALLOFF = 4.0;
const float WIDENS_ABOVE_PIXELS = 5.0; // in a block
// Motion of this many pixels a frame counts as fast.
const float FAST_PIXELS = 0.5;
// A ray whose depth is off by 0.05 octaves keeps a quarter of its weight.
const float DEPTH_SHARPNESS = 400.0;
// Added to the tent filter, so that a pixel with no ray at its depth nearby takes one further off.
const float LEAST_TENT_WEIGHT = 1e-3;
// What a pixel's new value counts for, however far it is from any ray.
const float LEAST_SAMPLES = 0.02;
// And what it counts for anywhere among coarse rays.
const float COARSE_SAMPLES = 0.7;

// The rays of the 3x3 blocks around a pixel, as they would be at that pixel's depth.
struct neighbourhood {
    vec4 layer;    // interpolated
    float samples; // its weight; a ray through the pixel itself has 1
    vec4 minimum;  // for the clamp
    vec4 maximum;
    vec3 motion;       // see AUX_MOTION
    float cloud_end;   // the log distance beyond which there is no cloud
    bool has_edge;     // of geometry
    bool has_geometry; // that matters to any of the rays
    int flags;         // of AUX_MOTION
};

// Dividing integers is slow. This is exact for blocks of up to 4 pixels, in any viewport.
ivec2 block_of(ivec2 pixel) {
    return (pixel * (65535 / ray_grid.block_side + 1)) >> 16;
}

float motion_weight(vec3 motion) {
    return saturate(length(motion.xy) / FAST_PIXELS);
}

float gap_to(vec2 span, float log_depth) {
    return max(max(span.x - log_depth, log_depth - span.y), 0.0);
}

neighbourhood empty_neighbourhood() {
    return neighbourhood(vec4(0.0), 0.0, vec4(1e9), vec4(-1e9), vec3(0.0),
                         camera.depth_kind == DEPTH_ABSENT ? LOG_FAR_AWAY : 0.0, false, false, 0);
}

void widen_range(inout neighbourhood found, vec4 layer) {
    found.minimum = min(found.minimum, layer);
    found.maximum = max(found.maximum, layer);
}

// `span` is one ray's AUX_SPANS.
void add_spans(inout neighbourhood found, vec4 span) {
    found.cloud_end = max(found.cloud_end, span.w >= LOG_FAR_AWAY ? span.z : LOG_FAR_AWAY);
    found.has_geometry = found.has_geometry || span.y >= 0.0 || span.w < LOG_FAR_AWAY;
    found.has_edge = found.has_edge || (span.y >= 0.0 && span.y < span.z - SAME_DEPTH);
}

neighbourhood gather(ivec2 pixel, float log_depth) {
    ivec2 own_block = block_of(pixel);
    ivec2 last = block_of(camera.viewport.zw - 1);
    neighbourhood found = empty_neighbourhood();
    float total = 0.0;
    float motion_total = 1e-30;
    for (int i = 0; i < 9; i++) {
        ivec2 wanted = own_block + ivec2(i % 3, i / 3) - 1;
        ivec2 block = clamp(wanted, ivec2(0), last);
        vec4 layer = texelFetch(far_layer, block, 0);
        float gap = 0.0;
        if (camera.depth_kind != DEPTH_ABSENT) {
            vec4 span = texelFetch(auxiliary, ivec3(block, AUX_SPANS), 0);
            float far_gap = gap_to(span.zw, log_depth);
            gap = min(far_gap, gap_to(span.xy, log_depth));
            if (gap < far_gap) {
                layer = texelFetch(auxiliary, ivec3(block, AUX_NEAR_LAYER), 0);
            }
            found.has_edge = found.has_edge || far_gap > SAME_DEPTH;
            add_spans(found, span);
        }

        vec2 offset = vec2(wanted * ray_grid.block_side + ray_grid.ray_pixel - pixel);
        vec2 tent = max(1.0 - abs(offset) / float(ray_grid.block_side), 0.0);
        float match = 1.0 / (1.0 + DEPTH_SHARPNESS * gap * gap);
        match *= match;
        float weight = match * (tent.x * tent.y + LEAST_TENT_WEIGHT);
        found.layer += weight * layer;
        total += weight;
        found.samples += match * exp2(-STILL_FALLOFF * dot(offset, offset));
        if (gap < SAME_DEPTH) {
            widen_range(found, layer);
        }
        float opacity = 1.0 - layer.a;
        if (opacity > 0.0) {
            found.motion +=
                weight * opacity * texelFetch(auxiliary, ivec3(block, AUX_MOTION), 0).xyz;
            motion_total += weight * opacity;
        }
    }
    found.layer /= total;
    widen_range(found, found.layer);
    found.motion /= motion_total;
    found.samples += LEAST_SAMPLES;
    return found;
}

// What a block's pixels have in common: all but `layer` and `samples`. It
// holds for pixels whose log depth is within `far_span`, which is all but those by an edge of
// geometry. The others need gather().
neighbourhood gather_for_block(ivec2 own_block, out vec2 far_span) {
    ivec2 last = block_of(camera.viewport.zw - 1);
    neighbourhood found = empty_neighbourhood();
    far_span = vec2(0.0, LOG_FAR_AWAY);
    vec2 middle = (0.5 * float(ray_grid.block_side - 1) - vec2(ray_grid.ray_pixel)) /
                  float(ray_grid.block_side);
    // The block moves with the ray that gives it most of its cloud.
    ivec2 dominant = min(own_block, last);
    float dominant_weight = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        ivec2 block = clamp(own_block + offset, ivec2(0), last);
        vec4 layer = texelFetch(far_layer, block, 0);
        widen_range(found, layer);
        if (camera.depth_kind != DEPTH_ABSENT) {
            vec4 span = texelFetch(auxiliary, ivec3(block, AUX_SPANS), 0);
            far_span = vec2(max(far_span.x, span.z), min(far_span.y, span.w));
            add_spans(found, span);
        }
        vec2 tent = max(1.0 - abs(vec2(offset) - middle), 0.0);
        float weight = (tent.x * tent.y + LEAST_TENT_WEIGHT) * (1.0 - layer.a);
        dominant = weight > dominant_weight ? block : dominant;
        dominant_weight = max(weight, dominant_weight);
    }
    vec4 motion = texelFetch(auxiliary, ivec3(dominant, AUX_MOTION), 0);
    found.motion = motion.xyz;
    found.flags = int(motion.w);
    return found;
}

vec4 layer_between(vec2 in_blocks) {
    vec2 position = within_written(in_blocks + 0.5, vec2(block_of(camera.viewport.zw - 1) + 1));
    return textureLod(far_layer, position * reprojection.ray_texel, 0.0);
}

// The same at `offset` blocks from a block's ray, with a box blur that stays within the 3x3 blocks
// around it. With a `spread` of half a block, it interpolates linearly between coarse rays.
vec4 blurred_layer(ivec2 block, vec2 offset, float spread) {
    if (spread <= 0.0) {
        return layer_between(vec2(block) + offset);
    }
    vec4 corners =
        vec4(block, block) + clamp(offset.xyxy + vec4(-spread, -spread, spread, spread), -1.0, 1.0);
    return 0.25 * (layer_between(corners.xy) + layer_between(corners.zy) +
                   layer_between(corners.xw) + layer_between(corners.zw));
}

float falloff_of(vec3 motion) {
    float pixels = float(ray_grid.block_side * ray_grid.block_side);
    return mix(STILL_FALLOFF, MOVING_FALLOFF * min(WIDENS_ABOVE_PIXELS / pixels, 1.0),
               motion_weight(motion));
}

// What the rays count for at `offset` pixels from a block's own.
float samples_at(vec2 offset, float falloff) {
    vec4 offsets = vec4(abs(offset), float(ray_grid.block_side) - abs(offset));
    vec4 nearness = exp2(-falloff * offsets * offsets);
    return (nearness.x + nearness.z) * (nearness.y + nearness.w) + LEAST_SAMPLES;
}

float log_depth_of(float depth, ivec2 pixel) {
    return is_geometry(depth)
               ? min(log_distance(distance_at_depth(depth, ray_through(pixel))), LOG_FAR_AWAY)
               : LOG_FAR_AWAY;
}

float log_depth_at(ivec2 pixel) {
    return log_depth_of(geometry_depth(pixel), pixel);
}
