// A ray march for extinction alone, through placed volumes and weather, for shadow maps and
// queries. Unlike a view's ray, the line need not start at the eye.
#include "field/density.glsl"
#include "render/spans.glsl"

struct walker {
    ray line;
    float step_cells;
    float ring_blend;   // a cascade blends into the next over this share of its outer radius
    vec2 footprint;     // detail smaller than x + y * (distance from the eye) is filtered out
    bool blends_levels; // whether the noise is trilinear, or from the nearest mip level
};

// The including kernel defines these. The first receives each step's cloud, and the second ends the
// walk.
void accumulate(float optical_depth, float end_m, float length_m);
bool is_dark();

// An interval of the line over which the set of volumes around it stays the same.
struct interval {
    float end_m;
    int first; // MAX_VOLUMES if there is none
    int last;
    float cell_m; // the finest of theirs
};

// The distance from the eye at which a cascade starts: 0 if the finer ones have not been built.
float inner_radius(int index) {
    return index > field.placed_count && volumes[index - 1].family == volumes[index].family
               ? volumes[index].inner_m
               : 0.0;
}

vec2 sphere_span(ray line, float radius_m) {
    // The last ring has no end, and its square must not overflow.
    radius_m = min(radius_m, 1e15);
    return below_zero(1.0, 2.0 * dot(line.origin, line.direction),
                      dot(line.origin, line.origin) - radius_m * radius_m);
}

// The first interval of the line that ends after `at` and lies in a cascade's ring: the shell
// around the eye in which that cascade is used.
vec2 ring_span(walker walk, int index, float at) {
    vec2 outer = sphere_span(walk.line, volumes[index].outer_m);
    vec2 inner = sphere_span(walk.line, inner_radius(index) * (1.0 - walk.ring_blend));
    return at < inner.x ? vec2(outer.x, min(outer.y, inner.x)) : vec2(inner.y, outer.y);
}

vec2 placed_span(volume_record volume, ray line) {
    return box_span(atlas_point(volume, line.origin), atlas_direction(volume, line.direction),
                    volume.box_min, volume.box_max);
}

interval interval_from(walker walk, float at, float end_m) {
    interval found = interval(end_m, MAX_VOLUMES, 0, FAR_AWAY_M);
    for (int i = next_volume(0); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        vec2 span;
        if (i < field.placed_count) {
            span = placed_span(volumes[i], walk.line);
        } else {
            vec2 ring = ring_span(walk, i, at);
            if (!(max(ring.x, at) < min(ring.y, found.end_m))) {
                continue;
            }
            span = cascade_span(volumes[i], walk.line, at, vec2(-FAR_AWAY_M, FAR_AWAY_M));
            // A line can cross both the layer and the ring twice. If these crossings do not
            // overlap, the later ones still may.
            span = at < span.y && span.x < span.y ? vec2(max(span.x, ring.x), min(span.y, ring.y))
                                                  : vec2(-FAR_AWAY_M);
            found.end_m = at < span.y && span.y <= span.x ? min(found.end_m, span.x) : found.end_m;
        }
        if (span.x < span.y && at < span.y) {
            found.end_m = min(found.end_m, at < span.x ? span.x : span.y);
            if (span.x <= at) {
                vec3 world = walk.line.origin + walk.line.direction * at;
                found.first = min(found.first, i);
                found.last = i;
                found.cell_m =
                    min(found.cell_m,
                        cell_length_along(seen_direction(volumes[i], world, walk.line.direction)));
            }
        }
    }
    return found;
}

float share_beyond(walker walk, float ring_m, float distance_m) {
    return ring_m > 0.0 ? smoothstep(ring_m * (1.0 - walk.ring_blend), ring_m, distance_m) : 1.0;
}

float detailed_extinction(walker walk, volume_record volume, vec3 p, traits here, float distance_m,
                          out float shortfall) {
    float level = noise_level(volume, walk.footprint.x + walk.footprint.y * distance_m, 0.5);
    if (!walk.blends_levels || level <= 0.0) {
        return extinction_at(volume, p, here, level, shortfall);
    }
    return mix(extinction_at(volume, p, here, floor(level), shortfall),
               extinction_at(volume, p, here, floor(level) + 1.0), fract(level));
}

