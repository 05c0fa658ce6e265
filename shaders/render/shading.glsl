// The light that a point of cloud sends to the eye.
#include "field/pixel_filter.glsl"
#include "field/volume_table.glsl"
#include "light/cache.glsl"
#include "light/diffuse.glsl"
#include "light/shadow_ray.glsl"

// The cache is too coarse for the shadows that billows cast on each other, so the first stretch
// toward a light is sampled live, in two steps that end these many cells away.
const vec2 LIVE_SHADOW_CELLS = vec2(0.9, 3.2);

// `to_light` is one cell's length toward the light, in the atlas.
float live_depth(volume_record volume, vec3 p, vec3 to_light, float cell_m, traits here,
                 float footprint_m, float jitter) {
    const vec2 lengths = vec2(LIVE_SHADOW_CELLS.x, LIVE_SHADOW_CELLS.y - LIVE_SHADOW_CELLS.x);
    const vec2 middles = LIVE_SHADOW_CELLS - 0.5 * lengths;
    float level = noise_level(volume, footprint_m, jitter);
    // With no branch, so that all four fetches are under way at once.
    vec3 near = p + to_light * middles.x;
    vec3 far = in_box(volume, p + to_light * middles.y);
    vec4 near_noise = textureLod(detail_noise, noise_point(volume, near, here), level);
    vec4 far_noise = textureLod(detail_noise, noise_point(volume, far, here), max(level, 1.0));
    vec2 profiles = vec2(profile_at(volume, near), profile_at(volume, far));
    float width_m = filter_width(footprint_m, volume.cell_m);
    vec2 extinction = vec2(filtered_cloud(volume, profiles.x, here, near_noise, width_m).x,
                           filtered_cloud(volume, profiles.y, here, far_noise, width_m).x);
    return dot(extinction, lengths) * cell_m;
}

// A shadow is sampled no more finely than the cells, so part of its optical depth is the point's
// own surface, smeared out toward the light. Where a cell is more than this deep, that would
// blacken lit faces, and the excess is taken off as a shadow bias.
const float RESOLVED_CELL_DEPTH = 2.6;
const float SHADOW_BIAS_CELLS = 3.0;

float unresolved_depth(volume_record volume) {
    return volume.edge_sharpening *
           max(volume.extinction_per_m * volume.cell_m - RESOLVED_CELL_DEPTH, 0.0);
}

float biased_depth(volume_record volume, float depth) {
    float excess = unresolved_depth(volume);
    return max(depth * RESOLVED_CELL_DEPTH / (RESOLVED_CELL_DEPTH + excess),
               depth - SHADOW_BIAS_CELLS * excess);
}

// Such cloud is seen only to a fraction of a cell, where the cache is still mostly that of the air
// outside. So its light is read up to this many cells further along the ray.
const float READING_CELLS = 0.45;

float reading_offset_m(volume_record volume) {
    float excess = unresolved_depth(volume);
    return READING_CELLS * volume.cell_m * excess / (RESOLVED_CELL_DEPTH + excess);
}

// Of the direct and the forward-scattered light, times the albedo and their gains.
vec2 gained_lobes(volume_record volume, float cosine) {
    return volume.albedo * vec2(lighting.direct_gain, lighting.in_scattering_gain) *
           phase_lobes(volume, medium_of(volume), cosine);
}

// The light that changes within a cell.
struct fine_light {
    float beam;
    float depth_cue;
    float crease; // positive where the detail has cut deep into the profile, negative on a summit
};

#ifdef GENERAL_MARCH
#include "render/general_shading.glsl"
#else
float depth_beyond(volume_record volume, vec3 p) {
    return sun_depth_at(volume, p);
}
#endif

