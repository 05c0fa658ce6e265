// Cuts a view's ray into stretches, over each of which the set of volumes around it stays the same.
#include "field/volume_set.glsl"
#include "render/camera.glsl"

// Far more than the largest volume needs; it only ends a ray whose numbers have overflowed.
const int MAX_STEPS = 1 << 18;

// Up to three volumes are named by their indices, since searching for them at each step takes
// longer than sampling them.
struct stretch {
    vec2 span; // at FAR_AWAY_M if there is none
    int first;
    int middle; // `first` if none lies between, and SEVERAL if more than one does
    int last;
};

const int SEVERAL = -1;
const stretch NO_STRETCH = stretch(vec2(FAR_AWAY_M), 0, 0, 0);

// A distance along the ray, in the terms of the cascades' inner_m and outer_m.
float ring_distance(ray view, float at) {
    return at + length(view.origin);
}

// The next volume that may be one of a stretch's own, or MAX_VOLUMES.
int next_held(stretch held, int index) {
    return held.middle == SEVERAL ? next_within(index, held.last)
           : index < held.middle  ? held.middle
           : index < held.last    ? held.last
                                  : MAX_VOLUMES;
}

// Rules out the cascades among those that serve other distances.
bool is_held(stretch held, int index, float ring_m) {
    return held.middle != SEVERAL || index == held.first || index == held.last ||
           index < field.placed_count ||
           (ring_m >= volumes[index].inner_m && ring_m < volumes[index].outer_m);
}

// The shortest length of a cell along a span. A bent ray crosses cells fastest at one of its ends.
float cell_length_over(volume_record volume, ray view, vec2 span) {
    vec3 entering = seen_direction(volume, view.origin + view.direction * span.x, view.direction);
    float leaving = entering.y + 2.0 * volume.curve * dot(view.direction.xz, view.direction.xz) *
                                     (span.y - span.x);
    return cell_length_along(vec3(entering.x, max(abs(entering.y), abs(leaving)), entering.z));
}

float finest_cell_of(stretch held, ray view, vec2 span) {
    float ring_m = ring_distance(view, 0.5 * (span.x + span.y));
    float cell_m = FAR_AWAY_M;
    for (int index = held.first; index <= held.last; index = next_held(held, index)) {
        if (is_held(held, index, ring_m)) {
            cell_m = min(cell_m, cell_length_over(volumes[index], view, span));
        }
    }
    return cell_m;
}

// The first part of `span` after `at` in which the ray is within a cascade's heights. It can dip
// under a layer and come up through it again.
vec2 span_in_heights(int cascade, ray view, float at, vec2 span) {
    float curve = 0.5 / planet.radius_m;
    float bend = curve * dot(view.direction.xz, view.direction.xz);
    float rise = view.direction.y + 2.0 * curve * dot(view.origin.xz, view.direction.xz);
    vec2 over = view.origin.y + curve * dot(view.origin.xz, view.origin.xz) - heights_of(cascade);
    vec2 under_base = below_zero(bend, rise, over.x);
    vec2 under_top = below_zero(bend, rise, over.y);
    span = vec2(max(span.x, under_top.x), min(span.y, under_top.y));
    return max(at, span.x) < under_base.x ? vec2(span.x, min(span.y, under_base.x))
                                          : vec2(max(span.x, under_base.y), span.y);
}

// Returns whether the span is still ahead.
bool note_span(inout stretch found, int index, vec2 span, float at) {
    span.x = max(span.x, at);
    if (!(span.x < span.y)) {
        return false;
    }
    if (span.x > found.span.x) {
        found.span.y = min(found.span.y, span.x);
    } else if (span.x < found.span.x) {
        found = stretch(vec2(span.x, min(found.span.x, span.y)), index, index, index);
    } else {
        found = stretch(vec2(span.x, min(found.span.y, span.y)), found.first,
                        found.middle == found.first ? found.last : SEVERAL, index);
    }
    return true;
}

// The next stretch from `at`. `resume` holds the first placed volume and the first cascade that the
// ray has not left behind.
stretch stretch_from(ray view, float at, float ground_m, inout ivec2 resume) {
    stretch found = NO_STRETCH;
    float origin_m = length(view.origin);
    bool is_ahead = false;
    for (int i = resume.x < field.placed_count ? next_volume(resume.x) : MAX_VOLUMES;
         i < field.placed_count && volumes[i].near_m - origin_m < found.span.y;
         i = next_volume(i + 1)) {
        volume_record volume = volumes[i];
        vec2 span =
            box_span(atlas_point(volume, view.origin), atlas_direction(volume, view.direction),
                     volume.box_min, volume.box_max);
        is_ahead = note_span(found, i, span, at) || is_ahead;
        resume.x = is_ahead ? resume.x : i + 1;
    }
    is_ahead = false;
    for (int i = next_volume(resume.y); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        vec2 span = vec2(volumes[i].inner_m, volumes[i].outer_m) - origin_m;
        span.y = min(span.y, ground_m);
        if (span.x >= found.span.y) {
            is_ahead = true;
        } else if (at < span.y) {
            is_ahead = note_span(found, i, span_in_heights(i, view, at, span), at) || is_ahead;
        }
        resume.y = is_ahead ? resume.y : i + 1;
    }
    return found;
}
