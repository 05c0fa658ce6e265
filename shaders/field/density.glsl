// The density of a volume at a point of the atlas. Everything that looks at cloud comes here.
#include "core/bindings.h"
#include "core/math.glsl"
#include "field/distance.glsl"
#include "field/volume_record.h"

layout(binding = UNIT_PROFILE) uniform sampler3D profile_atlas;
layout(binding = UNIT_TRAITS) uniform sampler3D traits_atlas;
layout(binding = UNIT_NOISE) uniform sampler3D detail_noise;

struct traits {
    float detail_type;
    float density_scale;
    float distance; // in half-resolution cells
};

traits traits_at(vec3 p) {
    vec3 texel = textureLod(traits_atlas, p, 0.0).rgb;
    return traits(texel.r, texel.g, decode_distance(texel.b));
}

float profile_at(vec3 p) {
    return textureLod(profile_atlas, p, 0.0).r;
}

// Cells that can be crossed in any direction without meeting cloud, if positive.
float clearance(traits here) {
    return 2.0 * (here.distance - DISTANCE_FILTER_ERROR);
}

// The Nubis erosion (Schneider 2023), which `detail` fades to the bare profile. Billows get a
// steeper rise than in the original: real ones are opaque within a few tens of metres.
float eroded_density(volume_record volume, float profile, traits here, vec4 noise) {
    float wisps = mix(noise.r, noise.g, profile);
    float billows = 0.55 * mix(noise.b, noise.a, sqrt(sqrt(profile)));
    float erosion = min(volume.detail * mix(wisps, billows, here.detail_type), 0.99);
    float rise = mix(1.0, volume.sharpness, volume.firming * here.detail_type * here.detail_type);
    float scale = here.density_scale * here.density_scale;
    scale *= scale;
    float density = saturate((profile - erosion) * rise / (1.0 - erosion)) * scale;
    return density > 0.0 ? pow(density, mix(1.0, mix(0.3, 0.6, scale), volume.firming)) : 0.0;
}

// `level` is the noise's mip level. Below 0 the noise is magnified, and a finer copy is mixed in.
float extinction_at(volume_record volume, vec3 p, traits here, float level) {
    float profile = profile_at(p);
    if (profile <= 0.0) {
        return 0.0;
    }
    vec4 noise = vec4(0.0);
    if (volume.detail > 0.0) {
        vec3 q = p * volume.noise_from_atlas + volume.noise_offset;
        noise = textureLod(detail_noise, q, max(level, 0.0));
        if (level < 0.0) {
            // A whole factor, so that the copy too is unmoved when the wind's offset wraps.
            vec4 finer = textureLod(detail_noise, q.yzx * 5.0, max(level + 2.3, 0.0));
            noise = max(noise + (finer - 0.45) * (0.25 * saturate(-level)), 0.0);
        }
    }
    return volume.extinction_per_m * eroded_density(volume, profile, here, noise);
}

// The same averaged over the noise, by taking it a standard deviation either side of its mean. It
// does not move with the wind, so light that is cached from it stays valid.
float mean_extinction_at(volume_record volume, vec3 p, traits here) {
    float profile = profile_at(p);
    return volume.extinction_per_m * 0.5 *
           (eroded_density(volume, profile, here, vec4(0.25)) +
            eroded_density(volume, profile, here, vec4(0.65)));
}

float noise_level(volume_record volume, float footprint_m) {
    return log2(max(footprint_m / volume.noise_texel_m, 1e-6));
}
