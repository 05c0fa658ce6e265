// Marches a stretch that has one volume of carved cloud, which is nearly all of most pictures.
//
// The loop is bound by the latency of its fetches. So the next step is chosen from the profile
// alone, and the next profile is fetched while this sample's noise is.
#include "field/pixel_filter.glsl"
#include "render/pace.glsl"
#include "render/step.glsl"
#include "render/stretches.glsl"

// The part of a span that is over a cascade. Its ring can go beyond its sides, as an inset's does.
vec2 span_within_sides(volume_record cascade, ray view, vec2 span) {
    const vec3 level = vec3(1.0, 0.0, 1.0);
    vec2 sides = box_span(atlas_point(cascade, view.origin) * level,
                          atlas_direction(cascade, view.direction) * level,
                          vec3(cascade.box_min.x, -1.0, cascade.box_min.z),
                          vec3(cascade.box_max.x, 1.0, cascade.box_max.z));
    return vec2(max(span.x, sides.x), min(span.y, sides.y));
}

void march_carved(inout path so_far, volume_record volume, ray view, vec2 span, float jitter,
                  int index) {
    if (volume.family != 0) {
        span = span_within_sides(volume, view, span);
    }
    if (!(span.x < span.y)) {
        return;
    }
    float length_m = span.y - span.x;
    vec3 start = view.origin + view.direction * span.x;
    vec3 origin = in_box(volume, seen_point(volume, start));
    vec3 direction = seen_direction(volume, start, view.direction);
    float bend = volume.curve * dot(view.direction.xz, view.direction.xz);
    // The way through the noise is a parabola too.
    vec3 noise_origin = unwarped_noise_point(volume, origin);
    vec2 drop = direction.xz * volume.noise_drop.zw;
    vec3 noise_direction =
        transform(volume.noise_rows,
                  vec4(direction.x, direction.y - 2.0 * dot(drop, origin.xz - volume.noise_drop.xy),
                       direction.z, 0.0));
    vec3 noise_bend =
        transform(volume.noise_rows, vec4(0.0, bend - dot(drop, direction.xz), 0.0, 0.0));
    float cell_m = cell_length_over(volume, view, span);
    pace usual = pace_of(volume, cell_m, false);
    step_setting setting =
        setting_of(volume, index, view, length_m, volume.edge_sharpening, usual.point_m, jitter);

    // The sample in hand. The first is at the start, and ends a step of no length.
    float at = 0.0;
    float step_m = 0.0;
    traits here = traits_at(volume, origin);
    float profile = profile_at(volume, origin);
    vec2 behind = vec2(0.0); // the extinction and the shortfall of the one before
    float haste = setting.faces_key_light ? 1.0 : haste_of(so_far.transmittance);
    float step_share = 1.0 - jitter;
    for (int i = 0; i < MAX_STEPS; i++) {
        float distance_m = span.x + at;
        COUNT_WORK(1u, 0u);
        NOTE_DISTANCE(here, distance_m);
        float footprint_m = footprint_at(distance_m);
        bool is_near_cloud = profile > least_erosion(volume);
        float from = is_near_cloud ? at : at + skipped(usual, clear_cells(volume, here));
        float ahead_m =
            is_near_cloud
                ? step_length(usual, distance_m, FRINGE_SHORTFALL * volume.detail - profile, haste)
                : usual.empty_m;
        float next = min(from + step_share * ahead_m, length_m);
        vec3 p = origin + vec3(direction.x, direction.y + bend * next, direction.z) * next;
        traits ahead = traits_at(volume, p);
        float profile_ahead = profile_at(volume, p);

        vec2 found = vec2(0.0, UNKNOWN_SHORTFALL);
        if (is_near_cloud) {
            vec4 noise = noise_at(noise_origin + (noise_direction + noise_bend * at) * at +
                                      MOST_WARP * here.warp,
                                  noise_level(volume, footprint_m, jitter));
            found =
                filtered_carving(volume, profile, here, noise, filter_width(footprint_m, cell_m));
        }
        if (behind.x + found.x > 0.0) {
            if (take_step(so_far, index, behind, found, distance_m, step_m, setting)) {
                break;
            }
            haste = setting.faces_key_light ? 1.0 : haste_of(so_far.transmittance);
        }
        if (!(from < length_m)) {
            break;
        }
        at = next;
        step_m = next - from;
        here = ahead;
        profile = profile_ahead;
        behind = found;
        step_share = 1.0;
    }
}
