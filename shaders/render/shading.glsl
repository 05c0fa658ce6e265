// The light that a point of cloud sends to the eye.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/scattering.glsl"
#include "render/counting.glsl"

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

// The light of a point, as shares of the sun's irradiance and of the sky's and the ground's
// radiance, whose colours are applied to a whole stretch at once; and any other radiance.
struct point_light {
    vec3 shares;
    vec3 radiance;
};

// Photographs show small billows more clearly than the fit does, so their shadows count twice.
float relief_of(volume_record volume, float local_depth) {
    return volume.firming * local_depth;
}

// Where there is no cached glow, the cloud around is taken to be as deep in shadow as the point
// itself, and one scattering further in.
float estimated_glow(volume_record volume, float depth, float enclosure) {
    return enclosure * retention(3.0 * enclosure) * diffuse_sunlight(transport_share(volume.anisotropy) * depth + enclosure);
}

// The cached surround, with what the cache is too coarse to know.
surround surround_with_detail(volume_record volume, vec3 p, float depth, float distance_m) {
    surround around = surround_at(volume, p, frame.atlas_size);

    // A distant cloud is only a few texels wide, so it is given the surround of a usual one.
    float coarseness = smoothstep(1.0, 4.0, distance_m / volume.coarse_light_m);
    if (coarseness > 0.0) {
        const float usual_enclosure = 0.6;
        float height = (p.y - volume.box_min.y) / (volume.box_max.y - volume.box_min.y);
        around.glow = mix(around.glow, 0.9 * estimated_glow(volume, 0.5 * depth, usual_enclosure), coarseness);
        around.sky_share = mix(around.sky_share, 0.1 + 0.7 * smoothstep(0.08, 0.45, height), coarseness);
        around.enclosure = mix(around.enclosure, usual_enclosure, coarseness);
    }

    // Where the detail has cut deep into the profile, a point lies in a crease: it sees less sky,
    // and more of the cloud that scatters sunlight in.
    float crease = volume.firming * clamp(profile_at(p) - 0.42, -0.3, 0.25);
    if (volume.cover > 0.0) {
        float true_depth = transport_share(volume.anisotropy) * depth * volume.thinning;
        around.glow += deck_glow(true_depth, frame.to_light[0].y, volume.cover);
        // Under a higher layer, the sky is hidden wherever the sun is.
        around.sky_share *= 1.0 - sqrt(volume.shelter) * true_depth / (true_depth + 8.0);
    }
    around.glow *= 1.0 + 0.7 * crease;
    around.sky_share *= 1.0 - 2.0 * crease * (1.0 - around.sky_share);
    return around;
}

// A point of cloud, and what is known of it.
struct shading_point {
    vec3 p;
    vec3 to_sun;       // one cell's length, in the atlas
    float local_depth; // optical, over the live stretch
    vec3 lobes;
    float distance_m;
};

float cached_depth(volume_record volume, shading_point point) {
    return sun_depth_at(volume, point.p + point.to_sun * LIVE_SHADOW_CELLS.y) / volume.thinning;
}

#ifdef GENERAL_MARCH
#include "render/general_shading.glsl"
#else
point_light light_at(volume_record volume, shading_point point, vec3 view_direction) {
    float depth = point.local_depth + cached_depth(volume, point);
    surround around = surround_with_detail(volume, point.p, depth, point.distance_m);
    float survives = survival(volume.albedo, volume.anisotropy, around.enclosure);
    float in_scattered = in_scattered_light(point.lobes, depth, relief_of(volume, point.local_depth), volume.anisotropy, around.glow, around.enclosure);
    float sun = direct_light(point.lobes, depth) + volume.albedo * survives * in_scattered;
    return point_light(volume.albedo * vec3(sun, survives * vec2(around.sky_share, 1.0 - around.sky_share)), vec3(0.0));
}
#endif
