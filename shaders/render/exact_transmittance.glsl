// The transmittance along a ray, for the few rays with something bright behind them. The march's
// own is too coarse for those: its steps are jittered and lengthen as the ray turns opaque, and it
// stops early. This takes short, even steps, and does no shading. Several invocations can share one
// ray.
#include "field/density.glsl"
#include "render/stretches.glsl"

// The least transmittance that a 16-bit float holds.
const float DEEPEST_SEEN = 16.6;
const float EXACT_STEP_CELLS = 0.25;

// Adds the optical depth of a span of a stretch, by the midpoint rule.
void add_optical_depth(inout float depth, ray view, vec2 span, stretch held) {
    vec3 origin = view.origin + view.direction * span.x;
    float length_m = span.y - span.x;
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y));
    float cell_m = finest_cell_of(held, view, span);
    float step_cells = EXACT_STEP_CELLS;
    float at = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m && depth < DEEPEST_SEEN; i++) {
        float step_m = min(step_cells * cell_m, length_m - at);
        float sample_m = at + 0.5 * step_m;
        float clear_cells = FAR_AWAY_M;
        step_cells = 1.0;
        for (int index = held.first; index <= held.last; index = next_held(held, index)) {
            if (!is_held(held, index, ring_m)) {
                continue;
            }
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, origin + view.direction * sample_m);
            if (!is_near_box(volume, p)) {
                continue;
            }
            traits here = traits_at(volume, p);
            float shortfall;
            float extinction =
                extinction_at(volume, p, here,
                              noise_level(volume, footprint_at(span.x + sample_m), 0.5), shortfall);
            depth += extinction * step_m;
            clear_cells = min(clear_cells, clearance(volume, here));
            // A carved cloud's shortfall tells how far off it is. A density grid gives no warning.
            step_cells =
                min(step_cells, max(4.0 * shortfall * volume.edge_sharpening, EXACT_STEP_CELLS));
        }
        at = max(at + step_m, clear_cells < FAR_AWAY_M ? sample_m + clear_cells * cell_m : 0.0);
    }
}

// Of a ray's optical depth, the share of one of `count` invocations: that part of every stretch.
float share_of_optical_depth(ray view, float end_m, int part, int count) {
    float at = near_plane_distance(view);
    float ground_m = distance_to_ground(view);
    float depth = 0.0;
    ivec2 resume = ivec2(0, field.placed_count);
    while (at < end_m && depth < DEEPEST_SEEN) {
        stretch next = stretch_from(view, at, ground_m, resume);
        vec2 span = min(next.span, end_m);
        add_optical_depth(depth, view,
                          span.x + (span.y - span.x) * vec2(part, part + 1) / float(count), next);
        at = span.y;
    }
    return depth;
}

// From the sum of those shares.
float transmittance_of(float depth) {
    return depth < DEEPEST_SEEN ? exp(-depth) : 0.0;
}
