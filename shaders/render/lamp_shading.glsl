// The lamps' light at a segment of cloud. Each lamp's own falloff, cone and phase function are exact.
// Their shadow is shared: the solver's mean over the lamps, and two live samples toward most of the
// light. Reference quality marches a shadow ray to every lamp instead.
#include "light/lamp_set.glsl"
#include "render/camera.glsl"
#include "render/shading.glsl"

// The solver's depth is that at a cell's face, so the live samples cover the way there.
const float LIVE_LAMP_CELLS = 2.0;

// By the cone of the rays of the work group, and the lamp's range.
bool lamp_matters_to_group(int index) {
    ivec2 size = ivec2(gl_WorkGroupSize.xy) * frame.block_side;
    ray middle = ray_through(ivec2(gl_WorkGroupID.xy) * size + size / 2);
    vec3 offset = lamps[index].position - middle.origin;
    float along = max(dot(offset, middle.direction), 0.0);
    float tile_m = length(vec2(size)) * (frame.pixel_m + frame.pixel_angle * (along + lamps[index].range_m));
    // Weather is lit as if it were flat.
    float sag_m = 0.5 * dot(offset.xz, offset.xz) / frame.planet_radius_m;
    return distance(offset, middle.direction * along) < lamps[index].range_m + tile_m + sag_m;
}

// The light of some lamps before any cloud; and the same, scattered toward the eye.
struct lamp_sum {
    vec3 irradiance;
    vec3 direct;
    vec3 nudged;
    vec3 to_lamp; // of the brightest
    float distance_m;
};

// Where some lamps are hidden, those that lie toward `heading` are the ones that get through. Its
// length is how sharply they are preferred.
lamp_sum sum_lamps(volume_record volume, int first, int last, vec3 world, vec3 direction, vec3 heading, float jitter) {
    lamp_sum sum = lamp_sum(vec3(0.0), vec3(0.0), vec3(0.0), direction, 0.0);
    vec3 preferred = vec3(1e-30);
    float sharpness = length(heading);
    float brightest = 0.0;
    for (int i = next_lamp(first); i <= last; i = next_lamp(i + 1)) {
        vec3 offset = lamps[i].position - world;
        if (dot(offset, offset) >= lamps[i].range_m * lamps[i].range_m) {
            continue;
        }
        // One point of a large rectangle finds the forward peak so seldom that the history drops it.
        float picks = looks_large(lamps[i], length(offset), 0.4 * volume.cell_m) ? 4.0 : 1.0;
        for (float pick = 0.0; pick < picks; pick += 1.0) {
            vec2 place = vec2(fract(5.0 * jitter + 0.618034 * pick), (pick + fract(13.0 * jitter)) / picks);
            arrival light = arrival_at(lamps[i], world, 0.4 * volume.cell_m, place);
            if (light.share <= 0.0) {
                break;
            }
            vec3 irradiance = lamps[i].colour * (light.share * frame.exposure / picks);
            vec3 weight = irradiance * exp(dot(heading, light.to_lamp) - sharpness);
            vec2 lobes = gained_lobes(volume, dot(direction, light.to_lamp));
            sum.irradiance += irradiance;
            sum.direct += weight * lobes.x;
            sum.nudged += weight * lobes.y;
            preferred += weight;
            if (sum_of(weight) > brightest) {
                brightest = sum_of(weight);
                sum.to_lamp = light.to_lamp;
                sum.distance_m = light.distance_m;
            }
        }
    }
    sum.direct *= sum.irradiance / preferred;
    sum.nudged *= sum.irradiance / preferred;
    return sum;
}

// The radiance of the beams, and their irradiance times their depth cue.
struct shadowed_lamps {
    vec3 radiance;
    vec3 cued;
};

