// Stores a shaded ray for the resolve.
#include "render/bright_background.glsl"
#include "render/motion.glsl"

// Whether render/bright_rays.glsl should look at this ray.
bool may_be_bright(vec4 layer, ray view) {
    if (!(layer.a < EXACT_BELOW)) {
        return false;
    }
#if defined(WITH_LAMPS) && defined(WITH_BILLBOARDS)
    // These have no texture unit left for the host's picture.
    return true;
#else
    int spacing = ray_grid.block_side + (own_stride() - 1) * ((ray_grid.block_side + 1) / 2);
    return has_disc(view, spacing) ||
           has_bright_host_pixel(ivec2(own_ray_position()), layer, spacing);
#endif
}

void store_ray(shaded_ray whole) {
    ray view = shared_ray(gl_LocalInvocationIndex);
    vec4 spans = whole.spans;
    spans.w =
        whole.transmittance <= settings.opaque_below ? LOG_FAR_AWAY : min(spans.w, LOG_FAR_AWAY);
    vec4 layer = layer_of(whole.radiance, whole.transmittance);
    vec4 motion =
        vec4(motion_of(whole, view), float((own_stride() > 1 ? RAY_IS_COARSE : 0) |
                                           (may_be_bright(layer, view) ? RAY_MAY_BE_BRIGHT : 0)));
    for (int i = 0; i < own_stride() * own_stride(); i++) {
        ivec2 block = covered_block(i);
        imageStore(far_layer, block, layer);
        imageStore(auxiliary, ivec3(block, AUX_SPANS), spans);
        imageStore(auxiliary, ivec3(block, AUX_MOTION), motion);
        if (target.keeps_deep_image != 0) {
            store_deep_pixel(block, own_deep_pixel);
        }
    }
}
