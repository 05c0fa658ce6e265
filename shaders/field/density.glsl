// The density of a volume at a point of the atlas; every kernel that samples cloud uses this. The
// profile is the cloud's smooth shape, which the detail noise erodes. The traits, at half
// resolution, say how. docs/clouds.md gives the formula, under "Detail".
#include "core/math.glsl"
#include "field/distance.glsl"
#include "field/layout.h"
#include "field/pages.glsl"

// A specialization constant: whether some profiles have bytes and others 16-bit floats.
#define HAS_TWO_PROFILES 0

#pragma resource_set(field)
uniform sampler3D profile_atlas;
uniform sampler3D second_profile_atlas; // continues the first along z
uniform sampler3D detail_noise;

struct traits {
    float detail_type;
    float density_scale;
    // These two are as stored, so that a march can fetch them ahead and not wait to decode them.
    float distance_code; // see decode_distance
    float warp;          // the share of MOST_WARP periods by which the detail noise is shifted
};

const vec3 MOST_WARP = vec3(MOST_WARP_PERIODS);
// The mean of the detail noise's alpha channel, its fine billows.
const float MEAN_BILLOW_NOISE = 0.44;

traits traits_at(volume_record volume, vec3 p) {
    stored_point found = find_point(volume, p);
    vec4 texel = textureLod(traits_atlas, found.p, 0.0);
#if HAS_CUTS
    texel = is_empty(found) ? vec4(1.0, 1.0, encode_distance(0.5 * found.clearance), 0.0) : texel;
#endif
    return traits(texel.r, texel.g, texel.b, texel.a);
}

float profile_at(volume_record volume, vec3 p) {
    stored_point found = find_point(volume, p);
    p = found.p;
#if HAS_TWO_PROFILES
    vec2 z = vec2(p.z, p.z - atlas.second_profile_z) * atlas.profile_z_scales;
    float first = textureLod(profile_atlas, vec3(p.xy, z.x), 0.0).r;
    float second = textureLod(second_profile_atlas, vec3(p.xy, z.y), 0.0).r;
    float profile = z.y < 0.0 ? first : second;
#elif HAS_CUTS
    float profile = textureLod(profile_atlas, vec3(p.xy, p.z * atlas.profile_z_scales.x), 0.0).r;
#else
    float profile = textureLod(profile_atlas, p, 0.0).r;
#endif
    return is_empty(found) ? 0.0 : profile;
}

// Cells that can be crossed in any direction without meeting cloud, if positive.
float clearance(traits here) {
    return 2.0 * (decode_distance(here.distance_code) - DISTANCE_FILTER_ERROR);
}

// The same with a skip bias: the detail erodes the edge of a profile, so rays can skip further.
// This much did not change any scene's error against a march that skips nothing.
float clearance(volume_record volume, traits here) {
    return clearance(here) + 2.6 * saturate(volume.edge_sharpening);
}

// The detail always erodes this much, so no noise need be fetched where the profile is lower.
float least_erosion(volume_record volume) {
    return 0.05 * volume.edge_sharpening;
}

// Whether the atlas holds the profile of a cloud for the detail to carve. Otherwise it holds
// densities, which may exceed 1, and the detail only varies them about their mean.
bool is_carved(volume_record volume) {
    return volume.edge_sharpening > 0.0;
}

// How much the detail noise takes off the profile (Schneider 2023, with higher billows). Carved
// cloud starts where the profile exceeds this. `detail` fades it to 0.
float carved_erosion(volume_record volume, float profile, traits here, vec4 noise) {
    float wisps = mix(noise.r, noise.g, profile);
    float billows = 0.55 * mix(noise.b, noise.a, sqrt(sqrt(profile)));
    return clamp(volume.detail * mix(wisps, billows, here.detail_type), least_erosion(volume),
                 0.99);
}

float erosion_of(volume_record volume, float profile, traits here, vec4 noise) {
    return is_carved(volume) ? carved_erosion(volume, profile, here, noise)
                             : volume.detail * profile * max(noise.a, 0.0);
}

// The density scale as a factor.
float scale_of(traits here) {
    float square = here.density_scale * here.density_scale;
    return square * square;
}

// The slope of carved density against the profile. Billows get a steeper one than in Nubis: real
// ones are opaque within a few tens of metres.
float rise_of(volume_record volume, traits here) {
    return mix(volume.rises.x, volume.rises.y, here.detail_type * here.detail_type);
}

