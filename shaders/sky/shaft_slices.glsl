// Integrates the shafts. Each invocation takes one slice of one ray, and then adds up those before it.
#include "sky/air.glsl"
#include "sky/cloud_shadow.glsl"
#include "sky/lamp_beams.glsl"

#define GROUP_WIDTH 4
#define GROUP_HEIGHT 2
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = SHAFT_SLICES) in;
layout(binding = IMAGE_OUTPUT, rgba16f) writeonly uniform image3D shafts_image;

const int STEPS_PER_SLICE = 4;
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

// Whether a placed volume's shadow crosses the rays: as the sun sees them, they pass over it.
bool matters_to_group(int index) {
    ray middle = middle_ray();
    vec3 offset = volumes[index].centre - middle.origin;
    offset -= frame.to_sun * dot(offset, frame.to_sun);
    vec3 across = middle.direction - frame.to_sun * dot(middle.direction, frame.to_sun);
    float along = clamp(dot(offset, across) / max(dot(across, across), 1e-9), 0.0, shafts_reach(middle.direction));
    return index < frame.placed_count && distance(offset, across * along) < volumes[index].radius_m + group_radius_at(along);
}

bool lamp_matters_to_group(int index) {
    ray middle = middle_ray();
    vec3 offset = lamps[index].position - middle.origin;
    float along = max(dot(offset, middle.direction), 0.0);
    return distance(offset, middle.direction * along) < lamps[index].range_m + group_radius_at(along + lamps[index].range_m);
}

// The beam that gets through the clouds less what the panorama reckons with: the mean over some
// points of a span, each weighted by how much of it the air before lets through.
float beam_difference(ray view, vec2 span, int steps, float air_per_m, float jitter) {
    int index = cascade_over(unbent(view.origin + view.direction * span.x), unbent(view.origin + view.direction * span.y));
    volume_record cascade = volumes[max(index, 0)];
    vec2 heights = heights_of(max(index, 0));
    vec2 sum = vec2(0.0, 1e-30);
    for (int i = 0; i < steps; i++) {
        float into_m = (span.y - span.x) * (float(i) + jitter) / float(steps);
        vec3 seen = view.origin + view.direction * (span.x + into_m);
        vec3 world = unbent(seen);
        float depth = depth_under_volumes(seen) + (index < 0 ? 0.0 : depth_under_weather(cascade, heights, world));
        float open = 1.0 - cover_over(frame.eye_altitude_m + world.y);
        sum += exp(-min(air_per_m * into_m, 20.0)) * vec2(exp(-BEAM_DEPTH_SHARE * depth) - open, 1.0);
    }
    return sum.x / sum.y;
}

vec3 slice_difference(ray view, vec2 span, float strength, float jitter) {
    vec3 middle = view.origin + view.direction * mix(span.x, span.y, 0.5);
    vec3 densities = densities_at(place_at(frame.eye_altitude_m, middle).altitude_m);
    vec3 in_scattered;
    vec3 transmittance;
    haze_along(view.direction, span.x, in_scattered, transmittance);
    vec3 radiance = vec3(0.0);
#ifdef LAMPS
    radiance = lamps_glow(view, span, densities, 0.6 * pixels_per_ray().y, 0.01 * max_of(in_scattered));
#endif
    if (strength > 0.0) {
        vec3 extinction = extinction_with_haze(densities);
        float cosine = dot(view.direction, frame.to_sun);
        vec3 scattering = air.rayleigh_scattering * (densities.x * rayleigh_phase(cosine)) +
                          (air.mie_scattering + daylight.haze_per_m) * (densities.y * mie_phase(cosine));
        float length_m = span.y - span.x;
        radiance += key_light_at(middle) * scattering * mean_transmittance(extinction * length_m) *
                    (length_m * strength * beam_difference(view, span, STEPS_PER_SLICE, extinction.g, jitter));
    }
    return radiance * transmittance;
}

// Rays above the horizon answer as those just under it, so that filtering does not show it.
float ground_difference(ray view) {
    float drop_m = max(frame.eye_altitude_m + view.origin.y, 1.0);
    float sine = max(-view.direction.y, 1e-3);
    float distance_m = drop_m / sine;
    view.direction = vec3(view.direction.xz, -sine).xzy;
    // Shadows that are narrower than a ray would flicker.
    float width_m = pixels_per_ray().y * (frame.pixel_m + frame.pixel_angle * distance_m) / sine;
    vec2 span = distance_m + vec2(-0.5, 0.5) * min(width_m, distance_m);
    view.origin += view.direction * distance_m;
    view.origin.y -= unbent(view.origin).y + frame.eye_altitude_m;
    view.direction.y = 0.0;
    return beam_difference(view, span - distance_m, 3, 0.0, 0.5) * (1.0 - smoothstep(1000.0, 4000.0, width_m));
}

void main() {
    choose_volumes(GROUP_WIDTH * GROUP_HEIGHT * SHAFT_SLICES);
#ifdef LAMPS
    choose_lamps(frame.lamp_count, GROUP_WIDTH * GROUP_HEIGHT * SHAFT_SLICES);
#endif
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    ivec2 local = ivec2(gl_LocalInvocationID.xy);
    ray view = ray_at((vec2(texel.xy) + 0.5) * pixels_per_ray());
    float slice = float(texel.z);
    vec2 span = shafts_reach(view.direction) * vec2(slice_start(slice), slice_start(slice + 1.0));
    // A sun on the horizon casts shadows beyond the cache.
    float strength = frame.volume_count > 0 ? smoothstep(0.0, 0.03, frame.to_sun.y) : 0.0;
    float jitter = 0.25 + 0.5 * float((texel.x + texel.y) & 1);

    vec4 own = vec4(slice_difference(view, span, strength, jitter), 0.0);
    if (texel.z == 0 && strength > 0.0 && display.draws_sky != 0) {
        own.a = strength * ground_difference(view);
    }
    slices[texel.z][local.y][local.x] = own;
    memoryBarrierShared();
    barrier();
    vec4 whole = vec4(0.0);
    for (int i = 0; i <= texel.z; i++) {
        whole += slices[i][local.y][local.x];
    }
    whole *= 1.0 - smoothstep(FADING_ALTITUDES_M.x, FADING_ALTITUDES_M.y, frame.eye_altitude_m);
    whole *= vec4(vec3(frame.shafts_gain), min(frame.shafts_gain, 1.0));
    whole = any(isnan(whole)) ? vec4(0.0) : clamp(whole, -MAX_SKY_RADIANCE, MAX_SKY_RADIANCE);
    imageStore(shafts_image, texel, rounded_to_half(whole));
}
