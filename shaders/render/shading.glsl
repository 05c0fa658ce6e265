// The light that cloud sends to the eye. What changes from sample to sample, the beam of the sun,
// is summed as the ray goes. The rest is smooth, or costly: the ray notes a few segments of cloud,
// and shades those afterwards, when its neighbours do too.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "light/cache.glsl"
#include "light/diffuse.glsl"
#include "light/shadow_ray.glsl"

// The cache is too coarse for the shadows that billows cast on each other, so the first stretch
// toward a light is sampled live, in two steps that end these many cells away.
const vec2 LIVE_SHADOW_CELLS = vec2(0.9, 3.2);

// `to_light` is one cell's length toward the light, in the atlas.
float live_depth(volume_record volume, vec3 p, vec3 to_light, float cell_m, traits here,
                 float level) {
    const vec2 lengths = vec2(LIVE_SHADOW_CELLS.x, LIVE_SHADOW_CELLS.y - LIVE_SHADOW_CELLS.x);
    const vec2 middles = LIVE_SHADOW_CELLS - 0.5 * lengths;
    // With no branch, so that all four fetches are under way at once.
    vec3 near = p + to_light * middles.x;
    vec3 far = in_box(volume, p + to_light * middles.y);
    vec4 near_noise = textureLod(detail_noise, noise_point(volume, near, here), level);
    vec4 far_noise = textureLod(detail_noise, noise_point(volume, far, here), max(level, 1.0));
    vec2 profiles = vec2(profile_at(volume, near), profile_at(volume, far));
    vec2 extinction = vec2(eroded_extinction(volume, profiles.x, here,
                                             erosion_of(volume, profiles.x, here, near_noise)),
                           eroded_extinction(volume, profiles.y, here,
                                             erosion_of(volume, profiles.y, here, far_noise)));
    return dot(extinction, lengths) * cell_m;
}

// Light as shares of the sun's irradiance and of the sky's and the ground's radiance, whose colours
// are applied to a whole stretch at once; and any other radiance.
struct point_light {
    vec3 shares;
    vec3 radiance;
};

// A point of cloud, and what is known of it.
struct shading_point {
    vec3 p;
    vec3 to_sun;       // one cell's length, in the atlas
    float local_depth; // optical, over the live stretch
    vec2 lobes; // of the direct and the forward-scattered light, times the albedo and their gains
};

vec2 gained_lobes(volume_record volume, float cosine) {
    return volume.albedo * vec2(lighting.direct_gain, lighting.in_scattering_gain) *
           phase_lobes(volume, medium_of(volume), cosine);
}

// What a sample knows better than its segment does. The path sums these, weighted by opacity.
struct fine_light {
    float beam;
    float depth_cue;
    float crease; // positive where the detail has cut deep into the profile, negative on a summit
};

#ifdef GENERAL_MARCH
#include "render/general_shading.glsl"
#else
float depth_beyond(volume_record volume, shading_point point) {
    return sun_depth_at(volume, point.p + point.to_sun * LIVE_SHADOW_CELLS.y);
}
#endif

fine_light fine_light_at(volume_record volume, shading_point point) {
    float depth = point.local_depth + depth_beyond(volume, point) / volume.thinning;
    beam_light beam = beam_through(volume, medium_of(volume), depth, point.local_depth);
    return fine_light(dot(point.lobes, vec2(beam.direct, beam.forward_scattered)), beam.depth_cue,
                      volume.edge_sharpening *
                          clamp(profile_at(volume, point.p) - 0.42, -0.3, 0.25));
}

// The solved light that a point scatters to the eye, in the channels of its solve.
struct scattered_light {
    float diffuse; // of the first channel
    float beam;    // likewise
    vec3 even;     // for a source all round, which needs no weights
    float open;    // the share of such a source that comes from behind the point, unscattered
};

