// The shadows of the clouds in the air, and on the planet's ground. Each slice then adds up those
// before it.
#include "sky/sky_record.h"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = SHAFT_SLICES) in;

#include "sky/cloud_shadow.glsl"
#include "sky/shaft_slices.glsl"

const int STEPS_PER_SLICE = 4;
// From higher up, the slices are too long to find the air in.
const vec2 FADING_ALTITUDES_M = vec2(20000.0, 40000.0);

shared vec4 slices[SHAFT_SLICES][GROUP_HEIGHT][GROUP_WIDTH];

// Whether a placed volume's shadow crosses the rays: as the sun sees them, they pass over it.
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

// The beam that gets through the clouds less what the panorama reckons with: the mean over some
// points of a span, each weighted by how much of it the air before lets through.
float beam_difference(ray view, vec2 span, int steps, float air_per_m, float jitter) {
    int index = cascade_over(unbent(view.origin + view.direction * span.x),
                             unbent(view.origin + view.direction * span.y));
    volume_record cascade = volumes[max(index, 0)];
    vec2 heights = heights_of(max(index, 0));
    vec2 sum = vec2(0.0, 1e-30);
    for (int i = 0; i < steps; i++) {
        float into_m = (span.y - span.x) * (float(i) + jitter) / float(steps);
        vec3 seen = view.origin + view.direction * (span.x + into_m);
        vec3 world = unbent(seen);
        float depth = depth_under_volumes(seen) +
                      (index < 0 ? 0.0 : depth_under_weather(cascade, heights, world));
        float open = 1.0 - cover_over(planet.eye_altitude_m + world.y);
        sum +=
            exp(-min(air_per_m * into_m, 20.0)) * vec2(exp(-BEAM_DEPTH_SHARE * depth) - open, 1.0);
    }
    return sum.x / sum.y;
}

vec3 slice_difference(ray view, vec2 span, float jitter) {
    vec3 middle = middle_of(view, span);
    vec3 densities = densities_at(place_at(planet.eye_altitude_m, middle).altitude_m);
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

// Rays above the horizon answer as those just under it, so that filtering does not show it.
float ground_difference(ray view) {
    float drop_m = max(planet.eye_altitude_m + view.origin.y, 1.0);
    float sine = max(-view.direction.y, 1e-3);
    float distance_m = drop_m / sine;
    view.direction = vec3(view.direction.xz, -sine).xzy;
    // Shadows that are narrower than a ray would flicker.
    float width_m = pixels_per_ray().y * (camera.pixel_m + camera.pixel_angle * distance_m) / sine;
    vec2 span = distance_m + vec2(-0.5, 0.5) * min(width_m, distance_m);
    view.origin += view.direction * distance_m;
    view.origin.y -= unbent(view.origin).y + planet.eye_altitude_m;
    view.direction.y = 0.0;
    return beam_difference(view, span - distance_m, 3, 0.0, 0.5) *
           (1.0 - smoothstep(1000.0, 4000.0, width_m));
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
    whole *= 1.0 - smoothstep(FADING_ALTITUDES_M.x, FADING_ALTITUDES_M.y, planet.eye_altitude_m);
    whole *= vec4(vec3(lighting.shafts_gain), min(lighting.shafts_gain, 1.0));
    return any(isnan(whole)) ? vec4(0.0) : whole;
}

void main() {
    choose_volumes(GROUP_SIZE);
    // A sun on the horizon casts shadows beyond the cache.
    float strength = field.volume_count > 0 ? smoothstep(0.0, 0.03, lighting.to_sun.y) : 0.0;
    vec4 own = vec4(0.0);
    if (strength > 0.0) {
        ray view = own_ray();
        float jitter = 0.25 + 0.5 * float((gl_GlobalInvocationID.x + gl_GlobalInvocationID.y) & 1u);
        own.rgb = slice_difference(view, own_span(view), jitter);
        // Filtering reaches no further over the horizon.
        bool is_low = view.direction.y < 3.0 * pixels_per_ray().y * camera.pixel_angle;
        own.a = gl_GlobalInvocationID.z == 0u && display.draws_sky != 0 && is_low
                    ? ground_difference(view)
                    : 0.0;
    }
    vec4 beams =
        lighting.lamp_count > 0 ? imageLoad(shafts_image, ivec3(gl_GlobalInvocationID)) : vec4(0.0);
    store_slice(sum_of_slices(strength * own + beams));
}
