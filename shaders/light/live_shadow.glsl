// The first stretch of a shadow ray. The cache is too coarse for the shadows that billows cast on
// each other, so that stretch is sampled live.
#include "field/pixel_filter.glsl"
#include "field/volume_table.glsl"

// It has two steps, which end these many cells away.
const vec2 LIVE_SHADOW_CELLS = vec2(0.9, 3.2);
const vec2 LIVE_STEP_CELLS = vec2(LIVE_SHADOW_CELLS.x, LIVE_SHADOW_CELLS.y - LIVE_SHADOW_CELLS.x);
const vec2 LIVE_SAMPLE_CELLS = LIVE_SHADOW_CELLS - 0.5 * LIVE_STEP_CELLS;

// The optical depth of each step. `to_light` is `cell_m` long, in the atlas.
vec2 live_depths(volume_record volume, vec3 p, vec3 to_light, float cell_m, traits here,
                 float footprint_m, float jitter) {
    float level = noise_level(volume, footprint_m, jitter);
    // With no branch, so that all four fetches are under way at once.
    vec3 near = p + to_light * LIVE_SAMPLE_CELLS.x;
    vec3 far = in_box(volume, p + to_light * LIVE_SAMPLE_CELLS.y);
    vec4 near_noise = textureLod(detail_noise, noise_point(volume, near, here), level);
    vec4 far_noise = textureLod(detail_noise, noise_point(volume, far, here), max(level, 1.0));
    vec2 profiles = vec2(profile_at(volume, near), profile_at(volume, far));
    float width_m = filter_width(footprint_m, volume.cell_m);
    return LIVE_STEP_CELLS * cell_m *
           vec2(filtered_cloud(volume, profiles.x, here, near_noise, width_m).x,
                filtered_cloud(volume, profiles.y, here, far_noise, width_m).x);
}

// A shadow is sampled no more finely than the cells, so part of its optical depth is the point's
// own surface, smeared out toward the light. Where a cell is more than this deep, that would
// blacken lit faces, and the excess is taken off as a shadow bias.
const float RESOLVED_CELL_DEPTH = 2.6;
const float SHADOW_BIAS_CELLS = 3.0;

float unresolved_depth(volume_record volume, traits here) {
    return volume.edge_sharpening *
           max(volume.extinction_per_m * scale_of(here) * volume.cell_m - RESOLVED_CELL_DEPTH, 0.0);
}

float biased_depth(volume_record volume, traits here, float depth) {
    float excess = unresolved_depth(volume, here);
    return max(depth * RESOLVED_CELL_DEPTH / (RESOLVED_CELL_DEPTH + excess),
               depth - SHADOW_BIAS_CELLS * excess);
}