// Most scattering barely turns light, so most of what a point sends to the eye is the light of the
// cloud behind it, which three steps find.
scattered_light scattered_toward_eye(volume_record volume, vec3 p, vec3 direction, int solve) {
    medium cloud = medium_of(volume);
    float most_extinction =
        cloud.extinction_scale * volume.extinction_per_m * volume.thinning * 4.0 * volume.cell_m;
    vec3 cell_step = atlas_direction(volume, direction) * (4.0 * volume.cell_m);
    diffuse_light own = diffuse_at(volume, p, solve);
    diffuse_light behind = NO_DIFFUSE_LIGHT;
    float start = 0.0;
    float step_cells = 0.7 * clamp(0.6 / most_extinction, 1.0, 8.0);
    for (int i = 0; i < 3; i++) {
        vec3 at = p + cell_step * (start + 0.5 * step_cells);
        accumulate_step(behind, diffuse_at(volume, at, solve),
                        step_cells * presence_at(volume, at));
        start += step_cells;
        step_cells *= 2.2;
    }
    float forward = max(volume.anisotropy, 0.0);
    vec2 alignment = beam_alignment(behind, direction);

    scattered_light found;
    found.diffuse = ((1.0 - forward) * directional_fluence(own, cloud, direction).x +
                     forward * cloud.albedo * directional_fluence(behind, cloud, direction).x) /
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
vec3 estimated_shares(volume_record volume, vec3 p, vec3 direction, float depth_cue) {
    medium cloud = medium_of(volume);
    // Six free paths downstream, or 24 cells in thin cloud.
    float downstream_m =
        min(6.0 / (cloud.transport * volume.extinction_per_m), 24.0 * volume.cell_m);
    float depth = sun_depth_at(volume, p);
    float chord = sun_depth_at(volume, p - atlas_direction(volume, lighting.to_sun) * downstream_m);
    chord = max(chord, depth) / volume.thinning;
    float glow = estimated_glow(volume, cloud, chord, depth_cue, dot(direction, lighting.to_sun));
    if (volume.cover > 0.0) {
        float deck = deck_glow(cloud.transport * depth, lighting.to_sun.y, volume.cover);
        glow = max(glow, deck) + 0.2 * min(glow, deck);
    }
    float held = cloud.transport * chord / (cloud.transport * chord + 2.0);
    float height = (p.y - volume.box_min.y) / (volume.box_max.y - volume.box_min.y);
    float sky_share =
        mix(upward_share(direction), 0.2 + 0.6 * smoothstep(0.05, 0.4, height), sqrt(sqrt(held)));
    return vec3(glow,
                mix(1.0, survival(volume, cloud), held * held) * vec2(sky_share, 1.0 - sky_share));
}

// How much of the light at a distance is solved.
float solved_share(volume_record volume, float distance_m) {
    return volume.light.solved_until_m > 0.0
               ? 1.0 - smoothstep(0.55, 1.0, distance_m / volume.light.solved_until_m)
               : 0.0;
}

// The in-scattered sunlight and the ambient light of a segment.
vec3 smooth_shares(volume_record volume, vec3 p, vec3 direction, float distance_m,
                   fine_light mean) {
    float solved = solved_share(volume, distance_m);
    vec3 shares = vec3(0.0);
    if (solved > 0.0) {
        shares += solved * solved_shares(volume, p, direction, mean.depth_cue);
    }
    if (solved < 1.0) {
        shares += (1.0 - solved) * estimated_shares(volume, p, direction, mean.depth_cue);
    }
    // A lump that is narrower than the solver's cells still scatters light round within itself.
    float own_glow = 0.045 * volume.edge_sharpening *
                     saturate(volume.extinction_per_m * volume.cell_m) * mean.depth_cue *
                     mean.depth_cue * survival(volume, medium_of(volume));
    shares.x = length(vec2(shares.x, own_glow));
    // A crease sees less of the sky.
    float sky_hidden = 2.0 * mean.crease * shares.y * shares.z;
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
