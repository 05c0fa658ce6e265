// Marches a view's ray into a list of points. It goes as far as the farthest geometry in its block
// of pixels, and ends a layer at the nearest too, so that each pixel finds cloud for its own depth
// however thin the geometry is.
#include "render/carved_march.glsl"
#include "render/mixed_march.glsl"
#include "render/tile.glsl"

// Whether any ray of a tile is within a cascade's heights while it is in its ring.
bool meets_cascade(int index, vec2 corner, vec2 size) {
    ray middle = ray_at(corner + 0.5 * size);
    float spread = max(distance(middle.direction, ray_at(corner).direction),
                       distance(middle.direction, ray_at(corner + vec2(size.x, 0.0)).direction));
    // The other two corners are a little further off at most.
    spread *= 1.0 + 4.0 * spread;
    // The rest holds for rays from the eye, within a right angle of each other.
    if (camera.is_orthographic != 0 || length(middle.origin) > 1.0 || spread > 1.0) {
        return true;
    }
    vec2 ring_m = vec2(volumes[index].inner_m, volumes[index].outer_m);
    vec2 sines = middle.direction.y + vec2(-spread, spread);
    float curve = 0.5 / planet.radius_m;
    float lowest_curve = curve * max(1.0 - max(sines.x * sines.x, sines.y * sines.y), 1e-6);
    float lowest_at_m = clamp(-0.5 * sines.x / lowest_curve, ring_m.x, ring_m.y);
    vec2 highest_m = (sines.y + curve * ring_m) * ring_m;
    vec2 heights = heights_of(index);
    return (sines.x + lowest_curve * lowest_at_m) * lowest_at_m <= heights.y &&
           max(highest_m.x, highest_m.y) >= heights.x;
}

bool matters_to_group(int index) {
    if (index >= field.placed_count) {
        return volumes[index].inner_m < volumes[index].outer_m &&
               meets_cascade(index, vec2(tile_corner()), vec2(tile_size()));
    }
    return covers_tile(index, tile_corner(), tile_size());
}

// What a ray needs only between stretches. It waits in shared memory: in registers, it would leave
// room for a quarter fewer rays at a time.
struct progress {
    vec3 origin;
    float at;
    vec3 direction;
    float ground_m;
    vec2 stops;   // the nearest geometry that it has yet to pass, and the farthest
    ivec2 resume; // see stretch_from
};
shared progress marched[GROUP_RAYS];

path begin_march() {
    vec2 stops = own_stops();
    ray view = ray_at(own_ray_position());
    marched[gl_LocalInvocationIndex] =
        progress(view.origin, near_plane_distance(view), view.direction,
                 field.placed_count < field.volume_count ? distance_to_ground(view) : FAR_AWAY_M,
                 stops, ivec2(0, field.placed_count));
    // Geometry before the end needs a place for the end of its layer, and one for a point behind.
    return empty_path(LIST_LENGTH - (stops.x < stops.y ? 3 : 1),
                      ray_jitter(gl_LocalInvocationIndex));
}

// Marches until the ray ends, which returns true, or its list has no room.
bool fill_list(inout path so_far) {
    float jitter = ray_jitter(gl_LocalInvocationIndex);
    while (has_room(so_far.listed)) {
        // The sum is always 0, but no compiler can tell, so it keeps nothing across the loop.
        uint own = gl_LocalInvocationIndex + uint(so_far.listed < 0);
        progress walked = marched[own];
        ray view = ray(walked.origin, walked.direction);
        stretch next = NO_STRETCH;
        if (so_far.transmittance > settings.opaque_below) {
            next = stretch_from(view, walked.at, walked.ground_m, walked.resume);
        }
        vec2 span = min(next.span, walked.stops.x);
        marched[own].at = max(span.y, walked.at);
        marched[own].resume = walked.resume;
        if (!(span.x < span.y)) {
            // Geometry behind opaque cloud needs no layer of its own.
            bool is_near =
                walked.stops.x < walked.stops.y && so_far.transmittance > settings.opaque_below;
            end_layer(so_far, is_near, is_near ? walked.stops.x : walked.stops.y);
            if (!is_near) {
                return true;
            }
            marched[own].stops.x = walked.stops.y;
            so_far.places = max(so_far.places, LIST_LENGTH - 1);
            continue;
        }
        last_sample_m = span.y;
        bool continues = next.first == so_far.volume && so_far.opened_at > so_far.transmittance;
        so_far.reach_m = continues ? so_far.reach_m : -1.0;
        if (next.first != next.last) {
            march_mixed(so_far, view, span, jitter, next, true);
        } else if (is_carved(volumes[next.first])) {
            volume_record volume = volumes[next.first];
            if (is_cut(paging_of(volume))) {
                march_carved(so_far, volume, view, span, jitter, next.first);
            } else {
                // This changes nothing, but gives whole volumes a loop with no page table.
                volume.first_page = -1;
                march_carved(so_far, volume, view, span, jitter, next.first);
            }
        } else {
            march_mixed(so_far, view, span, jitter, next, false);
        }
        if (!has_room(so_far.listed) && so_far.transmittance > settings.opaque_below) {
            // Far from the eye a float may not resolve a short way, but the ray must still get on.
            marched[own].at = clamp(last_sample_m, min(span.x * 1.000001, span.y), span.y);
        }
    }
    return false;
}