// Of a point whose profile exceeds the erosion by `excess`.
float carved_extinction(volume_record volume, traits here, float erosion, float excess) {
    float density = saturate(excess * rise_of(volume, here) / (1.0 - erosion)) * scale_of(here);
    float exponent = 1.0 + volume.nubis_curve * (0.3 * scale_of(here) - 0.7);
    return density > 0.0 ? volume.extinction_per_m * pow(density, exponent) : 0.0;
}

float eroded_extinction(volume_record volume, float profile, traits here, float erosion) {
    if (is_carved(volume)) {
        return carved_extinction(volume, here, erosion, profile - erosion);
    }
    return volume.extinction_per_m * max(profile - erosion, 0.0) * scale_of(here) /
           (1.0 - volume.detail * MEAN_BILLOW_NOISE);
}

// No point of the volume has more.
float most_extinction(volume_record volume) {
    return volume.extinction_per_m *
           (is_carved(volume) ? 1.0
                              : volume.most_profile / (1.0 - volume.detail * MEAN_BILLOW_NOISE));
}

vec3 unwarped_noise_point(volume_record volume, vec3 p) {
    vec2 offset = p.xz - volume.noise_drop.xy;
    p.y -= dot(offset * offset, volume.noise_drop.zw);
    return transform(volume.noise_rows, vec4(p, 1.0));
}

vec3 noise_point(volume_record volume, vec3 p, traits here) {
    return unwarped_noise_point(volume, p) + MOST_WARP * here.warp;
}

// The sampler takes the nearest mip level, at half the cost of blending two, and a view blends them
// by jitter over pixels and frames. A kernel that has no history to do that sets this.
bool blends_noise_levels = false;

// `level` is the mip level. Below 0 the noise is magnified, and a finer copy is mixed in.
vec4 noise_at(vec3 q, float level) {
    if (blends_noise_levels && level > 0.0) {
        return mix(textureLod(detail_noise, q, floor(level)),
                   textureLod(detail_noise, q, floor(level) + 1.0), fract(level));
    }
    vec4 noise = textureLod(detail_noise, q, max(level, 0.0));
    if (level < 0.0) {
        // The factor is an integer, so that the finer copy does not jump when the offset wraps.
        vec4 finer = textureLod(detail_noise, q.yzx * 5.0, max(level + 2.3, 0.0));
        float strength = 0.25 * saturate(-level);
        noise += finer * strength - 0.45 * strength;
    }
    return noise;
}

vec4 noise_at(volume_record volume, vec3 p, traits here, float level) {
    return noise_at(noise_point(volume, p, here), level);
}

// `shortfall` is how far the profile is below the start of cloud: a hint of how near that is.
float extinction_at(volume_record volume, vec3 p, traits here, float level, out float shortfall) {
    float profile = profile_at(volume, p);
    shortfall = 1.0;
    if (profile <= least_erosion(volume)) {
        return 0.0;
    }
    float erosion = volume.detail > 0.0
                        ? erosion_of(volume, profile, here, noise_at(volume, p, here, level))
                        : 0.0;
    shortfall = erosion - profile;
    return eroded_extinction(volume, profile, here, erosion);
}

float extinction_at(volume_record volume, vec3 p, traits here, float level) {
    float shortfall;
    return extinction_at(volume, p, here, level, shortfall);
}

// The extinction averaged over the noise, from two values a standard deviation either side of its
// mean. It does not move with the wind, so light that is cached from it stays valid.
float mean_extinction_at(volume_record volume, vec3 p, traits here) {
    float profile = profile_at(volume, p);
    float low = erosion_of(volume, profile, here, vec4(0.25));
    float high = erosion_of(volume, profile, here, vec4(0.65));
    return 0.5 * (eroded_extinction(volume, profile, here, low) +
                  eroded_extinction(volume, profile, here, high));
}

// Queries leave out detail that looks smaller than this from the eye: a usual pixel, in radians.
const float QUERY_DETAIL_ANGLE = 1e-3;

float noise_level(volume_record volume, float footprint_m, float jitter) {
    return log2(max(footprint_m / volume.noise_texel_m, 1e-6)) +
           (blends_noise_levels ? 0.0 : jitter - 0.5);
}
