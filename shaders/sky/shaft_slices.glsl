// What the kernels that integrate the shafts share. Each invocation takes one slice of one ray, and
// then adds up those before it.
#include "render/camera.glsl"
#include "sky/air.glsl"

#define GROUP_WIDTH 4
#define GROUP_HEIGHT 2
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = SHAFT_SLICES) in;
layout(binding = IMAGE_OUTPUT, rgba16f) uniform image3D shafts_image;

const int GROUP_SIZE = GROUP_WIDTH * GROUP_HEIGHT * SHAFT_SLICES;
// From higher up, the slices are too long to find the air in.
const vec2 FADING_ALTITUDES_M = vec2(20000.0, 40000.0);

shared vec4 slices[SHAFT_SLICES][GROUP_HEIGHT][GROUP_WIDTH];

vec2 pixels_per_ray() {
    return vec2(frame.viewport.zw) / vec2(frame.shafts_size);
}

ray middle_ray() {
    return ray_at((vec2(gl_WorkGroupID.xy) + 0.5) * vec2(GROUP_WIDTH, GROUP_HEIGHT) * pixels_per_ray());
}

float group_radius_at(float distance_m) {
    return length(vec2(GROUP_WIDTH, GROUP_HEIGHT) * pixels_per_ray()) * (frame.pixel_m + frame.pixel_angle * distance_m);
}

ray own_ray() {
    return ray_at((vec2(gl_GlobalInvocationID.xy) + 0.5) * pixels_per_ray());
}

vec2 own_span(ray view) {
    float slice = float(gl_GlobalInvocationID.z);
    return shafts_reach(view.direction) * vec2(slice_start(slice), slice_start(slice + 1.0));
}

vec3 middle_of(ray view, vec2 span) {
    return view.origin + view.direction * mix(span.x, span.y, 0.5);
}

// From the eye to the end of this slice. Every invocation calls this.
vec4 sum_of_slices(vec4 own) {
    ivec3 local = ivec3(gl_LocalInvocationID);
    slices[local.z][local.y][local.x] = own;
    memoryBarrierShared();
    barrier();
    vec4 whole = vec4(0.0);
    for (int i = 0; i <= local.z; i++) {
        whole += slices[i][local.y][local.x];
    }
    whole *= 1.0 - smoothstep(FADING_ALTITUDES_M.x, FADING_ALTITUDES_M.y, frame.eye_altitude_m);
    whole *= vec4(vec3(frame.shafts_gain), min(frame.shafts_gain, 1.0));
    return any(isnan(whole)) ? vec4(0.0) : whole;
}

void store_slice(vec4 whole) {
    imageStore(shafts_image, ivec3(gl_GlobalInvocationID), rounded_to_half(clamp(whole, -MAX_SKY_RADIANCE, MAX_SKY_RADIANCE)));
}