fine_light fine_light_at(volume_record volume, vec3 p, vec3 direction, float footprint_m,
                         float jitter) {
    vec3 to_sun = atlas_direction(volume, lighting.to_sun);
    float cell_m = min(cell_length_along(to_sun), volume.cell_m);
    to_sun *= cell_m;
    float beyond = depth_beyond(volume, p + to_sun * LIVE_SHADOW_CELLS.y);
    float crease = volume.edge_sharpening * clamp(profile_at(volume, p) - 0.42, -0.3, 0.25);
    float local_depth =
        live_depth(volume, p, to_sun, cell_m, traits_at(volume, p), footprint_m, jitter);
    beam_light beam =
        beam_through(volume, medium_of(volume), biased_depth(volume, local_depth + beyond),
                     biased_depth(volume, local_depth));
    vec2 lobes = gained_lobes(volume, dot(direction, lighting.to_sun));
    return fine_light(dot(lobes, vec2(beam.direct, beam.forward_scattered)), beam.depth_cue,
                      crease);
}

// The solved light that a point scatters to the eye, in the channels of its solve.
struct scattered_light {
    float diffuse; // of the first channel
    float beam;    // likewise
    vec3 even;     // for a source all round, which needs no weights
    float open;    // the share of such a source that comes from behind the point, unscattered
};

// Behind this opacity, cloud adds no more to the light of a point.
const float HIDING_OPACITY = 0.98;

// Most scattering barely turns light, so most of what a point sends to the eye is the light of the
// cloud behind it, which three steps find.
scattered_light scattered_toward_eye(volume_record volume, vec3 p, vec3 direction, int solve) {
    float most_extinction =
        medium_of(volume).extinction_scale * volume.extinction_per_m * 4.0 * volume.cell_m;
    vec3 cell_step = atlas_direction(volume, direction) * (4.0 * volume.cell_m);
    diffuse_light behind = NO_DIFFUSE_LIGHT;
    vec3 at = p;
    float step_cells = 0.7 * clamp(0.6 / most_extinction, 1.0, 8.0);
    // It is not unrolled, so that one step's texels are in registers at a time.
    for (float end_cells = 10.0 * step_cells;
         step_cells < end_cells && behind.extinction < HIDING_OPACITY; step_cells *= 2.2) {
        at += cell_step * (0.5 * step_cells);
        diffuse_light here = diffuse_at(volume, at, solve);
        // Only its part along the ray is needed, which is kept as x.
        here.flux = vec3(dot(here.flux, direction), 0.0, 0.0);
        accumulate_step(behind, here, step_cells * presence_at(volume, at));
        at += cell_step * (0.5 * step_cells);
    }
    diffuse_light own = diffuse_at(volume, p, solve);
    medium cloud = medium_of(volume);
    float forward = max(volume.anisotropy, 0.0);
    vec2 alignment = solve == KEY_SOLVE ? vec2(dot(lighting.to_sun, direction), 1.0)
                                        : beam_alignment(behind, direction);

    scattered_light found;
    found.diffuse =
        ((1.0 - forward) * directional_fluence(own, cloud, direction).x +
         forward * cloud.albedo * directional_fluence(behind, cloud, vec3(1.0, 0.0, 0.0)).x) /
        (4.0 * PI);
    found.beam =
        behind.beam * (cloud.peak * cloud.albedo *
                       onward_lobe(alignment.x, alignment.y * cloud.anisotropy, most_extinction));
    found.even = mix(own.fluence, cloud.albedo * behind.fluence, cloud.peak);
    found.open = cloud.peak * (1.0 - behind.extinction);
    return found;
}

// How much of a forward lobe around a direction lies above the horizon.
float upward_share(vec3 direction) {
    return saturate(0.5 + 1.2 * direction.y);
}

vec3 solved_shares(volume_record volume, vec3 p, vec3 direction, float depth_cue) {
    scattered_light light = scattered_toward_eye(volume, p, direction, KEY_SOLVE);
    float upward = upward_share(direction);
    float glow = light.diffuse * diffuse_weight(depth_cue) + light.beam;
    return vec3(glow, light.even.yz + light.open * vec2(upward, 1.0 - upward));
}

