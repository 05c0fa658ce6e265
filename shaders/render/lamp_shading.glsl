// Shades a point of cloud with the lamps. Each lamp's falloff, cone and phase function are exact.
// Its shadow is the cached optical depth plus two density samples near the point. Reference quality
// marches a shadow ray to every lamp instead; where nothing is solved, all lamps share the ray to
// the brightest.
#include "light/lamp_depth.glsl"
#include "light/lamp_set.glsl"
#include "light/live_shadow.glsl"
#include "light/shadow_ray.glsl"
#include "light/solved_light.glsl"
#include "render/camera.glsl"
#include "render/tile.glsl"

// The cached depth starts at the face of a solver's cell, so the two samples cover the way there.
const float LIVE_LAMP_CELLS = 2.0;
// The longest stretch of a ray that one point stands for: several merged.
const float LONGEST_POINT_CELLS = 10.0;

// A delta-Eddington optical depth that lets under 1% of a lamp's beam through.
const float HIDDEN_DEPTH = 5.0;

// Tests the lamp's range against the cone around the work group's rays.
bool lamp_matters_to_group(int index) {
    ivec2 size = tile_size();
    ray middle = ray_through(tile_corner() + size / 2);
    vec3 offset = lamps[index].position - middle.origin;
    float along = max(dot(offset, middle.direction), 0.0);
    float tile_m =
        length(vec2(size)) * (camera.pixel_m + camera.pixel_angle * (along + lamps[index].range_m));
    // Weather is lit as if it were flat.
    float sag_m = 0.5 * dot(offset.xz, offset.xz) / planet.radius_m;
    return distance(offset, middle.direction * along) < lamps[index].range_m + tile_m + sag_m;
}

// Of the direct and the forward-scattered light, times the albedo and their gains.
vec2 gained_lobes(volume_record volume, float cosine) {
    return volume.albedo * vec2(lighting.direct_gain, lighting.in_scattering_gain) *
           phase_lobes(volume, medium_of(volume), cosine);
}

// The unshadowed irradiance of some lamps, and the same times each of the two phase_lobes.
struct lamp_sum {
    vec3 irradiance;
    vec3 direct;
    vec3 forward_scattered;
    vec3 to_lamp; // of the brightest
    float distance_m;
};

// The point stands for at least `length_m` of its ray.
lamp_sum sum_lamps(volume_record volume, int first, int last, vec3 world, vec3 direction,
                   float length_m, float jitter) {
    lamp_sum sum = lamp_sum(vec3(0.0), vec3(0.0), vec3(0.0), direction, 0.0);
    float brightest = 0.0;
    for (int i = next_lamp(first); i <= last; i = next_lamp(i + 1)) {
        vec3 offset = lamps[i].position - world;
        if (dot(offset, offset) >= lamps[i].range_m * lamps[i].range_m) {
            continue;
        }
        // One sample is too noisy in three cases, which get four: a large rectangle near the
        // forward peak, a long stretch that passes close to a lamp, and one that crosses a spot's
        // cone.
        float spread_m = lamps[i].type == LAMP_SPOT
                             ? length_m
                             : clamp(2.0 * length_m - length(offset), 0.0, length_m);
        bool is_long = lamps[i].type != LAMP_DIRECTIONAL && spread_m > 2.0 * volume.cell_m;
        bool is_ahead =
            dot(offset, direction) > 0.7 * length(offset) - length(lamps[i].half_size_m);
        float picks =
            is_long || (is_ahead && looks_large(lamps[i], length(offset), 0.4 * volume.cell_m))
                ? 4.0
                : 1.0;
        for (float pick = 0.0; pick < picks; pick += 1.0) {
            vec2 place =
                vec2(fract(5.0 * jitter + 0.618034 * pick), (pick + fract(13.0 * jitter)) / picks);
            arrival light = arrival_at(
                lamps[i],
                world + direction *
                            (is_long ? spread_m *
                                           ((lamps[i].type == LAMP_AREA ? place.x : place.y) - 0.5)
                                     : 0.0),
                0.4 * volume.cell_m, place);
            if (light.share <= 0.0) {
                continue;
            }
            vec3 irradiance = lamps[i].colour * (light.share * lighting.exposure / picks);
            vec2 lobes = gained_lobes(volume, dot(direction, light.to_lamp));
            sum.irradiance += irradiance;
            sum.direct += irradiance * lobes.x;
            sum.forward_scattered += irradiance * lobes.y;
            if (sum_of(irradiance) > brightest) {
                brightest = sum_of(irradiance);
                sum.to_lamp = light.to_lamp;
                sum.distance_m = light.distance_m;
            }
        }
    }
    return sum;
}

