// The optical depth to a lamp through the solver's cells, and then through the other volumes.
#include "light/diffuse.glsl"
#include "light/shadow_ray.glsl"

// Rays stop at this delta-Eddington optical depth.
const float DARK_DEPTH = 9.0;

// A step is at least one cell, or this share of the distance that the ray has gone. Empirical.
const float LAMP_STEP_GROWTH = 0.3;

// The optical depth from a cell's face to a lamp. The first steps land on the centres of the cells
// in between, so the light that those intercept is exactly what this one loses.
float depth_to_lamp(volume_record volume, int index, vec3 p, vec3 world, vec3 to_lamp,
                    float distance_m) {
    float cell_m = 4.0 * volume.cell_m;
    vec3 cell_step = atlas_direction(volume, to_lamp) * cell_m;
    float exit_cells = box_span(p, cell_step, volume.box_min, volume.box_max).y;
    float end = min(exit_cells, distance_m / cell_m);
    float depth = 0.0;
    int left_out = index;
    for (float at = 0.5; at < end && depth < DARK_DEPTH;) {
        float step_cells = min(max(1.0, LAMP_STEP_GROWTH * at), end - at);
        stored_point found = find_solved(volume, p + cell_step * (at + 0.5 * step_cells));
        if (is_empty(found)) {
            // Other volumes' cloud may be here, so the rest of the way goes through them all.
            exit_cells = at;
            left_out = -1;
            break;
        }
        depth += step_cells * uncapped(textureLod(diffuse_atlas, found.p, 0.0).a);
        at += max(1.0, LAMP_STEP_GROWTH * at);
    }
    float exit_m = max(exit_cells, 0.0) * cell_m;
    if (depth < DARK_DEPTH && exit_m < distance_m) {
        float extinction_scale = medium_of(volume).extinction_scale;
        shadow_ray beyond = shadow_ray(world + to_lamp * exit_m, to_lamp, distance_m - exit_m,
                                       LAMP_STEP_GROWTH, DARK_DEPTH / extinction_scale);
        depth += extinction_scale * marched_depth(beyond, left_out);
    }
    return min(depth, DARK_DEPTH);
}
