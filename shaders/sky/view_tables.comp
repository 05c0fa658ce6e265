// Fills the sky-view and aerial-perspective tables. Each invocation integrates one slice of one
// ray, and a prefix sum then joins the slices. One invocation for each ray would leave most of a
// GPU idle.
#include "sky/air_source.glsl"

#define RAYS_PER_GROUP 4
layout(local_size_x = AERIAL_SLICES, local_size_y = RAYS_PER_GROUP) in;
layout(rgba16f) writeonly uniform image3D aerial_image;
layout(rgba32f) writeonly uniform image2D sky_view_image;

const int STEPS_PER_SLICE = 2;

const air_segment NO_SEGMENT = air_segment(vec3(0.0), vec3(0.0));
// The prefix sum has two levels: within runs of this many slices, and then across the runs.
const int RUN_SLICES = 4;

shared air_segment slices[RAYS_PER_GROUP][AERIAL_SLICES];
shared air_segment runs[RAYS_PER_GROUP][AERIAL_SLICES / RUN_SLICES];

air_segment joined(air_segment near, air_segment far) {
    return air_segment(near.radiance + exp(-near.depth) * far.radiance, near.depth + far.depth);
}

// The sum from the eye to the end of this slice. It has barriers, so every invocation must call it.
air_segment sum_of_slices(air_segment own) {
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    int run = local.x / RUN_SLICES;
    slices[local.y][local.x] = own;
    barrier();
    for (int i = local.x - 1; i >= run * RUN_SLICES; i--) {
        own = joined(slices[local.y][i], own);
    }
    if (local.x % RUN_SLICES == RUN_SLICES - 1) {
        runs[local.y][run] = own;
    }
    barrier();
    for (int i = run - 1; i >= 0; i--) {
        own = joined(runs[local.y][i], own);
    }
    return own;
}

vec3 ground_radiance(vec3 up) {
    air_point here = air_point(0.0, 0.0, up);
    vec3 radiance = daylight.night_glow;
    for (int body = shining_bodies().x; body < shining_bodies().y; body++) {
        float sine = dot(up, daylight.to_body[body].xyz);
        local_light light = light_at(here, overcast_over(here), daylight.to_body[body]);
        vec3 clear = light.beam * max(sine, 0.0) +
                     light.clear_share * skylight(0.0, sine, SKYLIGHT_ON_LEVEL);
        radiance += daylight.irradiance[body].rgb * (clear / PI + light.downward);
    }
    return air.ground_albedo * radiance;
}

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    vec3 direction = sky_view_direction(texel.yz);
    bool meets_ground = texel.z < SKY_VIEW_GROUND_ROWS;
    air_path path = path_from_eye(direction, meets_ground);
    // A ray that misses the air still needs a colour to be interpolated with.
    path.length_m = max(path.length_m, 1.0);

    const float steps = float(AERIAL_SLICES * STEPS_PER_SLICE);
    air_segment own = NO_SEGMENT;
    float to_m = 0.0;
    for (int i = 0; i < STEPS_PER_SLICE; i++) {
        float before = float(texel.x * STEPS_PER_SLICE + i);
        float from_m = path.length_m * path_share(before / steps, meets_ground);
        to_m = path.length_m * path_share((before + 1.0) / steps, meets_ground);
        air_point here = air_point_on(path, direction, 0.5 * (from_m + to_m));
        own = joined(own, step_through(here, direction, to_m - from_m));
    }
    air_segment whole = sum_of_slices(own);

    vec3 opacity = whole.depth * mean_transmittance(whole.depth);
    vec3 colour = whole.radiance / max(opacity, 1e-30);
    vec3 extinction = whole.depth * (EXTINCTION_UNIT_M / to_m);
    imageStore(aerial_image, texel, rounded_to_half(vec4(min(colour, MAX_RADIANCE), 0.0)));
    imageStore(aerial_image, texel + ivec3(0, 0, SKY_VIEW_ROWS),
               rounded_to_half(vec4(min(extinction, MAX_RADIANCE), 0.0)));
    if (texel.x == AERIAL_SLICES - 1) {
        float glow_overhead = GLOW_OVERHEAD * (1.0 - smoothstep(0.5 * air.height_m, air.height_m,
                                                                daylight.altitude_m));
        vec3 beyond = meets_ground
                          ? ground_radiance(air_point_on(path, direction, path.length_m).up)
                          : glow_overhead * daylight.night_glow;
        // From space the last row grazes the top of the air, and stands for every ray that misses
        // it.
        bool is_space = daylight.altitude_m >= air.height_m && texel.z == SKY_VIEW_ROWS - 1;
        imageStore(sky_view_image, texel.yz,
                   is_space ? vec4(0.0) : vec4(whole.radiance + exp(-whole.depth) * beyond, 0.0));
    }
}