// `cached` is the solver's depth in each colour, if `is_cached`.
shadowed_lamps shadow_lamps(volume_record volume, lamp_sum sum, vec3 p, vec3 world, vec3 direction, float level,
                            vec3 cached, bool is_cached, float solved) {
    medium cloud = medium_of(volume);
    vec3 toward = atlas_direction(volume, sum.to_lamp);
    float live_m = min(LIVE_LAMP_CELLS * min(cell_length_along(toward), volume.cell_m), sum.distance_m);
    float step_m = live_m / LIVE_SHADOW_CELLS.y;
    traits here = traits_at(p);
    float local_depth = live_depth(volume, p, toward * step_m, step_m, here, level);
    vec3 depth = cached;
    if (!is_cached) {
        shadow_ray beyond = shadow_ray(world + sum.to_lamp * live_m, sum.to_lamp, sum.distance_m - live_m,
                                       0.35 * frame.step_scale, 40.0 * volume.thinning / cloud.transport);
        depth = vec3(marched_depth(beyond, -1));
    }
    depth = depth / volume.thinning + local_depth;

    shadowed_lamps found;
    for (int i = 0; i < 3; i++) {
        beam_light beam = beam_through(volume, cloud, depth[i], local_depth);
        found.radiance[i] = sum.direct[i] * beam.direct + sum.nudged[i] * beam.nudged;
        found.cued[i] = sum.irradiance[i] * beam.depth_cue;
    }
    if (solved < 1.0) {
        float chord = depth.g + 8.0 * volume.cell_m * mean_extinction_at(volume, p, here);
        float cue = sum_of(found.cued) / max(sum_of(sum.irradiance), 1e-30);
        found.radiance += sum.irradiance * ((1.0 - solved) * volume.albedo * frame.in_scattering_gain *
                                            estimated_glow(volume, cloud, chord, cue, dot(direction, sum.to_lamp)));
    }
    return found;
}

vec3 lamp_radiance(volume_record volume, vec3 p, vec3 direction, float distance_m, float level, float jitter) {
    float solved = volume.lamp_scale > 0.0 ? solved_share(volume, distance_m) : 0.0;
    vec3 diffuse = vec3(0.0);
    vec3 radiance = vec3(0.0);
    vec3 cached = vec3(0.0);
    vec3 heading = vec3(0.0);
    vec4 depths = solved > 0.0 ? textureLod(lamp_depth_atlas, within_texels(volume, p), 0.0) : vec4(1.0);
    if (depths.a == 0.0) {
        return vec3(0.0);
    }
    if (solved > 0.0) {
        float scale = solved * volume.lamp_scale * frame.exposure * volume.albedo * frame.in_scattering_gain;
        scattered_light light = scattered_toward_eye(volume, p, direction, true);
        diffuse = scale * light.diffuse;
        radiance = scale * light.beam;
        cached = depths.rgb;
        heading = light.heading * (8.0 * dot(light.heading, light.heading) * (1.0 - exp(-min_of(cached))));
    }

    vec3 world = transform(volume.world_from_atlas, vec4(p, 1.0));
    vec3 cued = vec3(0.0);
    vec3 irradiance = vec3(1e-30);
#ifdef GENERAL_MARCH
    bool is_shared = frame.shadows_every_lamp == 0;
#else
    const bool is_shared = true;
#endif
    for (int i = next_lamp(0); i < MAX_LAMPS; i = is_shared ? MAX_LAMPS : next_lamp(i + 1)) {
        lamp_sum sum = sum_lamps(volume, i, is_shared ? MAX_LAMPS - 1 : i, world, direction, heading, jitter);
        if (sum.irradiance != vec3(0.0)) {
            shadowed_lamps beams = shadow_lamps(volume, sum, p, world, direction, level, cached, is_shared && solved > 0.0, solved);
            radiance += beams.radiance;
            cued += beams.cued;
            irradiance += sum.irradiance;
        }
    }
    vec3 cue = cued / irradiance;
    return radiance + diffuse * vec3(diffuse_weight(cue.r), diffuse_weight(cue.g), diffuse_weight(cue.b));
}
