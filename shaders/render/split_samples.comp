// Reduces a multisampled depth texture to the sides of render/samples.glsl.
#include "render/camera.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
uniform sampler2DMS sample_depths;
layout(rgba32f) writeonly uniform image2D sides;

// Samples within this many octaves of distance are of one surface.
const float ONE_SURFACE = 0.05;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    ray view = ray_through(pixel);
    vec2 range = vec2(FAR_AWAY_M, 0.0);
    for (int i = 0; i < target.depth_samples; i++) {
        float stop = log_distance(
            distance_at_depth(texelFetch(sample_depths, camera.viewport.xy + pixel, i).r, view));
        range = vec2(min(range.x, stop), max(range.y, stop));
    }
    // The sky must never share a side with geometry.
    float divide = range.y - range.x < ONE_SURFACE ? -1.0
                   : range.y >= LOG_FAR_AWAY       ? LOG_FAR_AWAY
                                                   : 0.5 * (range.x + range.y);

    // Each side's mean depth, as a running mean, which leaves equal depths exactly as they are.
    vec2 means = vec2(0.0);
    vec2 counts = vec2(0.0);
    uint nearer = 0u;
    for (int i = 0; i < target.depth_samples; i++) {
        float depth = texelFetch(sample_depths, camera.viewport.xy + pixel, i).r;
        bool is_nearer = log_distance(distance_at_depth(depth, view)) < divide;
        vec2 side = is_nearer ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
        counts += side;
        means = mix(means, means + (depth - means) / counts, bvec2(side));
        means = mix(means, vec2(depth), equal(side * counts, vec2(1.0)));
        nearer |= uint(is_nearer) << i;
    }
    imageStore(sides, pixel,
               vec4(means.x, nearer != 0u ? means.y : means.x, nearer & 0xffffu, nearer >> 16u));
}
