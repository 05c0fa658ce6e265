// A ray march for extinction alone, for shadow maps and queries. Unlike a view's ray, the line need
// not start at the eye. Optical depths add up, so each volume is walked by itself.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "render/camera.glsl"

struct walker {
    ray line;
    float step_cells;
    bool looks_ahead; // whether later steps are tested for cloud along with each sample
    float ring_blend; // a cascade blends into the next over this share of its outer radius
    vec2 footprint;   // detail smaller than x + y * (distance from the eye) is filtered out
};

// The including kernel defines these. The first receives each step's cloud, and the second ends the
// walk.
void accumulate(float optical_depth, float start_m, float length_m);
bool is_dark();

const vec2 NO_SPAN = vec2(FAR_AWAY_M, -FAR_AWAY_M);
// Where the profile is well short of forming cloud, steps may be this long.
const float OUTSIDE_STEP_CELLS = 0.5;
// Weather that has less than this optical depth in a cell, such as cirrus, has no surface to miss,
// and its steps are longer by this factor. That adds a twentieth to a shadow map's error.
const float THIN_CELL_DEPTH = 0.5;
const float THIN_STEPS = 1.7;
// A dispatch lasts as long as its longest lines, which mostly pass close by cloud without meeting
// it. So a span of over this many steps tests this many steps ahead: a GPU waits little longer for
// several fetches than for one.
const float LONG_SPAN_STEPS = 24.0;
const int LOOKAHEAD_STEPS = 3;

// A guard against endless loops: over twice the steps of the largest volume at the best quality.
int steps_left = 1 << 15;

vec2 overlap_of(vec2 a, vec2 b) {
    return vec2(max(a.x, b.x), min(a.y, b.y));
}

// No cascade is walked beyond this distance from the eye.
float cascade_limit_m = FAR_AWAY_M;

// The shell around the eye in which a volume is used: it fades in up to the radius x, and out up to
// y.
vec2 ring_of(int index) {
    if (index < field.placed_count) {
        return vec2(0.0, FAR_AWAY_M);
    }
    return min(vec2(volumes[index].inner_m, volumes[index].outer_m), cascade_limit_m);
}

float share_beyond(walker walk, float radius_m, float distance_m) {
    return radius_m > 0.0 ? smoothstep(1.0 - walk.ring_blend, 1.0, distance_m / radius_m) : 1.0;
}

float share_in_ring(walker walk, vec2 ring, float distance_m) {
    return share_beyond(walk, ring.x, distance_m) - share_beyond(walk, ring.y, distance_m);
}

// The two spans of a line between a cascade's base and top. The layer is curved, so a line can dip
// under it and come up through it again.
vec4 layer_crossings(volume_record cascade, ray line) {
    float height = seen_point(cascade, line.origin).y;
    float rise = seen_direction(cascade, line.origin, line.direction).y;
    float bend = cascade.curve * dot(line.direction.xz, line.direction.xz);
    vec2 under_top = below_zero(bend, rise, height - cascade.box_max.y);
    vec2 under_base = below_zero(bend, rise, height - cascade.box_min.y);
    return under_base.x < under_base.y ? vec4(under_top.x, under_base, under_top.y)
                                       : vec4(under_top, NO_SPAN);
}

// The spans of a line in a volume's box. A placed volume has no second one.
vec4 crossings_of(volume_record volume, ray line) {
    vec3 p = atlas_point(volume, line.origin);
    vec3 direction = atlas_direction(volume, line.direction);
    if (volume.family == 0) {
        return vec4(box_span(p, direction, volume.box_min, volume.box_max), NO_SPAN);
    }
    vec2 within_sides = box_span(p.xzz, direction.xzz, volume.box_min.xzz, volume.box_max.xzz);
    vec4 crossings = layer_crossings(volume, line);
    return vec4(overlap_of(crossings.xy, within_sides), overlap_of(crossings.zw, within_sides));
}

// The least and the greatest distance from the eye along a span.
vec2 distances_along(ray line, vec2 span) {
    float nearest = clamp(-dot(line.origin, line.direction), span.x, span.y);
    return vec2(length(line.origin + line.direction * nearest),
                max(length(line.origin + line.direction * span.x),
                    length(line.origin + line.direction * span.y)));
}

