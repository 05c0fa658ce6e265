// Depth-aware upsampling: gathers this frame's rays around a pixel. A `layer` is radiance with
// transmittance in alpha, and a `stop` is the log_distance of a pixel's geometry.
#include "render/camera.glsl"
#include "render/layout.h"

uniform sampler2D far_layer;
uniform sampler2DArray auxiliary;

// A ray's weight in the history is exp2(-falloff * d^2), at d pixels away. In motion the history is
// too short to hide the jitter, so the falloff is gentler, and more so where rays are sparser.
const float STILL_FALLOFF = 4.5;
const float MOVING_FALLOFF = 2.8;

// The rays of the 3x3 blocks around a pixel, as they would be at that pixel's depth.
struct neighbourhood {
    vec4 layer;    // interpolated
    float samples; // its weight, where a ray through the pixel itself has 1
    vec4 least;    // the range of the rays' layers, for clamping the history
    vec4 most;
    vec3 motion; // as AUX_MOTION
    float reach; // geometry beyond this stop hides none of the cloud
    bool has_edge;
};

// Dividing integers is slow. This is exact for blocks of up to 4 pixels, in any viewport.
ivec2 block_of(ivec2 pixel) {
    return (pixel * (65535 / ray_grid.block_side + 1)) >> 16;
}

// How fast cloud moves on screen: 0 at rest, and 1 from half a pixel a frame.
float hurry_of(vec3 motion) {
    return saturate(2.0 * length(motion.xy));
}

float gap_to(vec2 span, float stop) {
    return max(max(span.x - stop, stop - span.y), 0.0);
}

neighbourhood no_rays() {
    return neighbourhood(vec4(0.0), 0.0, vec4(1e9), vec4(-1e9), vec3(0.0),
                         camera.depth_kind == DEPTH_ABSENT ? LOG_FAR_AWAY : 0.0, false);
}

void widen_range(inout neighbourhood found, vec4 layer) {
    found.least = min(found.least, layer);
    found.most = max(found.most, layer);
}

// `span` is one ray's texel of AUX_SPANS.
void note_spans(inout neighbourhood found, vec4 span) {
    found.reach = max(found.reach, span.w >= LOG_FAR_AWAY ? span.z : LOG_FAR_AWAY);
    found.has_edge = found.has_edge || (span.y >= 0.0 && span.y < span.z - SAME_DEPTH);
}

