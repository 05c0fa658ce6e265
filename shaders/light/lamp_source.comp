// The light that each of the solver's cells takes out of the lamps' beams, and the shadow that
// they cast there.
#include "light/lamp_reach.glsl"
#include "light/restart.glsl"
#include "light/shadow_ray.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;
layout(binding = IMAGE_LAMP_BEAM, rgba16f) writeonly uniform image3D beam_image;
layout(binding = IMAGE_LAMP_DEPTH, rgba16f) writeonly uniform image3D depth_image;

// Light that is scattered within this many cells of its lamp is shared out among the cells around
// it. Their centres would take too much or too little, as the lamp moves between them.
const float CORE_CELLS = 0.75;
const float DARK_DEPTH = 9.0;
// The lamps share one depth: that which lets through as much as theirs do, of light that is thinned
// by this share, between the direct and the nudged.
const float MEAN_DEPTH_SHARE = 0.7;

// From a cell's face to a lamp. The first steps land on the centres of the cells between, so that
// what those take is just what this one lacks.
float depth_to_lamp(volume_record volume, vec3 p, vec3 world, arrival light) {
    float cell_m = 4.0 * volume.cell_m;
    vec3 cell_step = atlas_direction(volume, light.to_lamp) * cell_m;
    float exit_cells = box_span(p, cell_step, volume.box_min, volume.box_max).y;
    float end = min(exit_cells, light.distance_m / cell_m);
    float depth = 0.0;
    for (float at = 0.5; at < end && depth < DARK_DEPTH;) {
        float step_cells = min(max(1.0, 0.3 * at), end - at);
        depth += step_cells * uncapped(diffuse_extinction_at(volume, p + cell_step * (at + 0.5 * step_cells)));
        at += max(1.0, 0.3 * at);
    }
    float exit_m = max(exit_cells, 0.0) * cell_m;
    if (depth < DARK_DEPTH && exit_m < light.distance_m) {
        float thinned = medium_of(volume).thinned;
        shadow_ray beyond = shadow_ray(world + light.to_lamp * exit_m, light.to_lamp, light.distance_m - exit_m, 0.3, DARK_DEPTH / thinned);
        depth += thinned * marched_depth(beyond, job.volume);
    }
    return depth;
}

float opacity_of(float depth) {
    return depth > 1e-3 ? 1.0 - exp(-depth) : depth;
}

void main() {
    find_job();
    choose_lamps(frame.lamp_count, TILE_CELLS);
    volume_record volume = volumes[job.volume];
    ivec3 cell = job_group * TILE + ivec3(gl_LocalInvocationID);
    if (!is_in_slot(volume, cell)) {
        return;
    }
    ivec3 texel = volume.slot_origin / 4 + cell;
    float extinction = uncapped(texelFetch(diffuse_atlas, texel, 0).a);
    vec3 p = atlas_point_of(volume, vec3(cell) + 0.5);
    vec3 world = world_point_of(volume, vec3(cell) + 0.5);
    float cell_m = 4.0 * volume.cell_m;

    vec3 beam = vec3(0.0);
    vec3 heading = vec3(0.0);
    vec3 unshadowed = vec3(0.0);
    vec3 shadowed = vec3(0.0);
    float thinned = medium_of(volume).thinned;
    bool is_reached = is_reached_by_lamps(volume, cell);
    for (int i = is_reached && is_by_cloud(volume, cell) ? next_lamp(0) : MAX_LAMPS; i < MAX_LAMPS; i = next_lamp(i + 1)) {
        lamp_record lamp = lamps[i];
        vec3 colour = lamp.colour / volume.lamp_scale;
        arrival light = arrival_at(lamp, world, 0.7 * cell_m, vec2(0.5));
        float in_core = 0.0;
        if (lamp.type != LAMP_DIRECTIONAL && length(lamp.half_size_m) < cell_m) {
            vec3 tent = max(1.0 - 0.25 * abs(atlas_point(volume, lamp.position) - p) * frame.atlas_size, 0.0);
            float taken = tent.x * tent.y * tent.z * opacity_of(extinction * CORE_CELLS) * lamp_solid_angle(lamp) / (cell_m * cell_m);
            beam += colour * taken;
            heading -= lamp.axis * (lamp.type == LAMP_POINT ? 0.0 : 0.7 * taken * sum_of(colour));
            in_core = saturate(CORE_CELLS + 0.5 - light.distance_m / cell_m);
        }
        if (light.share > 0.0) {
            float depth = min(depth_to_lamp(volume, p, world, light), DARK_DEPTH);
            unshadowed += colour * light.share;
            shadowed += colour * (light.share * exp(-MEAN_DEPTH_SHARE * depth / thinned));
            float taken = light.share * max(exp(-depth) - exp(-DARK_DEPTH), 0.0) * exp(-extinction * in_core) * opacity_of(extinction * (1.0 - in_core));
            beam += colour * taken;
            heading += light.to_lamp * (taken * sum_of(colour));
        }
    }
    imageStore(beam_image, texel, rounded_to_half(vec4(beam, heading.z)));
    vec3 depth = log(max(unshadowed, 1e-37) / max(shadowed, 1e-37)) / MEAN_DEPTH_SHARE;
    imageStore(depth_image, texel, rounded_to_half(vec4(depth, is_reached ? 1.0 : 0.0)));
    restart(volume, cell, is_reached ? job.start : START_COLD, vec3(0.0), heading.xy);
}
