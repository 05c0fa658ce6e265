// Writes each pixel's motion vector, depth and reactive mask, for the host's temporal
// anti-aliasing.
#include "output/deep_pixel.glsl"
#include "render/camera.glsl"
#include "render/layout.h"

layout(local_size_x = 16, local_size_y = 8) in;
uniform sampler2D clouds;
uniform sampler2D overlaid; // the same with precipitation and lightning
uniform sampler2DArray deep_image;
uniform sampler2DArray auxiliary;
layout(rg16f) writeonly uniform image2D motion_image;
layout(r32f) writeonly uniform image2D depth_image;
layout(r8) uniform image2D reactive_image;
layout(std140) uniform parameters {
    // As reprojection_record.previous_rows.
    vec4 previous_x;
    vec4 previous_y;
    vec4 previous_w;
    ivec4 is_hosts; // each of the three images
    vec2 jitter_change;
    vec2 scale;
    int depth_kind; // also with no depth texture
    float log2_far;
    bool has_clouds;
    bool has_overlay;
    bool has_ray_motion;
};

// Upscalers ask that some history is always kept.
const float MOST_REACTIVE = 0.9;
// The sky is taken to be this far away.
const float SKY_M = 1e12;
const vec4 NO_LAYER = vec4(0.0, 0.0, 0.0, 1.0);

struct surface {
    float distance_m;
    vec2 motion;
};

// Of a point that stands still. Cloud that was behind the eye gets a motion off the screen.
vec2 camera_motion(vec2 position, float distance_m) {
    ray view = ray_at(position);
    vec3 before = vec4(view.origin + view.direction * distance_m, 1.0) *
                  mat3x4(previous_x, previous_y, previous_w);
    return before.z > 0.0 ? clamp(before.xy / before.z - position, -3e4, 3e4) : vec2(3e4);
}

// The mean over the 3x3 rays around a pixel, by their nearness and their opacity.
surface cloud_at(ivec2 pixel, surface behind) {
    int side = ray_grid.block_side;
    ivec2 last = (camera.viewport.zw - 1) / side;
    vec4 sums = vec4(0.0); // the cloud's own motion, its nearness, and the weights
    for (int i = 0; i < 9; i++) {
        ivec2 block = clamp(pixel / side + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
        deep_sample whole = merged(deep_sample_of(texelFetch(deep_image, ivec3(block, 0), 0)),
                                   deep_sample_of(texelFetch(deep_image, ivec3(block, 1), 0)));
        if (whole.opacity > 0.0) {
            ivec2 ray_pixel = block * side + ray_grid.ray_pixel;
            float distance_m = max(1e3 * whole.middle, 1e-3);
            vec3 marched =
                has_ray_motion ? texelFetch(auxiliary, ivec3(block, AUX_MOTION), 0).xyz : vec3(0.0);
            vec2 own = marched.z > 0.0
                           ? marched.xy - camera_motion(vec2(ray_pixel) + 0.5, distance_m)
                           : vec2(0.0);
            vec2 tent = max(1.0 - abs(vec2(ray_pixel - pixel)) / float(side), 0.03);
            sums += whole.opacity * tent.x * tent.y * vec4(own, 1.0 / distance_m, 1.0);
        }
    }
    if (!(sums.z > 0.0)) {
        return behind;
    }
    float distance_m = min(sums.w / sums.z, behind.distance_m);
    return surface(distance_m, camera_motion(vec2(pixel) + 0.5, distance_m) + sums.xy / sums.w);
}

float device_depth(ray view, float distance_m) {
    vec4 point = vec4(view.origin + view.direction * distance_m, 1.0);
    float w = dot(camera.w_row, point);
    if (depth_kind == DEPTH_LOGARITHMIC) {
        return saturate(log2(1.0 + max(w, 0.0)) / log2_far);
    }
    float nearness = saturate(dot(camera.nearness_row, point) / w);
    return depth_kind == DEPTH_REVERSED ? nearness : 1.0 - nearness;
}

// One vector cannot follow both thin cloud and what shows through it. None follows a flash, or a
// drop of rain.
float reactivity(ivec2 pixel, vec4 layer, vec2 slip) {
    float mixed = 2.0 * min(layer.a, 1.0 - layer.a) * saturate(length(slip));
    float flashed = has_ray_motion && reprojection.has_light_jumped != 0 ? 1.0 - layer.a : 0.0;
    vec4 change = has_overlay ? abs(texelFetch(overlaid, pixel, 0) - layer) : vec4(0.0);
    float added = max(8.0 * change.a, 2.0 * max_of(change.rgb) / (max_of(layer.rgb) + 0.01));
    return MOST_REACTIVE * saturate(max(max(mixed, flashed), added));
}

ivec2 texel_in(int image, ivec2 pixel) {
    return pixel + is_hosts[image] * camera.viewport.xy;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw))) {
        return;
    }
    ray view = ray_through(pixel);
    float depth = geometry_depth(pixel);
    // A float texture may hold anything. As in the march, what is not geometry is sky.
    depth = camera.depth_kind != DEPTH_ABSENT && is_geometry(depth)
                ? saturate(depth)
                : float(depth_kind != DEPTH_REVERSED);
    float geometry_m = min(geometry_distance(pixel, view), SKY_M);
    // Parallel rays see the same parallax at any distance, and a far one would only lose precision.
    float behind_m = camera.is_orthographic != 0 && geometry_m == SKY_M ? 0.0 : geometry_m;
    surface behind = surface(geometry_m, camera_motion(vec2(pixel) + 0.5, behind_m));
    vec4 layer = has_clouds ? texelFetch(clouds, pixel, 0) : NO_LAYER;
    surface cloud = layer.a < 1.0 ? cloud_at(pixel, behind) : behind;
    bool is_cloud = layer.a < 0.5;

    if (is_cloud || is_hosts[0] == 0) {
        vec2 motion = ((is_cloud ? cloud.motion : behind.motion) - jitter_change) * scale;
        imageStore(motion_image, texel_in(0, pixel),
                   any(isnan(motion)) ? vec4(0.0) : vec4(clamp(motion, -6e4, 6e4), 0.0, 0.0));
    }
    if (is_cloud || is_hosts[1] == 0) {
        imageStore(depth_image, texel_in(1, pixel),
                   vec4(is_cloud ? device_depth(view, cloud.distance_m) : depth));
    }
    float least = is_hosts[2] != 0 ? imageLoad(reactive_image, texel_in(2, pixel)).r : 0.0;
    imageStore(reactive_image, texel_in(2, pixel),
               vec4(max(least, reactivity(pixel, layer, cloud.motion - behind.motion))));
}
