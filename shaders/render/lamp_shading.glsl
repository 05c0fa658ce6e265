// The lamps' light at a segment of cloud. Only a few lamps get a shadow ray: the brightest there,
// and one that is drawn by lot to stand for the rest.
#include "light/lamp_set.glsl"
#include "render/camera.glsl"
#include "render/shading.glsl"

// A lamp that could add less than this share to the light of a point is left out.
const float NEGLIGIBLE = 0.01;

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

struct lamp_lot {
    ivec3 lamps;
    vec3 brightness; // of the two brightest, and of all the rest
    float drawn;     // of the one that stands for them
};

vec3 arriving_light(int index, volume_record volume, vec3 world, float jitter, out arrival light) {
    light = arrival_at(lamps[index], world, 0.4 * volume.cell_m, fract(jitter * vec2(5.0, 13.0)));
    return lamps[index].colour * (light.share * frame.exposure);
}

lamp_lot draw_lamps(volume_record volume, vec3 world, float jitter) {
    lamp_lot lot = lamp_lot(ivec3(0), vec3(0.0), 0.0);
    float dice = fract(7.0 * jitter);
    for (int i = next_lamp(0); i < MAX_LAMPS; i = next_lamp(i + 1)) {
        arrival light;
        float brightness = sum_of(arriving_light(i, volume, world, jitter, light));
        int lamp = i;
        for (int place = 0; place < 2; place++) {
            if (brightness > lot.brightness[place]) {
                float held = lot.brightness[place];
                int holder = lot.lamps[place];
                lot.brightness[place] = brightness;
                lot.lamps[place] = lamp;
                brightness = held;
                lamp = holder;
            }
        }
        if (brightness > 0.0) {
            lot.brightness.z += brightness;
            float chance = brightness / lot.brightness.z;
            bool wins = dice < chance;
            // What is left of the throw is as good as a new one.
            dice = min(wins ? dice / chance : (dice - chance) / (1.0 - chance), 0.999);
            lot.lamps.z = wins ? lamp : lot.lamps.z;
            lot.drawn = wins ? brightness : lot.drawn;
        }
    }
    return lot;
}

// The optical depth to a lamp, as the volume's own thinned cloud would have it; and the live part.
vec2 depth_to_lamp(volume_record volume, vec3 p, vec3 world, arrival light, float level, float dark_depth) {
    vec3 direction = atlas_direction(volume, light.to_lamp);
    float cell_m = min(min(cell_length_along(direction), volume.cell_m), light.distance_m / LIVE_SHADOW_CELLS.y);
    float local_depth = live_depth(volume, p, direction * cell_m, cell_m, traits_at(p), level);
    float live_m = cell_m * LIVE_SHADOW_CELLS.y;
    shadow_ray beyond = shadow_ray(world + light.to_lamp * live_m, light.to_lamp, light.distance_m - live_m,
                                   0.35 * frame.step_scale, (dark_depth - local_depth) * volume.thinning);
    return vec2(local_depth + marched_depth(beyond, -1) / volume.thinning, local_depth);
}

vec3 lamp_radiance(volume_record volume, vec3 p, vec3 direction, float distance_m, float level, float jitter) {
    medium cloud = medium_of(volume);
    float solved = volume.lamp_scale > 0.0 ? solved_share(volume, distance_m) : 0.0;
    float scale = solved * volume.lamp_scale * frame.exposure * volume.albedo * frame.in_scattering_gain;
    vec3 diffuse = vec3(0.0);
    vec3 radiance = vec3(0.0);
    if (solved > 0.0) {
        scattered_light light = scattered_toward_eye(volume, p, direction, true);
        diffuse = scale * light.diffuse;
        radiance = scale * light.beam;
    }

    vec3 world = transform(volume.world_from_atlas, vec4(p, 1.0));
    lamp_lot lot = draw_lamps(volume, world, jitter);
    bool takes_all = frame.shadows_every_lamp != 0;
    float dark_depth = solved < 1.0 ? 40.0 / cloud.transport : 6.0 / cloud.thinned;
    vec3 cue_sum = vec3(0.0);
    vec3 cue_total = vec3(1e-30);
    for (int i = takes_all ? next_lamp(0) : 0; i < (takes_all ? MAX_LAMPS : 3); i = takes_all ? next_lamp(i + 1) : i + 1) {
        if (!takes_all && lot.brightness[i] <= 0.0) {
            break;
        }
        arrival light;
        vec3 irradiance = arriving_light(takes_all ? i : lot.lamps[i], volume, world, jitter, light);
        irradiance *= !takes_all && i == 2 ? lot.brightness.z / lot.drawn : 1.0;
        float cosine = dot(direction, light.to_lamp);
        vec2 lobes = gained_lobes(volume, cosine);
        if (all(lessThanEqual(irradiance * max(lobes.x, 0.1), NEGLIGIBLE * (radiance + diffuse)))) {
            continue;
        }
        vec2 depths = depth_to_lamp(volume, p, world, light, level, dark_depth);
        beam_light beam = beam_through(volume, cloud, depths.x, relief_of(volume, depths.y));
        float share = dot(lobes, vec2(beam.direct, beam.nudged));
        if (solved < 1.0) {
            float chord = depths.x + 8.0 * volume.cell_m * mean_extinction_at(volume, p, traits_at(p));
            share += (1.0 - solved) * volume.albedo * frame.in_scattering_gain * estimated_glow(volume, cloud, chord, beam.depth_cue, cosine);
        }
        radiance += irradiance * share;
        cue_sum += irradiance * beam.depth_cue;
        cue_total += irradiance;
    }
    vec3 cue = cue_sum / cue_total;
    return radiance + diffuse * vec3(diffuse_weight(cue.r), diffuse_weight(cue.g), diffuse_weight(cue.b));
}
