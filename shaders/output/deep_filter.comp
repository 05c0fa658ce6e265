// Filters the rays' deep pixels into the depth texture that the host reads and, for a shadow pass,
// its transmittance. The 3x3 tent filter hides the rays' jitter and the steps along a shadow's
// edge. It runs along the rows and then along the columns, so that an invocation's texels, which
// lie in one column, share their rows.
#include "output/deep_pixel.glsl"
#include "output/layout.h"

layout(local_size_x = 32, local_size_y = 2) in;
uniform sampler2DArray rays;
layout(rgba16f) writeonly uniform image2DArray depth_image;
layout(rgba16f) writeonly uniform image2D shadow_image;
layout(std140) uniform parameters {
    ivec2 scroll;
    bool has_clouds;
    bool is_shadow;
};

// A deep sample in a form that adds up.
struct moments {
    vec4 sums; // the opacity, that times the distance and its square, and the light
    float start;
};

struct moment_pair {
    moments near;
    moments far;
};

const moments NO_MOMENTS = moments(vec4(0.0), FAR_AWAY_M);
const moment_pair NO_PAIR = moment_pair(NO_MOMENTS, NO_MOMENTS);

moments moments_of(vec4 texel) {
    deep_sample slab = deep_sample_of(texel);
    return moments(
        vec4(slab.opacity * vec3(1.0, slab.middle, slab.middle * slab.middle + slab.variance),
             slab.light),
        slab.opacity > 0.0 ? slab.start : FAR_AWAY_M);
}

vec4 texel_of(moments slab) {
    vec2 means = slab.sums.yz / max(slab.sums.x, 1e-20);
    return slab.sums.x > 0.0
               ? texel_of(deep_sample(slab.sums.x, means.x, max(means.y - means.x * means.x, 0.0),
                                      slab.start, slab.sums.w))
               : vec4(0.0);
}

void add_to(inout moment_pair pair, moments slab, float weight, float split_km) {
    bool is_near = slab.sums.y <= split_km * slab.sums.x;
    pair.near.sums += (is_near ? weight : 0.0) * slab.sums;
    pair.far.sums += (is_near ? 0.0 : weight) * slab.sums;
    pair.near.start = is_near ? min(pair.near.start, slab.start) : pair.near.start;
    pair.far.start = is_near ? pair.far.start : min(pair.far.start, slab.start);
}

// The samples are split at their mean distance, since one ray's near sample may be another's far
// one.
moment_pair tent(moment_pair before, moment_pair middle, moment_pair after) {
    vec2 sums = before.near.sums.xy + before.far.sums.xy + after.near.sums.xy + after.far.sums.xy +
                2.0 * (middle.near.sums.xy + middle.far.sums.xy);
    moment_pair pair = NO_PAIR;
    if (sums.x > 0.0) {
        float split_km = sums.y / sums.x;
        add_to(pair, before.near, 0.25, split_km);
        add_to(pair, before.far, 0.25, split_km);
        add_to(pair, middle.near, 0.5, split_km);
        add_to(pair, middle.far, 0.5, split_km);
        add_to(pair, after.near, 0.25, split_km);
        add_to(pair, after.far, 0.25, split_km);
    }
    return pair;
}

moment_pair ray_at(ivec2 texel) {
    ivec2 size = imageSize(depth_image).xy;
    ivec2 ray = clamp(texel, ivec2(0), size - 1) + scroll;
    ray -= size * ivec2(greaterThanEqual(ray, size));
    return moment_pair(moments_of(texelFetch(rays, ivec3(ray, 0), 0)),
                       moments_of(texelFetch(rays, ivec3(ray, 1), 0)));
}

moment_pair row_at(ivec2 texel) {
    if (!has_clouds) {
        return NO_PAIR;
    }
    return tent(ray_at(texel - ivec2(1, 0)), ray_at(texel), ray_at(texel + ivec2(1, 0)));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy) * ivec2(1, DEEP_FILTER_ROWS);
    ivec2 size = imageSize(depth_image).xy;
    if (texel.x >= size.x) {
        return;
    }
    moment_pair before = row_at(texel - ivec2(0, 1));
    moment_pair middle = row_at(texel);
    for (int i = 0; i < DEEP_FILTER_ROWS && texel.y < size.y; i++, texel.y++) {
        moment_pair after = row_at(texel + ivec2(0, 1));
        moment_pair found = tent(before, middle, after);
        imageStore(depth_image, ivec3(texel, 0), texel_of(found.near));
        imageStore(depth_image, ivec3(texel, 1), texel_of(found.far));
        if (is_shadow) {
            float opacity = found.near.sums.x + found.far.sums.x;
            imageStore(shadow_image, texel, rounded_to_half(vec4(saturate(1.0 - opacity))));
        }
        before = middle;
        middle = after;
    }
}
