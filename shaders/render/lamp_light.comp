// Adds the lamps' light to the layers, at the points that the march has kept.
layout(local_size_x = 8, local_size_y = 4) in;

#include "render/lamp_points.glsl"
#include "render/lamp_shading.glsl"
#include "render/layers.glsl"
#include "sky/air.glsl"

vec4 with_radiance(vec4 layer, vec3 radiance) {
    return any(isnan(radiance))
               ? layer
               : rounded_to_half(
                     vec4(min(layer.rgb + radiance, MAX_RADIANCE * (1.0 - layer.a)), layer.a));
}

void main() {
    ivec2 block = ivec2(gl_GlobalInvocationID.xy);
    lamp_points points =
        lamp_points(imageLoad(point_distances, block), imageLoad(point_weights, block));
    choose_lamps(lighting.lamp_count, int(gl_WorkGroupSize.x * gl_WorkGroupSize.y));
    if (any(greaterThanEqual(block * ray_grid.block_side, camera.viewport.zw)) ||
        points.weight.x == 0.0) {
        return;
    }
    ivec2 pixel = block * ray_grid.block_side + ray_grid.ray_pixel;
    ray view = ray_through(pixel);
    float jitter = jitter_of(block);
    float near_stop = imageLoad(auxiliary, ivec3(block, AUX_SPANS)).y;
    vec3 far = vec3(0.0);
    vec3 near = vec3(0.0);
    float weighted_distance_m = 0.0;
    points = after_roulette(points, 11.0 * jitter);
    for (; points.weight.x > 0.0;
         points = lamp_points(points.distance_m.yzww, vec4(points.weight.yzw, 0.0))) {
        volume_record volume = volumes[volume_of(points.weight.x)];
        float distance_m = points.distance_m.x;
        vec3 world = view.origin + view.direction * distance_m;
        float level = noise_level(volume, camera.pixel_m + camera.pixel_angle * distance_m, jitter);
        vec3 radiance = points.weight.x * lamp_radiance(volume, volume_of(points.weight.x),
                                                        in_box(volume, seen_point(volume, world)),
                                                        view.direction, length(world),
                                                        points.weight.x, level, jitter);
        far += radiance;
        near += log_distance(distance_m) < near_stop ? radiance : vec3(0.0);
        weighted_distance_m += sum_of(radiance) * distance_m;
        jitter = fract(jitter + 0.618034);
    }
    if (far == vec3(0.0)) {
        return;
    }
    vec3 in_scattered;
    vec3 transmittance;
    haze_before(pixel, view.direction, weighted_distance_m / sum_of(far), in_scattered,
                transmittance);
    imageStore(far_layer, block, with_radiance(imageLoad(far_layer, block), far * transmittance));
    if (near != vec3(0.0)) {
        imageStore(auxiliary, ivec3(block, AUX_NEAR_LAYER),
                   with_radiance(imageLoad(auxiliary, ivec3(block, AUX_NEAR_LAYER)),
                                 near * transmittance));
    }
}