neighbourhood gather(ivec2 pixel, float stop) {
    ivec2 home = block_of(pixel);
    ivec2 last = block_of(camera.viewport.zw - 1);
    neighbourhood found = no_rays();
    float total = 0.0;
    float motion_total = 1e-30;
    for (int i = 0; i < 9; i++) {
        ivec2 wanted = home + ivec2(i % 3, i / 3) - 1;
        ivec2 block = clamp(wanted, ivec2(0), last);
        vec4 layer = texelFetch(far_layer, block, 0);
        float gap = 0.0;
        if (camera.depth_kind != DEPTH_ABSENT) {
            vec4 span = texelFetch(auxiliary, ivec3(block, AUX_SPANS), 0);
            float far_gap = gap_to(span.zw, stop);
            gap = min(far_gap, gap_to(span.xy, stop));
            if (gap < far_gap) {
                layer = texelFetch(auxiliary, ivec3(block, AUX_NEAR_LAYER), 0);
            }
            found.has_edge = found.has_edge || far_gap > SAME_DEPTH;
            note_spans(found, span);
        }

        vec2 offset = vec2(wanted * ray_grid.block_side + ray_grid.ray_pixel - pixel);
        vec2 tent = max(1.0 - abs(offset) / float(ray_grid.block_side), 0.0);
        float match = 1.0 / (1.0 + 400.0 * gap * gap);
        match *= match;
        // The small constant lets rays outside the tent serve a pixel whose depth no ray inside
        // matches.
        float weight = match * (tent.x * tent.y + 1e-3);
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
    found.samples += 0.02;
    return found;
}

// A cheaper gather that all the pixels of a block share. It leaves out `layer` and `samples`, and
// is valid for a pixel whose stop is within `suited`: any that is not at an edge of geometry.
neighbourhood gather_for_block(ivec2 home, out vec2 suited) {
    ivec2 last = block_of(camera.viewport.zw - 1);
    neighbourhood found = no_rays();
    suited = vec2(0.0, LOG_FAR_AWAY);
    vec2 middle = (0.5 * float(ray_grid.block_side - 1) - vec2(ray_grid.ray_pixel)) /
                  float(ray_grid.block_side);
    // The block takes the motion of the ray that contributes most cloud to it.
    ivec2 leader = min(home, last);
    float most_weight = 0.0;
    for (int i = 0; i < 9; i++) {
        ivec2 offset = ivec2(i % 3, i / 3) - 1;
        ivec2 block = clamp(home + offset, ivec2(0), last);
        vec4 layer = texelFetch(far_layer, block, 0);
        widen_range(found, layer);
        if (camera.depth_kind != DEPTH_ABSENT) {
            vec4 span = texelFetch(auxiliary, ivec3(block, AUX_SPANS), 0);
            suited = vec2(max(suited.x, span.z), min(suited.y, span.w));
            note_spans(found, span);
        }
        vec2 tent = max(1.0 - abs(vec2(offset) - middle), 0.0);
        float weight = (tent.x * tent.y + 1e-3) * (1.0 - layer.a);
        leader = weight > most_weight ? block : leader;
        most_weight = max(weight, most_weight);
    }
    found.motion = texelFetch(auxiliary, ivec3(leader, AUX_MOTION), 0).xyz;
    return found;
}

vec4 layer_between(vec2 in_blocks) {
    vec2 position = within_written(in_blocks + 0.5, vec2(block_of(camera.viewport.zw - 1) + 1));
    return textureLod(far_layer, position / vec2(textureSize(far_layer, 0)), 0.0);
}

// The same with a box blur, which stays within the 3x3 blocks around the pixel.
vec4 blurred_layer(ivec2 pixel, vec2 in_blocks, float blur) {
    vec2 home = vec2(block_of(pixel));
    float spread = blur * min(0.5, 1.0 / float(ray_grid.block_side));
    vec4 corners = clamp(in_blocks.xyxy + vec4(-spread, -spread, spread, spread), home.xyxy - 1.0,
                         home.xyxy + 1.0);
    return 0.25 * (layer_between(corners.xy) + layer_between(corners.zy) +
                   layer_between(corners.xw) + layer_between(corners.zw));
}

// Fills in `layer` and `samples` after gather_for_block. `centre` is the pixel's, and `blur` is
// from 0 to 1.
void interpolate(inout neighbourhood found, ivec2 pixel, vec2 centre, float blur) {
    float side = float(ray_grid.block_side);
    vec2 in_blocks = (centre - (vec2(ray_grid.ray_pixel) + 0.5)) / side;
    found.layer = layer_between(in_blocks);
    if (blur > 0.0) {
        found.layer = blurred_layer(pixel, in_blocks, blur);
    }
    vec2 before = side * fract(in_blocks + 1e-3) - side * 1e-3;
    vec4 offsets = vec4(before, side - before);
    vec4 nearness = exp2(-mix(STILL_FALLOFF, MOVING_FALLOFF * min(5.0 / (side * side), 1.0),
                              hurry_of(found.motion)) *
                         offsets * offsets);
    found.samples = (nearness.x + nearness.z) * (nearness.y + nearness.w) + 0.02;
}

float stop_at(ivec2 pixel) {
    float depth = geometry_depth(pixel);
    return is_geometry(depth)
               ? min(log_distance(distance_at_depth(depth, ray_through(pixel))), LOG_FAR_AWAY)
               : LOG_FAR_AWAY;
}
