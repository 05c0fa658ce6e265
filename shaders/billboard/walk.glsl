// What render/march.glsl adds when billboards are on screen too. A ray stops at each quad and
// blends it in, so quads and volumes are in order however they interleave, and an opaque quad ends
// the ray.
#include "billboard/hit.glsl"
#include "billboard/order.glsl"

// The next quad on a ray. It is shaded in advance, so that it takes few registers during the march.
struct waiting_quad {
    int index;
    float distance_m; // FAR_AWAY_M if there is none
    vec4 cloud;
};

waiting_quad next_waiting(inout quad_cursor cursor, ivec2 pixel, ray view, vec2 span,
                          float ground_m) {
    quad_hit hit = next_hit(cursor, view, span, ground_m);
    return waiting_quad(hit.index, hit.distance_m,
                        hit.index < 0 ? vec4(0.0) : shade_quad(hit, pixel, view.direction));
}

// `cloud` is radiance and opacity.
void blend_quad(inout gathered whole, inout path so_far, vec4 cloud, float distance_m) {
    whole.radiance += so_far.transmittance * cloud.rgb;
    whole.weighted_distance_m += so_far.transmittance * cloud.a * distance_m;
    so_far.transmittance *= 1.0 - cloud.a;
}

// A flat picture has no parallax, so its history stays valid for this long.
const float QUAD_HISTORY_FRAMES = 300.0;

vec4 motion_of_quad(ivec2 pixel, ray view, int index) {
    vec3 before = view.origin + view.direction * quads[index].distance_m + quads[index].travel;
    return motion_from(before, pixel, QUAD_HISTORY_FRAMES);
}

// A ray's progress through the quads.
struct quad_walk {
    quad_cursor cursor;
    waiting_quad next;
    previous_quad previous;
    // What the soft fade took from quads at the nearest geometry. The pixels that see past that
    // geometry still need it, so it is blended in once the ray has passed there.
    vec4 behind_geometry;
};

quad_walk walk_from(ivec2 pixel, ray view, vec2 span, float ground_m) {
    quad_cursor cursor = quads_at(min(pixel, camera.viewport.zw - 1));
    waiting_quad first = next_waiting(cursor, pixel, view, span, ground_m);
    return quad_walk(cursor, first, NO_PREVIOUS_QUAD, vec4(0.0));
}

// Blends the quad that the ray has reached, and returns the opacity that it adds. `stops` holds the
// distances to the nearest geometry that the ray has yet to pass, and to the farthest.
float blend_next_quad(inout quad_walk walk, inout gathered whole, inout path so_far, ivec2 pixel,
                      ray view, vec2 stops, float ground_m) {
    waiting_quad quad = walk.next;
    float far_share = soft_fade(quad.index, quad.distance_m, stops.y);
    float share = soft_fade(quad.index, quad.distance_m, stops.x);
    float opacity = so_far.transmittance * far_share * quad.cloud.a;
    walk.behind_geometry += (1.0 - walk.behind_geometry.a) * quad.cloud *
                            ((far_share - share) / max(1.0 - share * quad.cloud.a, 1e-6));
    whole.radiance += order_correction(walk.previous, quad.index, share * quad.cloud,
                                       quad.distance_m, so_far.transmittance);
    if (target.keeps_deep_image != 0) {
        add_deep_sample(ivec2(gl_GlobalInvocationID.xy),
                        deep_sample_of_quad(quad.index,
                                            so_far.transmittance * far_share * quad.cloud,
                                            quad.distance_m));
    }
    blend_quad(whole, so_far, share * quad.cloud, quad.distance_m);
    so_far.last_cloud_m = min(quad.distance_m + quads[quad.index].softness_m, stops.y);
    walk.next = next_waiting(walk.cursor, pixel, view, vec2(0.0, stops.y), ground_m);
    return opacity;
}
