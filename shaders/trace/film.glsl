// Each pixel's running means. Only the invocation that has taken a pixel touches it in that frame.
#include "output/deep_pixel.glsl"
#include "render/camera.glsl"
#include "trace/path_record.h"

layout(rgba32f) coherent uniform image2DArray film;

// A float's mean cannot take in a smaller share than about one in this many.
const float MOST_COUNTED_PATHS = 4194304.0;

vec4 film_texel(ivec2 pixel, int layer) {
    return imageLoad(film, ivec3(pixel, layer));
}

// Of the farther samples and the nearer.
vec2 host_depths(ivec2 pixel) {
    return target.depth_samples > 0 ? depth_texel(pixel).rg : vec2(geometry_depth(pixel));
}

// Readies a pixel for a frame. It starts again by itself if the host's geometry has changed there.
void open_pixel(ivec2 pixel, bool is_restarted) {
    vec2 depths = host_depths(pixel);
    if (is_restarted ||
        floatBitsToUint(film_texel(pixel, FILM_STATE).rg) != floatBitsToUint(depths)) {
        for (int layer = 0; layer < imageSize(film).z; layer++) {
            imageStore(film, ivec3(pixel, layer),
                       layer == FILM_STATE ? vec4(depths, 0.0, 0.0) : vec4(0.0));
        }
    }
}

deep_pixel film_deep_pixel(ivec2 pixel) {
    vec4 near = film_texel(pixel, FILM_DEEP);
    vec4 far = film_texel(pixel, FILM_DEEP + 1);
    vec4 lights = film_texel(pixel, FILM_DEEP + 2);
    return deep_pixel(deep_sample(near.x, near.y, near.z, near.w, lights.x),
                      deep_sample(far.x, far.y, far.z, far.w, lights.y));
}

// Paths find cloud in no order. Of the two deep samples and the new point, the neighbours that lie
// closest are merged.
void add_to_deep_pixel(ivec2 pixel, vec4 cloud, float distance_m, float share) {
    deep_pixel known = film_deep_pixel(pixel);
    known.near.opacity *= 1.0 - share;
    known.near.light *= 1.0 - share;
    known.far.opacity *= 1.0 - share;
    known.far.light *= 1.0 - share;
    if (cloud.a > 0.0) {
        deep_sample first = known.near;
        deep_sample second = known.far;
        deep_sample third = deep_sample_at(share * cloud.a, distance_m, 0.0, share * cloud.rgb);
        if (third.middle < second.middle) {
            second = third;
            third = known.far;
        }
        if (second.middle < first.middle) {
            first = second;
            second = known.near;
        }
        bool merges_nearer = merging_cost(first, second, VIEW_OFFSET_KM) <=
                             merging_cost(second, third, VIEW_OFFSET_KM);
        known.near = merges_nearer ? merged(first, second) : first;
        known.far = merges_nearer ? third : merged(second, third);
    }
    imageStore(film, ivec3(pixel, FILM_DEEP),
               vec4(known.near.opacity, known.near.middle, known.near.variance, known.near.start));
    imageStore(film, ivec3(pixel, FILM_DEEP + 1),
               vec4(known.far.opacity, known.far.middle, known.far.variance, known.far.start));
    imageStore(film, ivec3(pixel, FILM_DEEP + 2),
               vec4(known.near.light, known.far.light, 0.0, 0.0));
}

void add_to_mean(ivec2 pixel, int layer, vec4 value, float share) {
    vec4 mean = film_texel(pixel, layer);
    imageStore(film, ivec3(pixel, layer), mean + (value - mean) * share);
}

// `cloud` is the path's radiance and its opacity, or all 0 if it met no cloud.
void add_path(ivec2 pixel, vec4 cloud, float distance_m) {
    vec4 state = film_texel(pixel, FILM_STATE);
    state.z = min(state.z + 1.0, MOST_COUNTED_PATHS);
    imageStore(film, ivec3(pixel, FILM_STATE), state);
    float share = 1.0 / state.z;
    add_to_mean(pixel, FILM_CLOUD, cloud, share);
    if (target.depth_samples > 0) {
        bool is_before = distance_m < distance_at_depth(state.y, ray_through(pixel));
        add_to_mean(pixel, FILM_NEAR_CLOUD, is_before ? cloud : vec4(0.0), share);
    }
    if (target.keeps_deep_image != 0) {
        add_to_deep_pixel(pixel, cloud, distance_m, share);
    }
}
