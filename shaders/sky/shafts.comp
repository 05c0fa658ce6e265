// Computes the clouds' and the terrain's shadows in each froxel of air and on the planet's ground,
// adds the lamps' beams, and takes the prefix sum along each ray. An invocation has a run of
// consecutive slices, which share the ray's phase functions and one read of the aerial-perspective
// table.
#include "sky/sky_record.h"

#define GROUP_WIDTH 8
#define GROUP_HEIGHT 4
#define RUNS 4
layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT, local_size_z = RUNS) in;

#include "sky/cloud_shadow.glsl"
#include "sky/deck_map.glsl"
#include "sky/shaft_slices.glsl"

const int RUN_SLICES = SHAFT_SLICES / RUNS;
// Shafts fade out as the eye climbs through these altitudes, above which a slice is too long to
// resolve the air.
const vec2 FADING_ALTITUDES_M = vec2(20000.0, 40000.0);

// Shafts fade out below this sine of the sun's elevation, as shadows then reach beyond the cache.
const float LOW_SUN_SINE = 0.03;
// Shadows on the ground fade out as a ray's footprint there grows through these lengths. Empirical.
const vec2 FADING_FOOTPRINTS_M = vec2(1000.0, 4000.0);

// For each ray: the sum from the start of a slice's run to the end of that slice, and the
// ground_difference.
shared vec3 run_sums[SHAFT_SLICES][GROUP_HEIGHT][GROUP_WIDTH];
shared float ground_differences[GROUP_HEIGHT][GROUP_WIDTH];

// Whether a placed volume's shadow can cross the group's rays.
bool matters_to_group(int index) {
    if (index >= field.placed_count) {
        return false;
    }
    ray middle = middle_ray();
    float reach_m = shafts_reach(middle.direction);
    float along;
    float gap_m = gap_to_shadow(index, middle.origin, middle.direction * reach_m, along);
    return gap_m < group_radius_at(along * reach_m);
}

// Four points of a segment: the optical depth of cloud toward the sun, the share of it that the
// terrain leaves, their altitudes, and the deck that the view tables have there.
struct shadow_points {
    vec4 depths;
    vec4 visibilities;
    vec4 altitudes_m;
    overcast deck;
};

shadow_points shadows_along(vec3 from, vec3 to, float jitter) {
    vec4 shares = (vec4(0.0, 1.0, 2.0, 3.0) + jitter) / 4.0;
    vec4 depths = field.placed_count > 0 ? depths_under_volumes(from, to, shares) : vec4(0.0);
    vec4 visibilities;
    for (int i = 0; i < 4; i++) {
        visibilities[i] = terrain_visibility(mix(from, to, shares[i]));
    }
    from = flattened(from);
    to = flattened(to);
    return shadow_points(depths + depths_under_weather(from, to, shares), visibilities,
                         planet.eye_altitude_m + from.y + (to.y - from.y) * shares,
                         overcast_at(0.5 * (from.xz + to.xz)));
}

// The transmittance to the sun, minus the mean transmittance that the view tables assume. Each
// point is weighted by the air's transmittance up to it. `air_depth` is the optical depth of the
// whole segment, and `strength` that of the clouds' shadows.
float beam_difference(shadow_points points, float air_depth, float strength) {
    vec4 assumed;
    for (int i = 0; i < 4; i++) {
        assumed[i] = 1.0 - cover_over(points.deck, points.altitudes_m[i]);
    }
    vec4 differences =
        points.visibilities * mix(assumed, exp(-BEAM_DEPTH_SHARE * points.depths), strength) -
        assumed;
    float passed = exp(-0.25 * air_depth);
    vec4 weights = vec4(1.0, passed, passed * passed * vec2(1.0, passed));
    return dot(differences, weights) / dot(vec4(1.0), weights);
}

// beam_difference where the ray meets the ground. A ray above the horizon takes the value just
// below it, so that filtering across the horizon leaves no seam.
float ground_difference(ray view, float strength) {
    float drop_m = max(planet.eye_altitude_m + view.origin.y, 1.0);
    float sine = max(-view.direction.y, 1e-3);
    float distance_m = drop_m / sine;
    vec3 level = vec3(view.direction.x, 0.0, view.direction.z);
    vec3 hit = view.origin + level * distance_m;
    hit.y -= flattened(hit).y + planet.eye_altitude_m;
    // Average over the ray's footprint, or shadows narrower than that would flicker.
    float width_m = pixels_per_ray().y * (camera.pixel_m + camera.pixel_angle * distance_m) / sine;
    vec3 half_footprint = level * (0.5 * min(width_m, distance_m));
    return beam_difference(shadows_along(hit - half_footprint, hit + half_footprint, 0.5), 0.0,
                           strength) *
           (1.0 - smoothstep(FADING_FOOTPRINTS_M.x, FADING_FOOTPRINTS_M.y, width_m));
}

