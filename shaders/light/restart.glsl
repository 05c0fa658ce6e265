// How a source kernel initialises the solver's cells.
#include "light/solver.glsl"

#pragma resource_set(restart)
layout(rgba16f) uniform image3D diffuse_image;
layout(rgba16f) uniform image3D flux_image;
uniform sampler3D copied_diffuse;
uniform sampler3D copied_flux;

// Stores a cell's new source. Its fluence and flux are kept (START_WARM), scrolled with the cascade
// (START_SHIFTED), or reset to `diffuse` and 0 (START_COLD).
void restart(volume_record volume, ivec3 cell, int layer, int start, vec4 diffuse, float beam) {
    ivec3 origin = texel_in_layer(volume.slot_origin / 4, layer);
    vec3 fluence = diffuse.rgb;
    vec3 flux = vec3(0.0);
    if (start == START_WARM) {
        fluence = imageLoad(diffuse_image, origin + cell).rgb;
        flux = imageLoad(flux_image, origin + cell).xyz;
    } else if (start == START_SHIFTED) {
        ivec3 before = clamp(cell + ivec3(region.shift.x, 0, region.shift.y), ivec3(0),
                             volume.slot_size / 4 - 1);
        fluence = texelFetch(copied_diffuse, origin + before, 0).rgb;
        flux = texelFetch(copied_flux, origin + before, 0).xyz;
    }
    imageStore(diffuse_image, origin + cell, rounded_to_half(with_fluence(diffuse, fluence)));
    imageStore(flux_image, origin + cell, rounded_to_half(vec4(flux, beam)));
}
