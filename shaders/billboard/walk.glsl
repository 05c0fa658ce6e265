// What render/ray_sum.glsl adds when billboards are on screen too. Each quad is blended in
// between the ray's points, so quads and volumes are in order however they interleave.
#include "billboard/hit.glsl"
#include "billboard/order.glsl"

// A flat picture has no parallax, so its history stays valid for this long.
const float QUAD_HISTORY_FRAMES = 300.0;

// This invocation's progress through the quads.
struct {
    quad_cursor cursor;
    quad_hit next; // at FAR_AWAY_M if there is none
    previous_quad previous;
    vec2 stops;          // the nearest geometry that the ray has yet to pass, and the farthest
    float transmittance; // of the quads alone
    // What the soft fade took from quads at the nearest geometry. The pixels that see past that
    // geometry still need it, so it is blended in once the ray has passed there.
    vec4 behind_geometry;
    // Of the point in hand: where it starts, and its optical depth.
    float point_start_m;
    float point_depth;
} quad_walk;

void begin_quad_walk(ray view, vec2 stops) {
    quad_walk.stops = stops;
    quad_walk.cursor = quads_at(min(ivec2(own_ray_position()), camera.viewport.zw - 1));
    quad_walk.next = next_hit(quad_walk.cursor, view, vec2(near_plane_distance(view), stops.y),
                              distance_to_ground(view));
    quad_walk.previous = NO_PREVIOUS_QUAD;
    quad_walk.transmittance = 1.0;
    quad_walk.behind_geometry = vec4(0.0);
    quad_walk.point_start_m = quad_walk.point_depth = 0.0;
}

// `cloud` is radiance and opacity.
void blend_quad(inout shaded_ray whole, vec4 cloud, float distance_m, int volume) {
    add_cloud(whole, whole.transmittance * cloud.rgb, whole.transmittance * cloud.a, distance_m,
              volume);
    quad_walk.transmittance *= 1.0 - cloud.a;
}

void blend_quads_before(float end_m, inout shaded_ray whole, ray view) {
    vec2 stops = quad_walk.stops;
    while (quad_walk.next.distance_m < end_m &&
           (whole.transmittance > settings.opaque_below ||
            quad_walk.next.distance_m < swap_limit_m(quad_walk.previous))) {
        quad_hit hit = quad_walk.next;
        vec4 cloud = shade_quad(hit, ivec2(own_ray_position()), view.direction);
        float far_share = soft_fade(hit.index, hit.distance_m, stops.y);
        float share = soft_fade(hit.index, hit.distance_m, stops.x);
        quad_walk.behind_geometry += (1.0 - quad_walk.behind_geometry.a) * cloud *
                                     ((far_share - share) / max(1.0 - share * cloud.a, 1e-6));
        whole.radiance += order_correction(quad_walk.previous, hit.index, share * cloud,
                                           hit.distance_m, whole.transmittance);
        if (target.keeps_deep_image != 0) {
            extend_deep_pixel(deep_sample_of_quad(
                hit.index, whole.transmittance * far_share * cloud, hit.distance_m));
        }
        blend_quad(whole, share * cloud, hit.distance_m, ~hit.index);
        whole.spans.z = log_distance(min(hit.distance_m + quads[hit.index].softness_m, stops.y));
        quad_walk.next =
            next_hit(quad_walk.cursor, view, vec2(0.0, stops.y), distance_to_ground(view));
    }
}

// Blends the quads before an entry of the ray's list, of which the share `added` has been. Returns
// the range of shares that lies before the next quad. A point is taken to be uniform cloud.
vec2 next_part(vec2 entry, float added, inout shaded_ray whole) {
    bool is_end = is_layer_end(entry);
    float extinction = volumes[is_end ? 0 : volume_of(entry.y)].extinction_per_m;
    if (!is_end && added == 0.0) {
        float share =
            opacity_in(entry.y) * quad_walk.transmittance / max(whole.transmittance, 1e-20);
        float depth = -log(clamp(1.0 - share, 0.05, 0.9999));
        quad_walk.point_depth = depth;
        // Its distance is the mean by opacity.
        quad_walk.point_start_m = entry.x - depth * (0.5 - depth / 12.0) / extinction;
    }
    blend_quads_before(is_end        ? stop_of(entry)
                       : added > 0.0 ? quad_walk.next.distance_m * 1.000001 + 1e-6
                                     : quad_walk.point_start_m,
                       whole, shared_ray(gl_LocalInvocationIndex));
    float depth = (quad_walk.next.distance_m - quad_walk.point_start_m) * extinction;
    if (is_end || !(depth < quad_walk.point_depth) ||
        whole.transmittance <= settings.opaque_below) {
        return vec2(added, 1.0);
    }
    float share = (1.0 - exp(-max(depth, 0.0))) / (1.0 - exp(-quad_walk.point_depth));
    return vec2(added, clamp(share, max(added, 1e-6), 1.0));
}

void pass_near_geometry(inout shaded_ray whole) {
    blend_quad(whole, quad_walk.behind_geometry, quad_walk.stops.x, whole.main_volume);
    quad_walk.stops.x = quad_walk.stops.y;
}