// Fills the run's sums with the change that the shadows make to the in-scattering, as it reaches
// the eye.
void sum_run(ray view, int first_slice, float strength) {
    float jitter = 0.25 + 0.5 * float((gl_GlobalInvocationID.x + gl_GlobalInvocationID.y) & 1u);
    float cosine = dot(view.direction, lighting.to_sun);
    vec2 phases = vec2(rayleigh_phase(cosine), mie_phase(cosine));
    vec3 in_scattered;
    vec3 transmittance;
    haze_along(view.direction, slice_span(view, first_slice).x, in_scattered, transmittance);
    vec3 sum = vec3(0.0);
    for (int slice = first_slice; slice < first_slice + RUN_SLICES; slice++) {
        vec2 span = slice_span(view, slice);
        // These fetches are issued first, so that the air's terms hide their latency.
        shadow_points points = shadows_along(view.origin + view.direction * span.x,
                                             view.origin + view.direction * span.y, jitter);
        vec3 middle = middle_of(view, span);
        vec3 columns_m = densities_at(air_point_at(planet.eye_altitude_m, middle).altitude_m) *
                         (span.y - span.x);
        vec3 depth = extinction_with_haze(columns_m);
        vec3 scattered =
            air.rayleigh_scattering * (columns_m.x * phases.x) +
            (air.mie_scattering + daylight.haze_per_m) * (columns_m.y * phases.y) +
            (daylight.fine_haze_per_m * phases.x - daylight.fine_haze_per_m.g * phases.y) *
                columns_m.y;
        vec3 unshadowed =
            open_light_at(middle) * scattered * mean_transmittance(depth) * transmittance;
        transmittance *= exp(-depth);
        sum += unshadowed * beam_difference(points, depth.g, strength);
        run_sums[slice][gl_LocalInvocationID.y][gl_LocalInvocationID.x] = sum;
    }
}

// 0 if no cloud can shadow the group's rays.
float shadow_strength() {
    bool has_weather = field.volume_count > field.placed_count;
    return has_weather || (field.placed_count > 0 && next_volume(0) < MAX_VOLUMES)
               ? smoothstep(0.0, LOW_SUN_SINE, lighting.to_sun.y)
               : 0.0;
}

void main() {
    if (field.placed_count > 0) {
        choose_volumes(GROUP_SIZE);
    }
    ivec3 local = ivec3(gl_LocalInvocationID);
    int first_slice = local.z * RUN_SLICES;
    ivec2 column = ivec2(gl_GlobalInvocationID.xy);
    ray view = own_ray();
    float strength = shadow_strength();
    bool has_shadows = strength > 0.0 || planet.has_terrain != 0;
    if (local.z == 0) {
        // Rays further above the horizon than this are never filtered into a pixel of ground.
        bool is_low = view.direction.y < 3.0 * pixels_per_ray().y * camera.pixel_angle;
        ground_differences[local.y][local.x] = has_shadows && display.draws_sky != 0 && is_low
                                                   ? ground_difference(view, strength)
                                                   : 0.0;
    }
    if (has_shadows) {
        sum_run(view, first_slice, strength);
    } else {
        for (int i = 0; i < RUN_SLICES; i++) {
            run_sums[first_slice + i][local.y][local.x] = vec3(0.0);
        }
    }
    vec3 beams = vec3(0.0);
    for (int i = 0; i < RUN_SLICES && lighting.lamp_count > 0; i++) {
        beams += imageLoad(shafts_image, ivec3(column, first_slice + i)).rgb;
        run_sums[first_slice + i][local.y][local.x] += beams;
    }
    memoryBarrierShared();
    barrier();

    vec4 before = vec4(vec3(0.0), ground_differences[local.y][local.x]);
    for (int last = RUN_SLICES - 1; last < first_slice; last += RUN_SLICES) {
        before.rgb += run_sums[last][local.y][local.x];
    }
    vec4 gains =
        vec4(vec3(lighting.shafts_gain), min(lighting.shafts_gain, 1.0)) *
        (1.0 - smoothstep(FADING_ALTITUDES_M.x, FADING_ALTITUDES_M.y, planet.eye_altitude_m));
    for (int i = 0; i < RUN_SLICES; i++) {
        vec4 whole = gains * (before + vec4(run_sums[first_slice + i][local.y][local.x], 0.0));
        store_froxel(ivec3(column, first_slice + i), whole);
    }
}