// The same from the sun's optical depth and the height in the box alone.
vec3 estimated_shares(volume_record volume, vec3 p, vec3 direction, float distance_m,
                      float depth_cue) {
    medium cloud = medium_of(volume);
    // Six free paths downstream, or 24 cells in thin cloud.
    float downstream_m =
        min(6.0 / (cloud.transport * volume.extinction_per_m), 24.0 * volume.cell_m);
    float depth = sun_depth_at(volume, p);
    float chord = sun_depth_at(volume, p - atlas_direction(volume, lighting.to_sun) * downstream_m);
    float reduced = cloud.transport * max(chord, depth);
    chord = biased_depth(volume, max(chord, depth));
    float glow = estimated_glow(volume, cloud, chord, depth_cue, dot(direction, lighting.to_sun));
    float held = cloud.transport * chord / (cloud.transport * chord + 2.0);
    float height = (p.y - volume.box_min.y) / (volume.box_max.y - volume.box_min.y);
    float sky_share =
        mix(upward_share(direction), 0.2 + 0.6 * smoothstep(0.05, 0.4, height), sqrt(sqrt(held)));
    if (volume.shade.cover > 0.0) {
        vec2 level = direction.xz * (distance_m / planet.radius_m);
        float sine = max(lighting.to_sun.y + dot(level, lighting.to_sun.xz), 0.0);
        float deck = deck_glow(cloud.transport * depth, sine, volume.shade.cover);
        glow = max(glow, deck) + 0.2 * min(glow, deck);
        // From far above, cloud is wider than it is deep, and reflects as its shell will.
        float is_slab = saturate(distance_m / volume.handover_m.x) * saturate(-8.0 * direction.y);
        float reflectance = (0.6 + 0.08 * volume.shade.cover) * reduced / (reduced + 1.5);
        glow = mix(glow, max(glow, reflectance * depth_cue * sine / PI), is_slab);
        sky_share = mix(sky_share, max(sky_share, reflectance), is_slab);
    }
    return vec3(glow,
                mix(1.0, survival(volume, cloud), held * held) * vec2(sky_share, 1.0 - sky_share));
}

// How much of the light at a distance is solved.
float solved_share(volume_record volume, float distance_m) {
    return volume.light.solved_until_m > 0.0
               ? 1.0 - smoothstep(0.55, 1.0, distance_m / volume.light.solved_until_m)
               : 0.0;
}

// The in-scattered sunlight and the ambient light.
vec3 smooth_shares(volume_record volume, vec3 p, vec3 direction, float distance_m,
                   fine_light fine) {
    float solved = solved_share(volume, distance_m);
    vec3 shares = vec3(0.0);
    if (solved < 1.0) {
        shares +=
            (1.0 - solved) * estimated_shares(volume, p, direction, distance_m, fine.depth_cue);
    }
    // A lump that is narrower than the solver's cells still scatters light round within itself.
    float own_glow = 0.045 * volume.edge_sharpening *
                     saturate(volume.extinction_per_m * volume.cell_m) * fine.depth_cue *
                     fine.depth_cue * survival(volume, medium_of(volume));
    // This comes late, so that little else is in registers meanwhile.
    if (solved > 0.0) {
        shares += solved * solved_shares(volume, p, direction, fine.depth_cue);
    }
    shares.x = length(vec2(shares.x, own_glow));
    // A crease sees less of the sky.
    float sky_hidden = 2.0 * fine.crease * shares.y * shares.z;
    shares += vec3(0.0, -sky_hidden, sky_hidden);
    // A lower layer puts the light that it reflects in place of the ground's, and a higher one its
    // own in place of the sky's.
    float passed = 1.0 - volume.shade.shelter * (1.0 - volume.shade.shelter_transmittance);
    float reflected = shares.z * volume.shade.floor_reflectance;
    shares.x += (shares.y * volume.shade.shelter * volume.shade.shelter_transmittance +
                 reflected * passed) *
                max(lighting.to_sun.y, 0.0) / PI;
    shares.yz = vec2((shares.y + reflected) * passed, shares.z - reflected);
    return volume.albedo * shares * vec3(lighting.in_scattering_gain, vec2(lighting.ambient_gain));
}
