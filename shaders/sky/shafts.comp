// Computes the clouds' shadows in each froxel of air and on the planet's ground, adds the lamps'
// beams, and takes the prefix sum along each ray.
#include "sky/sky_record.h"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = SHAFT_SLICES) in;

#include "sky/cloud_shadow.glsl"
#include "sky/shaft_slices.glsl"

const int STEPS_PER_SLICE = 4;
// Shafts fade out as the eye climbs through these altitudes, above which a slice is too long to
// resolve the air.
const vec2 FADING_ALTITUDES_M = vec2(20000.0, 40000.0);

// Shafts fade out below this sine of the sun's elevation, as shadows then reach beyond the cache.
const float LOW_SUN_SINE = 0.03;
// Shadows on the ground fade out as a ray's footprint there grows through these lengths. Empirical.
const vec2 FADING_FOOTPRINTS_M = vec2(1000.0, 4000.0);

shared vec4 slices[SHAFT_SLICES][GROUP_HEIGHT][GROUP_WIDTH];

// Whether a placed volume's shadow can cross the group's rays, tested in the plane that faces the
// sun.
bool matters_to_group(int index) {
    ray middle = middle_ray();
    vec3 offset = volumes[index].centre - middle.origin;
    offset -= lighting.to_sun * dot(offset, lighting.to_sun);
    vec3 across = middle.direction - lighting.to_sun * dot(middle.direction, lighting.to_sun);
    float along = clamp(dot(offset, across) / max(dot(across, across), 1e-9), 0.0,
                        shafts_reach(middle.direction));
    return index < field.placed_count &&
           distance(offset, across * along) < volumes[index].radius_m + group_radius_at(along);
}

// The clouds' transmittance to the sun, minus the mean transmittance that the view tables assume.
// It is averaged over `steps` points of a span, each weighted by the air's transmittance up to it.
float beam_difference(ray view, vec2 span, int steps, float air_per_m, float jitter) {
    int index = cascade_over(flattened(view.origin + view.direction * span.x),
                             flattened(view.origin + view.direction * span.y));
    volume_record cascade = volumes[max(index, 0)];
    vec2 heights = heights_of(max(index, 0));
    vec2 sum = vec2(0.0, 1e-30);
    for (int i = 0; i < steps; i++) {
        float into_m = (span.y - span.x) * (float(i) + jitter) / float(steps);
        vec3 seen = view.origin + view.direction * (span.x + into_m);
        vec3 world = flattened(seen);
        float depth = depth_under_volumes(seen) +
                      (index < 0 ? 0.0 : depth_under_weather(cascade, heights, world));
        float open = 1.0 - cover_over(planet.eye_altitude_m + world.y);
        sum +=
            exp(-min(air_per_m * into_m, 20.0)) * vec2(exp(-BEAM_DEPTH_SHARE * depth) - open, 1.0);
    }
    return sum.x / sum.y;
}

// The change that those shadows make to one froxel's in-scattering, as it reaches the eye.
vec3 slice_difference(ray view, vec2 span, float jitter) {
    vec3 middle = middle_of(view, span);
    vec3 densities = densities_at(air_point_at(planet.eye_altitude_m, middle).altitude_m);
    vec3 extinction = extinction_with_haze(densities);
    float cosine = dot(view.direction, lighting.to_sun);
    vec3 scattering =
        air.rayleigh_scattering * (densities.x * rayleigh_phase(cosine)) +
        (air.mie_scattering + daylight.haze_per_m) * (densities.y * mie_phase(cosine));
    float length_m = span.y - span.x;
    vec3 in_scattered;
    vec3 transmittance;
    haze_along(view.direction, span.x, in_scattered, transmittance);
    return key_light_at(middle) * scattering * mean_transmittance(extinction * length_m) *
           transmittance *
           (length_m * beam_difference(view, span, STEPS_PER_SLICE, extinction.g, jitter));
}

// beam_difference where the ray meets the ground. A ray above the horizon takes the value just
// below it, so that filtering across the horizon leaves no seam.
float ground_difference(ray view) {
    float drop_m = max(planet.eye_altitude_m + view.origin.y, 1.0);
    float sine = max(-view.direction.y, 1e-3);
    float distance_m = drop_m / sine;
    view.direction = vec3(view.direction.xz, -sine).xzy;
    // Average over the ray's footprint, or shadows narrower than that would flicker.
    float width_m = pixels_per_ray().y * (camera.pixel_m + camera.pixel_angle * distance_m) / sine;
    vec2 span = distance_m + vec2(-0.5, 0.5) * min(width_m, distance_m);
    view.origin += view.direction * distance_m;
    view.origin.y -= flattened(view.origin).y + planet.eye_altitude_m;
    view.direction.y = 0.0;
    return beam_difference(view, span - distance_m, 3, 0.0, 0.5) *
           (1.0 - smoothstep(FADING_FOOTPRINTS_M.x, FADING_FOOTPRINTS_M.y, width_m));
}

// The sum from the eye to the end of this slice. It has a barrier, so every invocation must call
// it.
vec4 sum_of_slices(vec4 own) {
    ivec3 local = ivec3(gl_LocalInvocationID);
    slices[local.z][local.y][local.x] = own;
    memoryBarrierShared();
    barrier();
    vec4 whole = vec4(0.0);
    for (int i = 0; i <= local.z; i++) {
        whole += slices[i][local.y][local.x];
    }
    whole *= 1.0 - smoothstep(FADING_ALTITUDES_M.x, FADING_ALTITUDES_M.y, planet.eye_altitude_m);
    whole *= vec4(vec3(lighting.shafts_gain), min(lighting.shafts_gain, 1.0));
    return any(isnan(whole)) ? vec4(0.0) : whole;
}

void main() {
    choose_volumes(GROUP_SIZE);
    float strength =
        field.volume_count > 0 ? smoothstep(0.0, LOW_SUN_SINE, lighting.to_sun.y) : 0.0;
    vec4 own = vec4(0.0);
    if (strength > 0.0) {
        ray view = own_ray();
        float jitter = 0.25 + 0.5 * float((gl_GlobalInvocationID.x + gl_GlobalInvocationID.y) & 1u);
        own.rgb = slice_difference(view, own_span(view), jitter);
        // Rays further above the horizon than this are never filtered into a pixel of ground.
        bool is_low = view.direction.y < 3.0 * pixels_per_ray().y * camera.pixel_angle;
        own.a = gl_GlobalInvocationID.z == 0u && display.draws_sky != 0 && is_low
                    ? ground_difference(view)
                    : 0.0;
    }
    vec4 beams =
        lighting.lamp_count > 0 ? imageLoad(shafts_image, ivec3(gl_GlobalInvocationID)) : vec4(0.0);
    store_slice(sum_of_slices(strength * own + beams));
}
