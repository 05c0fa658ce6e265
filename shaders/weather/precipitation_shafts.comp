// Fills the froxels of sky/precipitation.glsl. An invocation integrates a run of consecutive slices
// of one ray, and the runs are then joined.
#include "sky/sky_record.h"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 2
#define RUNS 8
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = RUNS) in;

#include "sky/cloud_shadow.glsl"
#include "sky/shaft_slices.glsl"
#include "weather/precipitation.glsl"
#include "weather/precipitation_light.glsl"
#include "weather/precipitation_phase.glsl"

const int RUN_SLICES = PRECIPITATION_SLICES / RUNS;
// A slice with less optical depth is left out.
const float UNSEEN_DEPTH = 1e-5;
// So is sunlight that cloud has dimmed by more.
const float UNSEEN_SUNLIGHT = 1e-4;
// More hides even the sun, and would not fit a 16-bit float with its colour.
const float MOST_DEPTH = 40.0;
// The precipitation's shadow on itself is sampled this far toward the sun, for these lengths of it.
const vec2 SHADOW_SAMPLES_M = vec2(500.0, 2500.0);
const vec2 SHADOW_LENGTHS_M = vec2(1200.0, 3000.0);
// Half of the light that it scatters goes on almost straight.
const float SHADOWING_SHARE = 0.5;
// Showers fall under the darkest cloud, and shade themselves. The sky's light falls to this share
// in one that has an optical depth of 1 over that length. Set by eye, against photographs.
const float CORE_LIGHT_SHARE = 0.45;
const float CORE_LENGTH_M = 2500.0;

// The radiance and the optical depth, from the start of a slice's run to the end of that slice.
shared vec4 run_sums[PRECIPITATION_SLICES][GROUP_HEIGHT][GROUP_WIDTH];

// No placed volume shades the precipitation.
bool matters_to_group(int index) {
    return false;
}

vec4 joined(vec4 near, vec4 far) {
    return vec4(near.rgb + exp(-near.a) * far.rgb, near.a + far.a);
}

// The light shafts' correction, from the slices that the same texture has for this ray.
vec3 own_shafts_before(vec3 direction, float distance_m) {
    float slices = sqrt(min(distance_m / shafts_reach(direction), 1.0)) * float(SHAFT_SLICES);
    int slice = min(int(slices), SHAFT_SLICES - 1);
    ivec2 column = min(ivec2(gl_GlobalInvocationID.xy), shaft_grid.size - 1);
    vec3 before = imageLoad(shafts_image, ivec3(column, max(slice - 1, 0))).rgb;
    return mix(slice > 0 ? before : vec3(0.0), imageLoad(shafts_image, ivec3(column, slice)).rgb,
               slices - float(slice));
}

vec2 extinctions_at(vec3 world) {
    return precipitation_extinctions(rates_at(world));
}

float own_shadow_depth(vec3 world) {
    float depth = 0.0;
    for (int i = 0; i < 2; i++) {
        vec2 extinctions = extinctions_at(world + lighting.to_sun * SHADOW_SAMPLES_M[i]);
        depth += SHADOW_LENGTHS_M[i] * (extinctions.x + extinctions.y);
    }
    return SHADOWING_SHARE * depth;
}

// What the slices of a run share.
struct run_setting {
    ray view;
    haze_ray haze;
    mat2x3 phases; // of rain and of snow
    // The diffuse light varies slowly, and is found at the first slice that needs it. The fourth is
    // 0 under a closed deck, where all the sky is as dark as a shower's core, and -1 until then.
    vec4 diffuse;
};

vec4 integrate_slice(inout run_setting run, vec2 span) {
    // Fewer samples show as bands, or as a checkerboard if they are jittered between rays.
    const vec4 shares = vec4(0.125, 0.625, 0.375, 0.875);
    ray view = run.view;
    vec3 from = view.origin + view.direction * span.x;
    vec3 to = view.origin + view.direction * span.y;
    // A column for each sample, and rows for rain and snow. Two suffice to skip a dry slice.
    mat4x2 extinctions;
    extinctions[0] = extinctions_at(mix(from, to, shares.x));
    extinctions[1] = extinctions_at(mix(from, to, shares.y));
    float spacing_m = 0.25 * (span.y - span.x);
    if (!(dot(extinctions[0] + extinctions[1], vec2(spacing_m)) > UNSEEN_DEPTH)) {
        return vec4(0.0);
    }
    extinctions[2] = extinctions_at(mix(from, to, shares.z));
    extinctions[3] = extinctions_at(mix(from, to, shares.w));
    vec4 both = vec2(1.0) * extinctions;
    float total = dot(both, vec4(1.0));
    float depth = total * spacing_m;
    float distance_m = mix(span.x, span.y, dot(both, shares) / total);
    vec3 middle = view.origin + view.direction * distance_m;
    if (run.diffuse.a < 0.0) {
        run.diffuse = vec4(diffuse_radiance_at(middle, view.direction),
                           1.0 - smoothstep(0.9, 1.0, overcast_at(middle.xz).cover));
    }
    float core = run.diffuse.a * (1.0 - exp(-CORE_LENGTH_M * dot(both, both) / total));
    vec3 colour = run.diffuse.rgb * mix(1.0, CORE_LIGHT_SHARE, core);
    vec4 sunlit = exp(-depths_under_weather(flattened(from), flattened(to), shares));
    if (dot(sunlit, vec4(0.5)) > UNSEEN_SUNLIGHT) {
        colour += key_light_at(middle) * (run.phases * (extinctions * sunlit)) *
                  (exp(-own_shadow_depth(middle)) / total);
    }

    vec3 in_scattered;
    vec3 transmittance = exp(-haze_depth_on(run.haze, distance_m, in_scattered));
    in_scattered = with_shafts(in_scattered, own_shafts_before(view.direction, distance_m));
    return vec4((colour * transmittance + in_scattered) * opacity_of_depth(vec3(depth)), depth);
}

void main() {
    ivec3 local = ivec3(gl_LocalInvocationID);
    int first_slice = local.z * RUN_SLICES;
    ray view = own_ray();
    float cosine = min(dot(view.direction, lighting.to_sun), 1.0);
    run_setting run = run_setting(view, haze_ray_along(view.direction),
                                  mat2x3(rain_phase(cosine), vec3(snow_phase(cosine))), vec4(-1.0));
    float reach_m = precipitation_reach(view.direction);
    vec4 sum = vec4(0.0);
    for (int slice = first_slice; slice < first_slice + RUN_SLICES; slice++) {
        vec2 span = reach_m * vec2(precipitation_slice_start(float(slice)),
                                   precipitation_slice_start(float(slice + 1)));
        sum = joined(sum, integrate_slice(run, span));
        run_sums[slice][local.y][local.x] = sum;
    }
    memoryBarrierShared();
    barrier();

    vec4 before = vec4(0.0);
    for (int last = RUN_SLICES - 1; last < first_slice; last += RUN_SLICES) {
        before = joined(before, run_sums[last][local.y][local.x]);
    }
    for (int slice = first_slice; slice < first_slice + RUN_SLICES; slice++) {
        vec4 whole = joined(before, run_sums[slice][local.y][local.x]);
        vec3 colour = whole.rgb / max(opacity_of_depth(whole.aaa), 1e-20);
        float depth = min(whole.a, MOST_DEPTH) * (STORED_REACH_M / reach_m);
        store_froxel(ivec3(gl_GlobalInvocationID.xy, SHAFT_SLICES + slice),
                     vec4(colour * depth, depth));
    }
}
