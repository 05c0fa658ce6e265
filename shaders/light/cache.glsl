// Reading the light cache.
#include "core/bindings.h"
#include "field/volume_record.h"

layout(binding = UNIT_SUN_DEPTH) uniform sampler3D sun_depth_atlas;
layout(binding = UNIT_SURROUND) uniform sampler3D surround_atlas;

// What a point sees around it.
struct surround {
    float glow;      // sunlight that nearby cloud scatters in, per unit of irradiance
    float sky_share; // of the ambient light; the rest is the ground's
    float enclosure; // the probability that light from here is turned round before it escapes
};

float sun_depth_at(volume_record volume, vec3 p) {
    return textureLod(sun_depth_atlas, clamp(p, volume.box_min, volume.box_max), 0.0).r;
}

surround surround_at(volume_record volume, vec3 p, vec3 atlas_size) {
    // The box reaches half a cell past the centres of this atlas's outermost texels.
    vec3 inset = 0.55 / atlas_size;
    vec3 texel = textureLod(surround_atlas, clamp(p, volume.box_min + inset, volume.box_max - inset), 0.0).rgb;
    return surround(texel.r, texel.g, texel.b);
}
