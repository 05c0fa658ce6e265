// Intersects a view's ray with the placed volumes and the cascades.
#include "field/volume_set.glsl"
#include "render/camera.glsl"

// The distances to the nearest and the farthest geometry in a block of pixels.
vec2 stops_in(ivec2 block, ray view) {
    vec2 stops = vec2(FAR_AWAY_M, 0.0);
    for (int y = 0; y < ray_grid.block_side; y++) {
        for (int x = 0; x < ray_grid.block_side; x++) {
            ivec2 pixel = block * ray_grid.block_side + ivec2(x, y);
            float distance_m = geometry_distance(pixel, view);
            float nearer_m = target.depth_samples > 0
                                 ? distance_at_depth(depth_texel(pixel).g, view)
                                 : distance_m;
            stops = vec2(min(stops.x, nearer_m), max(stops.y, distance_m));
        }
    }
    return stops;
}

// A distance along the ray, in the terms of the cascades' inner_m and outer_m.
float ring_distance(ray view, float at) {
    return at + length(view.origin);
}

bool is_in_ring(int index, float ring_m) {
    return index < field.placed_count ||
           (ring_m >= volumes[index].inner_m && ring_m < volumes[index].outer_m);
}

// Where the ray meets sea level or, for an eye below that, a level just under the eye.
float distance_to_ground(ray view) {
    float curve = 0.5 / planet.radius_m;
    vec2 under = below_zero(curve * dot(view.direction.xz, view.direction.xz),
                            view.direction.y + 2.0 * curve * dot(view.origin.xz, view.direction.xz),
                            max(planet.eye_altitude_m + view.origin.y, 1.0) +
                                curve * dot(view.origin.xz, view.origin.xz));
    return under.x > 0.0 ? under.x : FAR_AWAY_M;
}

// The first part of the ray in a cascade that ends after `at`. A ray can dip under a layer and come
// up through it again.
vec2 cascade_span(volume_record cascade, ray view, float at, vec2 span) {
    vec3 p = seen_point(cascade, view.origin);
    vec3 direction = seen_direction(cascade, view.origin, view.direction);
    vec2 within_sides = box_span(p * vec3(1.0, 0.0, 1.0), direction * vec3(1.0, 0.0, 1.0),
                                 vec3(cascade.box_min.x, -1.0, cascade.box_min.z),
                                 vec3(cascade.box_max.x, 1.0, cascade.box_max.z));
    float bend = cascade.curve * dot(view.direction.xz, view.direction.xz);
    vec2 under_top = below_zero(bend, direction.y, p.y - cascade.box_max.y);
    vec2 under_base = below_zero(bend, direction.y, p.y - cascade.box_min.y);
    span = vec2(max(span.x, max(within_sides.x, under_top.x)),
                min(span.y, min(within_sides.y, under_top.y)));
    return max(at, span.x) < under_base.x ? vec2(span.x, min(span.y, under_base.x))
                                          : vec2(max(span.x, under_base.y), span.y);
}

// The next interval of a ray that is in any volume. It ends where the set of volumes around the ray
// changes. `first` and `last` bound their indices.
struct stretch {
    vec2 span; // at FAR_AWAY_M if there is none
    int first;
    int last;
    float finest_cell_m;
    float most_extinction;
};

void note_span(inout stretch found, volume_record volume, int index, ray view, vec2 span,
               float at) {
    span.x = max(span.x, at);
    if (span.x > found.span.x) {
        found.span.y = min(found.span.y, span.x);
        return;
    }
    if (span.x < found.span.x) {
        found = stretch(vec2(span.x, found.span.x), index, index, FAR_AWAY_M, 0.0);
    }
    // A bent ray crosses cells fastest at one of its ends.
    vec3 entering = seen_direction(volume, view.origin + view.direction * span.x, view.direction);
    vec3 leaving = seen_direction(volume, view.origin + view.direction * span.y, view.direction);
    found.span.y = min(found.span.y, span.y);
    found.last = index;
    found.finest_cell_m =
        min(found.finest_cell_m, min(cell_length_along(entering), cell_length_along(leaving)));
    found.most_extinction += volume.extinction_per_m;
}

// `resume` holds the first placed volume and the first cascade that the ray has not left behind.
stretch stretch_from(ray view, float at, float ground_m, inout ivec2 resume) {
    stretch found = stretch(vec2(FAR_AWAY_M), 0, 0, FAR_AWAY_M, 0.0);
    float origin_m = length(view.origin);
    bool is_ahead = false;
    for (int i = next_volume(resume.x);
         i < field.placed_count && volumes[i].near_m - origin_m < found.span.y;
         i = next_volume(i + 1)) {
        volume_record volume = volumes[i];
        vec2 span =
            box_span(atlas_point(volume, view.origin), atlas_direction(volume, view.direction),
                     volume.box_min, volume.box_max);
        if (span.x < span.y && at < span.y) {
            note_span(found, volume, i, view, span, at);
            is_ahead = true;
        }
        resume.x = is_ahead ? resume.x : i + 1;
    }
    is_ahead = false;
    for (int i = next_volume(resume.y); i < MAX_VOLUMES; i = next_volume(i + 1)) {
        vec2 span = vec2(volumes[i].inner_m, volumes[i].outer_m) - origin_m;
        span.y = min(span.y, ground_m);
        if (span.x >= found.span.y) {
            is_ahead = true;
        } else if (at < span.y) {
            volume_record cascade = volumes[i];
            span = cascade_span(cascade, view, at, span);
            if (span.x < span.y && at < span.y) {
                note_span(found, cascade, i, view, span, at);
                is_ahead = true;
            }
        }
        resume.y = is_ahead ? resume.y : i + 1;
    }
    return found;
}
