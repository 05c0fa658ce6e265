// Marches a stretch that has a density grid, or several volumes. A grid's surface can be as hard as
// its cells allow, and gives no warning, so it is found by bisection.
#include "field/pixel_filter.glsl"
#include "render/pace.glsl"
#include "render/step.glsl"
#include "render/stretches.glsl"

// The following are tuned, not derived, and are times settings.step_scale.
// A step is halved if the optical depths at its two ends' extinctions differ by more.
const float STEP_TOLERANCE = 1.5;
// No step need be shorter than this many pixels.
const float LEAST_STEP_PIXELS = 1.0;

// What one sample finds.
struct probe {
    float extinction;
    float shortfall;   // see extinction_at
    float clear_cells; // of air beyond it
    int volume;        // the densest
};

// `p` is in the atlas, and `cell_m` is the length of a cell along the ray.
probe probe_volume(volume_record volume, int index, vec3 p, float cell_m, float distance_m,
                   float jitter) {
    traits here = traits_at(volume, p);
    float profile = profile_at(volume, p);
    COUNT_WORK(1u, 0u);
    NOTE_DISTANCE(here, distance_m);
    if (profile <= least_erosion(volume)) {
        return probe(0.0, 1.0, clear_cells(volume, here), index);
    }
    float footprint_m = footprint_at(distance_m);
    vec4 noise = noise_at(volume, p, here, noise_level(volume, footprint_m, jitter));
    vec2 found = filtered_cloud(volume, profile, here, noise, filter_width(footprint_m, cell_m));
    return probe(found.x, found.y, 0.0, index);
}

// The volumes of a stretch add their extinction. The densest lends its material and its light
// cache, which has the shadows of all.
probe probe_overlap(stretch held, vec3 world, float cell_m, float ring_m, float distance_m,
                    float jitter) {
    probe sum = probe(0.0, 1.0, FAR_AWAY_M, held.first);
    float densest = 0.0;
    for (int index = held.first; index <= held.last; index = next_held(held, index)) {
        if (is_held(held, index, ring_m)) {
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, world);
            if (is_near_box(volume, p)) {
                probe part = probe_volume(volume, index, p, cell_m, distance_m, jitter);
                sum = probe(sum.extinction + part.extinction, min(sum.shortfall, part.shortfall),
                            min(sum.clear_cells, part.clear_cells),
                            part.extinction > densest ? index : sum.volume);
                densest = max(densest, part.extinction);
            }
        }
    }
    sum.clear_cells = sum.clear_cells < FAR_AWAY_M ? sum.clear_cells : 0.0;
    return sum;
}

bool is_too_long(float step_m, float extinction_change, float pixel_m, float transmittance) {
    return transmittance * extinction_change * step_m > STEP_TOLERANCE * settings.step_scale &&
           step_m > LEAST_STEP_PIXELS * settings.step_scale * pixel_m;
}

// `overlaps` must be a constant. Without it there is one grid, which stays in registers.
void march_mixed(inout path so_far, ray view, vec2 span, float jitter, stretch held,
                 bool overlaps) {
    volume_record volume = volumes[held.first];
    // This changes nothing, but lets the compiler drop the code for carved cloud.
    volume.edge_sharpening = overlaps ? volume.edge_sharpening : 0.0;
    float length_m = span.y - span.x;
    vec3 origin = view.origin + view.direction * span.x;
    vec3 direction = overlaps ? view.direction : atlas_direction(volume, view.direction);
    origin = overlaps ? origin : in_box(volume, atlas_point(volume, origin));
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y));
    float cell_m = overlaps ? finest_cell_of(held, view, span) : cell_length_along(direction);
    pace usual = pace_of(volume, cell_m, overlaps);
    bool is_weather = overlaps && held.first >= field.placed_count;
    step_setting setting =
        setting_of(volume, held.last, view, length_m, float(is_weather), usual.point_m, jitter);

    // The last sample that was kept. The first step has no length, and finds what is at the start.
    float at = 0.0;
    vec2 behind = vec2(0.0, 1.0); // its extinction and shortfall
    int densest = held.first;
    float step_m = 0.0;
    float step_share = 1.0 - jitter;
    for (int i = 0; i < MAX_STEPS && at < length_m; i++) {
        float next = min(at + step_m, length_m);
        float distance_m = span.x + next;
        vec3 p = origin + direction * next;
        probe here = overlaps ? probe_overlap(held, p, cell_m, ring_m, distance_m, jitter)
                              : probe_volume(volume, held.first, p, cell_m, distance_m, jitter);
        vec2 found = vec2(here.extinction, min(here.shortfall, UNKNOWN_SHORTFALL));
        float footprint_m = footprint_at(distance_m);
        if (behind.x + found.x > 0.0) {
            step_m = next - at;
            if (!is_weather &&
                is_too_long(step_m, found.x - behind.x, filter_width(footprint_m, cell_m),
                            so_far.transmittance)) {
                step_m *= 0.5;
                step_share = 0.25;
                continue;
            }
            densest = found.x > 0.0 ? here.volume : densest;
            so_far.reach_m = overlaps && densest != so_far.volume ? -1.0 : so_far.reach_m;
            if (take_step(so_far, densest, behind, found, distance_m, step_m, setting)) {
                break;
            }
        }
        at = next + skipped(usual, here.clear_cells);
        behind = found;
        step_m = step_share *
                 step_length(usual, distance_m, here.shortfall,
                             setting.faces_key_light ? 1.0 : haste_of(so_far.transmittance));
        step_share = 1.0;
    }
}
