// The transmittance along a ray, for the few rays with something bright behind them. The march's own
// is too coarse for those: its steps are jittered and lengthen as the ray turns opaque, and it stops
// early. This takes short, even steps, and does no shading.
#include "field/density.glsl"
#include "render/stepping.glsl"

// Above this transmittance, the march's own steps are short enough.
const float EXACT_BELOW = 0.2;
// The least transmittance that a 16-bit float holds.
const float DEEPEST_SEEN = 16.6;
// Distant weather is drawn thinner than it is, but only so much as still looks opaque. Beyond this
// optical depth its true extinction counts, or the sun would shine through a thunderstorm.
const float LOOKS_OPAQUE = 5.0;
const float EXACT_STEP_CELLS = 0.25;

// Adds the optical depth of a span of a stretch, by the midpoint rule.
void add_optical_depth(inout float depth, ray view, vec2 span, stretch held) {
    vec3 origin = view.origin + view.direction * span.x;
    float length_m = span.y - span.x;
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y));
    float step_cells = EXACT_STEP_CELLS;
    float at = 0.0;
    for (int i = 0; i < MAX_STEPS && at < length_m && depth < DEEPEST_SEEN; i++) {
        float step_m = min(step_cells * held.finest_cell_m, length_m - at);
        float sample_m = at + 0.5 * step_m;
        float clear_cells = FAR_AWAY_M;
        step_cells = 1.0;
        for (int index = held.first; index <= held.last; index = next_within(index, held.last)) {
            if (index != held.first && index != held.last && !is_in_ring(index, ring_m)) {
                continue;
            }
            volume_record volume = volumes[index];
            vec3 p = seen_point(volume, origin + view.direction * sample_m);
            // Rounding can put a point on a box's face outside it, so the test is a little wide.
            vec3 slack = 0.25 / frame.atlas_size;
            if (!is_in_box(p, volume.box_min - slack, volume.box_max + slack)) {
                continue;
            }
            traits here = traits_at(p);
            float shortfall;
            float extinction = extinction_at(volume, p, here, noise_level(volume, footprint_at(span.x + sample_m), 0.5), shortfall);
            depth += extinction * step_m * (depth > LOOKS_OPAQUE ? volume.thinning : 1.0);
            clear_cells = min(clear_cells, clearance(volume, here));
            // A carved cloud's shortfall tells how far off it is. A density grid gives no warning.
            step_cells = min(step_cells, max(4.0 * shortfall * volume.firming, EXACT_STEP_CELLS));
        }
        at = max(at + step_m, clear_cells < FAR_AWAY_M ? sample_m + clear_cells * held.finest_cell_m : 0.0);
    }
}

float exact_transmittance(ivec2 pixel, ray view, float end_m) {
    float at = near_plane_distance(view);
    float ground_m = distance_to_ground(view);
    float through_billboards = 1.0;
#ifdef BILLBOARD_MARCH
    quad_cursor cursor = quads_at(min(pixel, frame.viewport.zw - 1));
    for (;;) {
        quad_hit hit = next_hit(cursor, view, vec2(at, end_m), ground_m);
        if (hit.index < 0) {
            break;
        }
        through_billboards *= 1.0 - share_before(hit.index, hit.distance_m, end_m) * opacity_of(hit);
    }
#endif
    float depth = 0.0;
    ivec2 resume = ivec2(0, frame.placed_count);
    while (at < end_m && depth < DEEPEST_SEEN) {
        stretch next = stretch_from(view, at, ground_m, resume);
        vec2 span = min(next.span, end_m);
        add_optical_depth(depth, view, span, next);
        at = span.y;
    }
    return depth < DEEPEST_SEEN ? through_billboards * exp(-depth) : 0.0;
}
