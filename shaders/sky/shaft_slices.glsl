// The froxel geometry that the two kernels of the light shafts share. An invocation's x and y give
// its ray.
#include "render/camera.glsl"
#include "sky/air.glsl"

layout(rgba16f) uniform image3D shafts_image;

const int GROUP_SIZE = int(gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z);

vec2 pixels_per_ray() {
    return vec2(camera.viewport.zw) / vec2(shaft_grid.size);
}

// The ray through the middle of the work group's tile.
ray middle_ray() {
    return ray_at((vec2(gl_WorkGroupID.xy) + 0.5) * vec2(gl_WorkGroupSize.x, gl_WorkGroupSize.y) *
                  pixels_per_ray());
}

// A bound on how far the group's rays are from that one, at a distance along it.
float group_radius_at(float distance_m) {
    return length(vec2(gl_WorkGroupSize.x, gl_WorkGroupSize.y) * pixels_per_ray()) *
           (camera.pixel_m + camera.pixel_angle * distance_m);
}

ray own_ray() {
    return ray_at((vec2(gl_GlobalInvocationID.xy) + 0.5) * pixels_per_ray());
}

vec2 slice_span(ray view, int slice) {
    return shafts_reach(view.direction) *
           vec2(slice_start(float(slice)), slice_start(float(slice + 1)));
}

vec3 middle_of(ray view, vec2 span) {
    return view.origin + view.direction * mix(span.x, span.y, 0.5);
}

void store_froxel(ivec3 froxel, vec4 value) {
    value = any(isnan(value)) ? vec4(0.0) : clamp(value, -MAX_RADIANCE, MAX_RADIANCE);
    imageStore(shafts_image, froxel, rounded_to_half(value));
}
