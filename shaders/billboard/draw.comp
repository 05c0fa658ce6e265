// Draws the billboards of a frame that has no volume on screen, at full resolution. It replaces the
// march and the resolve, and writes a history that they can continue from in a later frame.
#include "billboard/hit.glsl"
#include "billboard/order.glsl"
#include "output/deep_image.glsl"
#include "render/bright_background.glsl"

layout(local_size_x = 16, local_size_y = 8) in;
layout(rgba16f) writeonly uniform image2D layer_image;
layout(rg16f) writeonly uniform image2D state_image;
layout(std140) uniform parameters {
    bool keeps_history;
};

// Below this transmittance, the background adds less than one 8-bit level unless it is very bright.
const float OPAQUE_BELOW = 0.002;
// The history's sample count. A negative one marks a pixel that may be at an edge of geometry.
const float HISTORY_SAMPLES = -4.0;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, camera.viewport.zw)) || is_left_out(pixel)) {
        return;
    }
    ray view = ray_through(pixel);
    float stop_m = geometry_distance(pixel, view);
    float ground_m = distance_to_ground(view);
    vec2 span = vec2(near_plane_distance(view), stop_m);
    quad_cursor cursor = quads_at(pixel);
    previous_quad previous = NO_PREVIOUS_QUAD;
    vec4 layer = vec4(0.0, 0.0, 0.0, 1.0);
    ivec2 block = pixel / ray_grid.block_side;
    bool keeps_deep_image = target.keeps_deep_image != 0 && target.is_near_side == 0 &&
                            block * ray_grid.block_side == pixel;
    if (keeps_deep_image) {
        store_deep_pixel(block, NO_DEEP_PIXEL);
    }
    bool is_opaque = false;
    for (quad_hit hit = next_hit(cursor, view, span, ground_m); hit.index >= 0;
         hit = next_hit(cursor, view, span, ground_m)) {
        vec4 cloud =
            soft_fade(hit.index, hit.distance_m, stop_m) * shade_quad(hit, pixel, view.direction);
        layer.rgb += order_correction(previous, hit.index, cloud, hit.distance_m, layer.a);
        if (keeps_deep_image) {
            add_deep_sample(block, deep_sample_of_quad(hit.index, layer.a * cloud, hit.distance_m));
        }
        layer += layer.a * vec4(cloud.rgb, -cloud.a);
        if (!is_opaque && layer.a <= OPAQUE_BELOW) {
            is_opaque = bright_background_distance(pixel, view, layer, 1) < 0.0;
        }
        span.y = is_opaque ? min(span.y, swap_limit_m(previous)) : span.y;
    }
    if (is_opaque) {
        layer = vec4(layer.rgb / (1.0 - layer.a), 0.0);
    }
    layer.rgb = clamp(layer.rgb, 0.0, MAX_RADIANCE * (1.0 - layer.a));
    imageStore(layer_image, pixel,
               any(isnan(layer)) ? vec4(0.0, 0.0, 0.0, 1.0) : rounded_layer(layer));
    if (keeps_history) {
        imageStore(state_image, pixel,
                   vec4(HISTORY_SAMPLES, min(log_distance(stop_m), LOG_FAR_AWAY), 0.0, 0.0));
    }
}
