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
    vec3 fluence = diffuse.rgb;
    vec3 flux = vec3(0.0);
    ivec3 before =
        clamp(cell + ivec3(region.shift.x, 0, region.shift.y), ivec3(0), volume.slot_size / 4 - 1);
    ivec3 texel;
    if (start == START_WARM && find_cell(volume, cell, texel)) {
        fluence = imageLoad(diffuse_image, texel_in_layer(texel, layer)).rgb;
        flux = imageLoad(flux_image, texel_in_layer(texel, layer)).xyz;
    } else if (start == START_SHIFTED && find_cell(volume, before, texel)) {
        fluence = texelFetch(copied_diffuse, texel_in_layer(texel, layer), 0).rgb;
        flux = texelFetch(copied_flux, texel_in_layer(texel, layer), 0).xyz;
    }
    for (int copy = 0; copy < most_copies(paging_of(volume)); copy++) {
        if (find_cell_copy(volume, cell, copy, texel)) {
            texel = texel_in_layer(texel, layer);
            imageStore(diffuse_image, texel, rounded_to_half(with_fluence(diffuse, fluence)));
            imageStore(flux_image, texel, rounded_to_half(vec4(flux, beam)));
        }
    }
}