float detailed_extinction(walker walk, volume_record volume, vec3 p, traits here, float distance_m,
                          out float shortfall) {
    // The test lets a compiler see that a constant footprint has a constant level.
    float widening_m = walk.footprint.y > 0.0 ? walk.footprint.y * distance_m : 0.0;
    float level = noise_level(volume, walk.footprint.x + widening_m, 0.5);
    return extinction_at(volume, p, here, level, shortfall);
}

// One volume's extinction at a point.
float point_extinction(walker walk, int index, vec3 world) {
    volume_record volume = volumes[index];
    vec3 p = seen_point(volume, world);
    if (!is_in_box(p, volume.box_min, volume.box_max)) {
        return 0.0;
    }
    float shortfall;
    return detailed_extinction(walk, volume, p, traits_at(volume, p), length(world), shortfall) *
           share_in_ring(walk, ring_of(index), length(world));
}

// Integrates one volume's extinction over a span within its box, by the trapezium rule. Empty space
// is skipped in whole steps, so that neighbouring lines keep their samples side by side.
void walk_span(walker walk, int index, vec2 span) {
    vec2 ring = ring_of(index);
    float hollow_m = ring.x * (1.0 - walk.ring_blend);
    if (!(span.x < span.y && ring.x < ring.y)) {
        return;
    }
    vec2 distances_m = distances_along(walk.line, span);
    if (distances_m.x >= ring.y || distances_m.y <= hollow_m) {
        return;
    }
    volume_record volume = volumes[index];
    vec3 start = walk.line.origin + walk.line.direction * span.x;
    vec3 origin = in_box(volume, seen_point(volume, start));
    vec3 direction = seen_direction(volume, start, walk.line.direction);
    float bend = volume.curve * dot(walk.line.direction.xz, walk.line.direction.xz);
    float length_m = span.y - span.x;
    // A bent line crosses cells fastest at one of its ends.
    float cell_m = min(cell_length_along(direction),
                       cell_length_along(direction + vec3(0.0, 2.0 * bend * length_m, 0.0)));
    bool is_thin = volume.family != 0 && volume.extinction_per_m * cell_m < THIN_CELL_DEPTH;
    float fine_m = walk.step_cells * cell_m * (is_thin ? THIN_STEPS : 1.0);
    bool looks_ahead = walk.looks_ahead && length_m > LONG_SPAN_STEPS * fine_m;
    // The line is nearest the eye this far along, and then this far from it.
    float nearest_at = -dot(start, walk.line.direction);
    float nearest_m = length(start + walk.line.direction * nearest_at);

    float step_m = 0.0; // that led to the sample
    for (float at = 0.0; steps_left > 0; steps_left--) {
        vec3 p = origin + (direction + vec3(0.0, bend * at, 0.0)) * at;
        float distance_m = length(vec2(nearest_m, at - nearest_at));
        traits here = traits_at(volume, p);
        float empty_steps = 0.0;
        if (looks_ahead) {
            for (int i = LOOKAHEAD_STEPS; i > 0; i--) {
                float later = min(at + float(i) * fine_m, length_m);
                vec3 ahead = origin + (direction + vec3(0.0, bend * later, 0.0)) * later;
                empty_steps =
                    profile_at(volume, ahead) > least_erosion(volume) ? 0.0 : empty_steps + 1.0;
            }
        }
        float shortfall;
        float extinction = detailed_extinction(walk, volume, p, here, distance_m, shortfall);
        if (extinction > 0.0) {
            // A sample stands for half of the step on each side, but not for any that was skipped.
            vec2 halves_m = 0.5 * min(vec2(step_m, length_m - at), fine_m);
            float own_m = halves_m.x + halves_m.y;
            accumulate(extinction * share_in_ring(walk, ring, distance_m) * own_m,
                       span.x + at - halves_m.x, own_m);
        }
        if (at >= length_m || is_dark()) {
            break;
        }
        float clear_m = cell_m * max(clearance(volume, here), min(shortfall, OUTSIDE_STEP_CELLS));
        clear_m = max(clear_m, max(hollow_m - distance_m, distance_m - ring.y));
        float next = min(at + fine_m * max(floor(clear_m / fine_m), empty_steps + 1.0), length_m);
        step_m = next - at;
        at = next;
    }
}
