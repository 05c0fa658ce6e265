// The frame's lightning, and the cloud that the march found in front of it.
#include "output/deep_pixel.glsl"
#include "render/frame.glsl"
#include "weather/precipitation_record.h"

#pragma resource_set(lightning)
layout(std140) uniform lightning_block {
    lightning_record lightning;
};
uniform sampler2DArray deep_rays; // see output/deep_image.glsl

deep_pixel deep_pixel_of(ivec2 ray) {
    if (lightning.has_clouds == 0) {
        return NO_DEEP_PIXEL;
    }
    ray = clamp(ray, ivec2(0), (camera.viewport.zw - 1) / ray_grid.block_side);
    return deep_pixel(deep_sample_of(texelFetch(deep_rays, ivec3(ray, 0), 0)),
                      deep_sample_of(texelFetch(deep_rays, ivec3(ray, 1), 0)));
}

float opacity_before(deep_sample slab, float distance_m) {
    float length_km = 2.0 * (slab.middle - slab.start) + 0.02;
    return slab.opacity * saturate((1e-3 * distance_m - slab.start) / length_km);
}

float cloud_transmittance_before(deep_pixel cloud, float distance_m) {
    return saturate(1.0 - opacity_before(cloud.near, distance_m) -
                    opacity_before(cloud.far, distance_m));
}
