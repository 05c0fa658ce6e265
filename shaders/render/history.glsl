// Reads the temporal history: the previous frame's clouds, at a reprojected position. In this file
// and its users, a `log_depth` is the log_distance of a pixel's geometry.
#include "render/camera.glsl"

uniform sampler2D history;
// Red is the number of samples accumulated, negated near an edge of geometry. Green is log_depth.
uniform sampler2D history_state;

struct history_sample {
    vec4 layer;
    float samples;
};

vec4 filtered_history(vec2 position) {
    position = within_written(position, vec2(reprojection.previous_size));
    return textureLod(history, position * reprojection.history_texel, 0.0);
}

// At this frame's exposure.
vec4 rescaled(vec4 layer) {
    return vec4(layer.rgb * reprojection.history_scale, layer.a);
}

vec4 scaled_history(vec2 position) {
    return rescaled(filtered_history(position));
}

// Catmull-Rom from five bilinear fetches, without its corners. A sharper cubic would shift the
// picture a little, and the shift would add up from frame to frame.
struct cubic_weights {
    vec2 centre; // of the texel before the position
    vec2 inner;  // where one fetch gives the middle four
    vec4 arms;   // the weights to the left, right, below and above
    float core;
};

cubic_weights cubic_weights_at(vec2 position) {
    vec2 centre = floor(position - 0.5) + 0.5;
    vec2 f = position - centre;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f);
    vec2 after = -0.5 * f * f * (1.0 - f);
    vec2 middle = 1.0 - before - after;
    vec2 next = f * (0.5 + f * (2.0 - 1.5 * f));
    vec4 arms = vec4(before.x, after.x, before.y, after.y) * middle.yyxx;
    float core = middle.x * middle.y;
    float total = core + dot(arms, vec4(1.0));
    return cubic_weights(centre, centre + next / middle, arms / total, core / total);
}

// `offset` is in whole pixels from where the weights were found.
vec4 bicubic_history(cubic_weights cubic, vec2 offset) {
    vec2 centre = cubic.centre + offset;
    vec2 inner = cubic.inner + offset;
    return rescaled(cubic.core * filtered_history(inner) +
                    cubic.arms.x * filtered_history(vec2(centre.x - 1.0, inner.y)) +
                    cubic.arms.y * filtered_history(vec2(centre.x + 2.0, inner.y)) +
                    cubic.arms.z * filtered_history(vec2(inner.x, centre.y - 1.0)) +
                    cubic.arms.w * filtered_history(vec2(inner.x, centre.y + 2.0)));
}

// All three are log distances. Geometry beyond `cloud_end` is behind all the cloud, so its depth
// makes no difference.
bool is_same_depth(float a, float b, float cloud_end) {
    return abs(min(a, cloud_end) - min(b, cloud_end)) < SAME_DEPTH;
}

// Bilinear, over those of the four pixels that ended at the same depth as this one.
history_sample depth_matched_history(vec2 position, float log_depth, float cloud_end) {
    ivec2 corner = ivec2(floor(position - 0.5));
    vec2 f = position - 0.5 - vec2(corner);
    history_sample sum = history_sample(vec4(0.0), 0.0);
    float total = 1e-6;
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = clamp(corner + side, ivec2(0), reprojection.previous_size - 1);
        vec2 state = texelFetch(history_state, texel, 0).rg;
        vec2 share = mix(1.0 - f, f, vec2(side));
        float weight = is_same_depth(state.y, log_depth, cloud_end) ? share.x * share.y : 0.0;
        sum.layer += weight * texelFetch(history, texel, 0);
        sum.samples += weight * abs(state.x);
        total += weight;
    }
    return history_sample(rescaled(sum.layer / total), sum.samples);
}

bool has_history_at(vec2 position) {
    return reprojection.history_scale > 0.0 &&
           position == clamp(position, vec2(0.0), vec2(reprojection.previous_size));
}

vec2 state_at(vec2 position) {
    return textureLod(history_state,
                      within_written(position, vec2(reprojection.previous_size)) *
                          reprojection.history_texel,
                      0.0)
        .rg;
}

// Whether all the history around a pixel is at this depth, so that it can be filtered freely.
bool is_uniform_depth(vec2 state, float log_depth, float cloud_end) {
    return state.x >= 0.0 && is_same_depth(state.y, log_depth, cloud_end);
}

history_sample fetch_history(vec2 position, float log_depth, float cloud_end) {
    if (!has_history_at(position)) {
        return history_sample(vec4(0.0), 0.0);
    }
    vec2 state = state_at(position);
    if (is_uniform_depth(state, log_depth, cloud_end)) {
        return history_sample(bicubic_history(cubic_weights_at(position), vec2(0.0)), state.x);
    }
    return depth_matched_history(position, log_depth, cloud_end);
}