// Samples one volume: adds its extinction to found.x, and lowers found.y to its safe step in cells.
void sample_volume(inout vec2 found, walker walk, volume_record volume, float inner_m, vec3 world) {
    vec3 p = seen_point(volume, world);
    // Rounding can put a point on a box's face outside it, so the test is a little wide.
    vec3 slack = 0.25 / field.atlas_size;
    if (!is_in_box(p, volume.box_min - slack, volume.box_max + slack)) {
        return;
    }
    float distance_m = length(world);
    traits here = traits_at(volume, p);
    float shortfall;
    float extinction = detailed_extinction(walk, volume, p, here, distance_m, shortfall);
    if (extinction > 0.0) {
        found.x +=
            extinction * (volume.family == 0 ? 1.0
                                             : share_beyond(walk, inner_m, distance_m) -
                                                   share_beyond(walk, volume.outer_m, distance_m));
    }
    // Where the density is well short of forming cloud, longer steps are safe.
    found.y = min(found.y, max(clearance(volume, here), min(shortfall, 0.5)));
}

// The same for the chosen volumes from `first` to `last`.
vec2 sample_volumes(walker walk, vec3 world, int first, int last) {
    vec2 found = vec2(0.0, FAR_AWAY_M);
    for (int i = first; i <= last; i = next_within(i, last)) {
        sample_volume(found, walk, volumes[i], inner_radius(i), world);
    }
    return found;
}

// Integrates the extinction over a span by the trapezium rule, skipping empty space.
void walk_span(walker walk, vec2 span) {
    // A guard against endless loops: over twice the steps of the largest volume at the best
    // quality.
    int steps_left = 1 << 15;
    float at = span.x;
    while (at < span.y && !is_dark() && steps_left-- > 0) {
        interval next = interval_from(walk, at, span.y);
        if (next.first > next.last) {
            at = next.end_m;
            continue;
        }
        // Most intervals have one volume, so its record is loaded once, outside the loop.
        volume_record last = volumes[next.last];
        float inner_m = inner_radius(next.last);
        float fine_m = walk.step_cells * next.cell_m;
        // The first step has no length, and finds what is at the start.
        float step_m = 0.0;
        float behind = 0.0;
        for (; at < next.end_m && !is_dark() && steps_left > 0; steps_left--) {
            at = step_m < next.end_m - at ? at + step_m : next.end_m;
            vec3 world = walk.line.origin + walk.line.direction * at;
            vec2 here = sample_volumes(walk, world, next.first, next.last - 1);
            sample_volume(here, walk, last, inner_m, world);
            float depth = 0.5 * (behind * step_m + here.x * min(step_m, fine_m));
            if (depth > 0.0) {
                accumulate(depth, at, min(step_m, fine_m));
            }
            behind = here.x;
            // Far from the eye a float may not resolve a short step.
            step_m = max(here.y < FAR_AWAY_M ? here.y * next.cell_m : next.cell_m,
                         max(fine_m, 1e-6 * abs(at)));
            step_m = min(step_m, next.end_m - at);
        }
        at = next.end_m;
    }
}

vec2 span_union(vec2 whole, vec2 span, vec2 limits) {
    span = vec2(max(span.x, limits.x), min(span.y, limits.y));
    return span.x < span.y ? vec2(min(whole.x, span.x), max(whole.y, span.y)) : whole;
}

// The span within `limits` from the first possible cloud to the last. A line can dip under a curved
// layer and come up through it again; that second crossing counts only if `comes_back`.
vec2 cloudy_span(ray line, vec2 limits, bool comes_back) {
    vec2 whole = vec2(FAR_AWAY_M, -FAR_AWAY_M);
    for (int i = next_volume(0); i < field.placed_count; i = next_volume(i + 1)) {
        whole = span_union(whole, placed_span(volumes[i], line), limits);
    }
    for (int i = field.placed_count; i < field.volume_count; i++) {
        if (i + 1 == field.volume_count || volumes[i + 1].family != volumes[i].family) {
            whole = span_union(whole, cascade_span(volumes[i], line, limits.x, limits), limits);
            whole =
                comes_back
                    ? span_union(whole, cascade_span(volumes[i], line, FAR_AWAY_M, limits), limits)
                    : whole;
        }
    }
    return whole;
}
