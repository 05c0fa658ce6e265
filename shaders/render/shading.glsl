// The light that a point of cloud sends to the eye.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/scattering.glsl"

// The cache is too coarse for the shadows that billows cast on each other, so the first stretch
// toward a light is sampled live, in two steps that end these many cells away.
const vec2 LIVE_SHADOW_CELLS = vec2(0.9, 3.2);

// `to_light` is one cell's length toward the light, in the atlas.
float live_depth(volume_record volume, vec3 p, vec3 to_light, float cell_m, traits here, float level) {
    const vec2 lengths = vec2(LIVE_SHADOW_CELLS.x, LIVE_SHADOW_CELLS.y - LIVE_SHADOW_CELLS.x);
    const vec2 middles = LIVE_SHADOW_CELLS - 0.5 * lengths;
    vec2 extinction = vec2(
        extinction_at(volume, in_box(volume, p + to_light * middles.x), here, max(level, 0.0)),
        extinction_at(volume, in_box(volume, p + to_light * middles.y), here, max(level, 1.0)));
    return dot(extinction, lengths) * cell_m;
}

// The cache knows nothing of the detail. Where that has cut deep into the profile, a point lies in
// a crease: it sees less sky, and more of the cloud that scatters sunlight in.
surround surround_with_detail(volume_record volume, vec3 p) {
    surround around = surround_at(volume, p, frame.atlas_size);
    float crease = volume.firming * clamp(profile_at(p) - 0.42, -0.3, 0.25);
    around.glow *= 1.0 + 0.7 * crease;
    around.sky_share *= 1.0 - 2.0 * crease * (1.0 - around.sky_share);
    return around;
}

// Photographs show small billows more clearly than this fit does, so their shadows count twice.
float relief_of(volume_record volume, float local_depth) {
    return volume.firming * local_depth;
}

vec3 ambient_light(surround around) {
    return mix(frame.ground, frame.sky, around.sky_share);
}

#ifdef GENERAL_MARCH
#include "render/general_shading.glsl"
#else
// `local_depth` is the optical depth over the live stretch.
vec3 radiance_at(volume_record volume, vec3 p, vec3 to_sun, float local_depth, vec3 lobes,
                 vec3 view_direction) {
    float depth = local_depth + sun_depth_at(volume, p + to_sun * LIVE_SHADOW_CELLS.y);
    surround around = surround_with_detail(volume, p);
    float survives = survival(volume.albedo, volume.anisotropy, around.enclosure);
    float sun = direct_light(lobes, depth) +
                volume.albedo * survives *
                    in_scattered_light(lobes, depth, relief_of(volume, local_depth), volume.anisotropy, around.glow, around.enclosure);
    return volume.albedo * (frame.irradiance[0].rgb * sun + ambient_light(around) * survives);
}
#endif