struct shadowed_lamps {
    vec3 radiance;
    float falloff;
};

float cached_depth(volume_record volume, vec3 p, int channel) {
    vec4 depths = lamp_depths_at(volume, p, channel >> 2);
    return dot(depths, vec4(equal(ivec4(channel & 3), ivec4(0, 1, 2, 3))));
}

// Where a shadow comes from, if not from a channel.
const int BY_FINE_RAY = -1;
const int BY_COARSE_RAY = -2;

// A bit for each shadow channel that is ambiguous at a point, because several of its lamps are in
// range.
uint crowded_channels(vec3 world, float cell_m) {
    uint taken = 0u;
    uint crowded = 0u;
    for (int i = next_lamp(0); i < MAX_LAMPS; i = next_lamp(i + 1)) {
        uint channel = distance(lamps[i].position, world) < lamps[i].range_m + cell_m
                           ? 1u << lamps[i].shadow_channel
                           : 0u;
        crowded |= taken & channel;
        taken |= channel;
    }
    return crowded;
}

// Whether a lamp is behind so much cloud that only its solved light matters. A rough irradiance is
// then enough to weight its falloff. That is not so for a spot, which has none outside its cone.
bool is_hidden(volume_record volume, int lamp, vec3 p, vec3 world, traits here, out vec3 irradiance,
               out float falloff) {
    medium cloud = medium_of(volume);
    vec3 offset = lamps[lamp].position - world;
    float spread = lamps[lamp].type == LAMP_DIRECTIONAL
                       ? 1.0
                       : dot(offset, offset) + volume.cell_m * volume.cell_m;
    float depth = biased_depth(volume, here, cached_depth(volume, p, lamps[lamp].shadow_channel));
    irradiance = lamps[lamp].colour * (lighting.exposure / spread);
    falloff = diffuse_falloff(cloud, depth);
    return depth * cloud.extinction_scale > HIDDEN_DEPTH && lamps[lamp].type != LAMP_SPOT;
}

shadowed_lamps shadow_lamps(volume_record volume, int index, lamp_sum sum, vec3 p, vec3 world,
                            vec3 direction, traits here, float footprint_m, float jitter,
                            int channel, float solved) {
    medium cloud = medium_of(volume);
    vec3 toward = atlas_direction(volume, sum.to_lamp);
    float live_m =
        min(LIVE_LAMP_CELLS * min(cell_length_along(toward), volume.cell_m), sum.distance_m);
    float step_m = live_m / LIVE_SHADOW_CELLS.y;
    vec2 live = live_depths(volume, p, toward * step_m, step_m, here, footprint_m, jitter);
    float depth;
    if (channel >= 0) {
        depth = cached_depth(volume, p, channel);
    } else if (channel == BY_COARSE_RAY) {
        depth = depth_to_lamp(volume, index, p, world, sum.to_lamp, sum.distance_m) /
                cloud.extinction_scale;
    } else {
        depth = marched_depth(shadow_ray(world + sum.to_lamp * live_m, sum.to_lamp,
                                         sum.distance_m - live_m, 0.35 * settings.step_scale,
                                         40.0 / cloud.transport),
                              -1);
    }
    depth = biased_depth(volume, here, depth + live.x + live.y);

    vec2 beam = beam_through(volume, cloud, depth);
    shadowed_lamps found = shadowed_lamps(sum.direct * beam.x + sum.forward_scattered * beam.y,
                                          diffuse_falloff(cloud, depth));
    if (solved < 1.0) {
        float chord = depth + 8.0 * volume.cell_m * mean_extinction_at(volume, p, here);
        found.radiance +=
            sum.irradiance * ((1.0 - solved) * volume.albedo * lighting.in_scattering_gain *
                              estimated_fluence(volume, cloud, chord, found.falloff) *
                              estimate_lobe(cloud, dot(direction, sum.to_lamp)));
    }
    return found;
}

