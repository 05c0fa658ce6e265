// What a source kernel keeps of the light that was solved before.
#include "light/solver.glsl"

layout(binding = IMAGE_DIFFUSE, rgba16f) uniform image3D diffuse_image;
layout(binding = IMAGE_FLUX, rgba16f) uniform image3D flux_image;
layout(binding = UNIT_DRIVE) uniform sampler3D copied_diffuse;
layout(binding = UNIT_PROBE) uniform sampler3D copied_flux;

// Stores the two alphas. The rest stays, moves with a cascade's corner, or starts from `cold`.
void restart(volume_record volume, ivec3 cell, int start, vec3 cold, vec2 alphas) {
    ivec3 texel = volume.slot_origin / 4 + cell;
    vec3 fluence = cold;
    vec3 flux = vec3(0.0);
    if (start == START_WARM) {
        fluence = imageLoad(diffuse_image, texel).rgb;
        flux = imageLoad(flux_image, texel).xyz;
    } else if (start == START_SHIFTED) {
        ivec3 before = clamp(cell + ivec3(job.shift.x, 0, job.shift.y), ivec3(0), volume.slot_size / 4 - 1);
        fluence = texelFetch(copied_diffuse, volume.slot_origin / 4 + before, 0).rgb;
        flux = texelFetch(copied_flux, volume.slot_origin / 4 + before, 0).xyz;
    }
    imageStore(diffuse_image, texel, rounded_to_half(vec4(fluence, alphas.x)));
    imageStore(flux_image, texel, rounded_to_half(vec4(flux, alphas.y)));
}