// Cloud with an unresolved_depth is seen only to a fraction of a cell, where the cache is still
// mostly that of the air outside. So its light is read up to this many cells further along the ray.
const float READING_CELLS = 0.45;

vec3 reading_point(volume_record volume, vec3 p, vec3 direction, traits here) {
    float excess = unresolved_depth(volume, here);
    float offset_m = READING_CELLS * volume.cell_m * excess / (RESOLVED_CELL_DEPTH + excess);
    return in_box(volume, p + atlas_direction(volume, direction) * offset_m);
}

// The radiance from all the lamps at a point that stands for `opacity` of its ray.
vec3 lamp_radiance(volume_record volume, int index, vec3 p, vec3 direction, float distance_m,
                   float opacity, float footprint_m, float jitter) {
    float solved = volume.light.lamp_scale > 0.0 ? solved_share(volume, distance_m) : 0.0;
    if (solved > 0.0 && cached_depth(volume, p, LAMP_SHADOW_CHANNELS) == 0.0) {
        return vec3(0.0);
    }
#ifdef GENERAL_MARCH
    bool is_exact = settings.is_exact != 0;
#else
    const bool is_exact = false;
#endif
    bool is_shared = !is_exact && solved <= 0.0;
    traits here = traits_at(volume, p);
    p = reading_point(volume, p, direction, here);
    vec3 world = transform(volume.world_from_atlas, vec4(p, 1.0));
    float length_m = min(opacity / volume.extinction_per_m, LONGEST_POINT_CELLS * volume.cell_m);
    uint crowded = crowded_channels(world, 4.0 * volume.cell_m);
    vec3 radiance = vec3(0.0);
    vec3 falloffs = vec3(0.0);
    vec3 shares = vec3(1e-30);
    for (int i = next_lamp(0); i < MAX_LAMPS; i = is_shared ? MAX_LAMPS : next_lamp(i + 1)) {
        if (!is_shared && distance(lamps[i].position, world) >= lamps[i].range_m) {
            continue;
        }
        int channel = ((crowded >> lamps[i].shadow_channel) & 1u) != 0u ? BY_COARSE_RAY
                                                                        : lamps[i].shadow_channel;
        channel = is_shared || is_exact ? BY_FINE_RAY : channel;
        vec3 irradiance;
        float falloff;
        if (channel < 0 || solved < 1.0 ||
            !is_hidden(volume, i, p, world, here, irradiance, falloff)) {
            lamp_sum sum = sum_lamps(volume, i, is_shared ? MAX_LAMPS - 1 : i, world, direction,
                                     length_m, jitter);
            if (sum.irradiance == vec3(0.0)) {
                continue;
            }
            shadowed_lamps beams = shadow_lamps(volume, index, sum, p, world, direction, here,
                                                footprint_m, jitter, channel, solved);
            radiance += beams.radiance;
            irradiance = sum.irradiance;
            falloff = beams.falloff;
        }
        // Roughly this lamp's share of the diffuse light, by which the falloffs are averaged.
        vec3 share = irradiance * (falloff * falloff);
        falloffs += share * falloff;
        shares += share;
    }
    if (solved > 0.0) {
        float scale = solved * volume.light.lamp_scale * lighting.exposure * volume.albedo *
                      lighting.in_scattering_gain;
        for (int colour = 0; colour < LAMP_LAYERS; colour++) {
            solved_light light = solved_light_at(volume, p, direction, colour);
            radiance[colour] +=
                scale * plain_radiance(volume, light, beam_alignment(light.behind, direction),
                                       falloffs[colour] / shares[colour]);
        }
    }
    return radiance;
}
