// The key light and the ambient light that a point of cloud sends to the eye. Single scattering is
// exact. The rest is a sum of physical terms, with weights from small neural networks that
// tools/fit_light fits to the path tracer. Fit them again after a change to their inputs or terms.
#include "light/networks/placed_sky.glsl"
#include "light/networks/placed_sun.glsl"
#include "light/networks/weather_sky.glsl"
#include "light/networks/weather_sun.glsl"
#include "render/surroundings.glsl"

const int SUN_INPUT_VECTORS = 7;
const int SKY_INPUT_VECTORS = 4;

// Everything is for lights of strength 1, and before the albedo.
struct shading_terms {
    float direct;
    vec4 in_scattered; // see in_scattered_terms
    vec2 ambient;      // from the sky and from the ground
    float straight;    // see straight_share
    float opacity_behind;
    vec2 stand_in;    // for the networks' sunlight, and its share: slab_light or grid_light
    float unweighted; // sunlight that is added to either
    vec4 sun_inputs[SUN_INPUT_VECTORS];
    vec4 sky_inputs[SKY_INPUT_VECTORS];
};

// How much of a forward lobe around a direction lies above the horizon.
float upward_share(vec3 direction) {
    return saturate(0.5 + 1.2 * direction.y);
}

vec2 ambient_terms(medium cloud, surroundings around, vec3 direction) {
    vec2 halves = vec2(upward_share(direction), 1.0 - upward_share(direction));
    diffuse_light behind = around.light.behind;
    vec2 from_behind = cloud.albedo * behind.fluence.yz + (1.0 - behind.extinction) * halves;
    return mix(0.25 + 0.5 * halves, mix(around.light.own.fluence.yz, from_behind, cloud.peak),
               around.solved);
}

// The share of the ambient light that comes from the sky straight behind the point, through the
// forward peak. A real sky is not even, so this is what keeps a wisp as dark as the blue behind it.
float straight_share(medium cloud, surroundings around, vec3 direction) {
    // With no solved light, the cloud is taken to go on for two cells.
    float open = mix(exp(-2.0 * cloud.transport * around.cell_depth),
                     1.0 - around.light.behind.extinction, around.solved);
    return cloud.peak * open * saturate(3.0 * direction.y);
}

// The share of the sky's light that gets through the layers of weather above.
float unsheltered_share(volume_record volume) {
    return 1.0 - volume.shade.shelter * (1.0 - volume.shade.shelter_transmittance);
}

// The sunlight that other layers pass down and reflect up, in place of the sky and the ground.
float layers_radiance(volume_record volume, vec2 ambient, float sun_sine) {
    vec2 diffused = vec2(volume.shade.shelter * volume.shade.shelter_transmittance,
                         volume.shade.floor_reflectance * unsheltered_share(volume));
    return dot(ambient, diffused) * max(sun_sine, 0.0) / PI;
}

// Where the solver's fluence is far below this, so is the light that it has missed.
const float DARK_FLUENCE = 0.03;

// Sunlight that is scattered more than once. Each term vanishes in thin cloud and in the dark:
// - Scattered forward a few times, on the way to the point or within its cell.
// - Only diffracted on the way, so that it keeps the sharp phase function.
// - The solved light.
// - An estimate of diffuse light, where none is solved or the solver's cells are too coarse.
vec4 in_scattered_terms(volume_record volume, surroundings around, float cosine, vec2 lobes) {
    medium cloud = medium_of(volume);
    float depth = around.sun_depth;
    float direct = exp(-depth);
    float own_opacity = 1.0 - exp(-2.0 * around.cell_depth);
    float forward = exp(-cloud.extinction_scale * depth) * (1.0 + volume.albedo * own_opacity);
    vec2 diffuse = diffuse_radiances(volume, around.light);
    float solved = diffuse.x + diffuse.y +
                   beam_behind(cloud, around.light) * henyey_greenstein(cosine, cloud.anisotropy);
    float darkness = around.solved * DARK_FLUENCE / (around.light.own.fluence.x + DARK_FLUENCE);
    float estimate = estimated_fluence(volume, cloud, max(around.chord, depth) + around.cell_depth,
                                       diffuse_falloff(cloud, depth));
    return vec4(lobes.y * (forward - direct),
                lobes.x * max(volume.anisotropy, 0.0) * (sqrt(direct) - direct),
                around.solved * solved, (1.0 - darkness) * estimate / (4.0 * PI));
}

// From far above, which is outside the fit, a layer is wider than it is deep and reflects as its
// shell will. Returns that sunlight and its share. Their constants are matched to the shell.
vec2 slab_light(volume_record volume, surroundings around, vec3 world, vec3 direction,
                float sun_sine) {
    medium cloud = medium_of(volume);
    float reduced = cloud.transport * max(around.chord, around.sun_depth);
    float reflectance = (0.68 + 0.09 * volume.shade.cover) * reduced / (reduced + 1.5);
    float steepness = volume.shade.cover > 0.0 ? saturate(-4.0 * direction.y - 1.0) : 0.0;
    float farness = saturate(length(world) / volume.handover_m.x);
    // The networks overrate the coarse cells on the way there, so they give up more than that.
    float share = mix(0.19 * smoothstep(0.02, 0.25, farness), 1.0, farness);
    float radiance =
        reflectance * diffuse_falloff(cloud, around.sun_depth) * max(sun_sine, 0.0) / PI;
    return vec2(radiance * farness / max(share, 1e-6), share * steepness);
}

// A density grid's sunlight with plain weights, and its share. Their errors differ from the
// network's, so the two are averaged. Toward the sun, where they are poor, they count for less.
vec2 grid_light(volume_record volume, surroundings around, float cosine, float wide_lobe) {
    medium cloud = medium_of(volume);
    float radiance = wide_lobe * beam_through(volume, cloud, around.sun_depth).y +
                     plain_radiance(volume, around.light, vec2(cosine, 1.0),
                                    diffuse_falloff(cloud, around.sun_depth));
    float share = 0.5 - 0.35 * smoothstep(0.0, 0.7, cosine);
    return vec2(radiance, share * around.solved * (1.0 - volume.edge_sharpening));
}

// `world` is the point as the eye sees it, and `p` its place in the atlas.
shading_terms terms_at(volume_record volume, vec3 p, vec3 world, vec3 direction,
                       vec3 local_depths) {
    surroundings around = surroundings_at(volume, p, direction, length(world), local_depths);
    medium cloud = medium_of(volume);
    float cosine = min(dot(direction, lighting.to_sun), 1.0);
    float sun_sine = lighting.to_sun.y + dot(world.xz, lighting.to_sun.xz) / planet.radius_m;
    vec2 lobes = phase_lobes(volume, cloud, cosine);

    shading_terms terms;
    terms.direct = lobes.x * exp(-around.sun_depth);
    terms.ambient = ambient_terms(cloud, around, direction);
    terms.straight = straight_share(cloud, around, direction);
    terms.stand_in = volume.family != 0 ? slab_light(volume, around, world, direction, sun_sine)
                                        : grid_light(volume, around, cosine, lobes.y);
    terms.opacity_behind = around.light.behind.extinction;
    terms.in_scattered = in_scattered_terms(volume, around, cosine, lobes);
    // Only the weather's networks were fitted with other layers in the sky.
    float from_layers = layers_radiance(volume, terms.ambient, sun_sine);
    terms.in_scattered.z += volume.family != 0 ? from_layers : 0.0;
    terms.unweighted = volume.family != 0 ? 0.0 : from_layers;

    // The inputs have no dimension, so they suit any scale. Those with a wide range are logarithms,
    // offset so that they level out where the quantity no longer matters.
    float is_layer = float(volume.family != 0);
    float height = (p.y - volume.box_min.y) / (volume.box_max.y - volume.box_min.y);
    vec4 layer = vec4(volume.shade.cover, around.solved, is_layer * height, volume.shade.shelter);
    vec4 material = material_inputs(volume);
    vec4 depths =
        log2(cloud.transport * vec4(local_depths, around.chord) + vec4(0.01, 0.01, 0.01, 0.05));
    diffuse_light own = around.light.own;
    diffuse_light behind = around.light.behind;
    vec4 solved = around.solved * vec4(log2(max(own.fluence.x, 0.0) + 0.02),
                                       behind.flux.x / (max(behind.fluence.x, 0.0) + 0.01),
                                       behind.extinction, own.fluence.y - 0.5);
    float sky_odds = log2((terms.ambient.x + 0.02) / (terms.ambient.y + 0.02));
    terms.sun_inputs = vec4[](
        vec4(log2(vec2(1.01 - cosine, lobes.x + 0.003)), is_layer * vec2(direction.y, sun_sine)),
        material, layer, depths, log2(cloud.transport * around.cached_depths + 0.05),
        around.profiles, solved);
    // None of these depends on the sun.
    terms.sky_inputs = vec4[](vec4(sky_odds, direction.y, material.xz), layer,
                              vec4(volume.shade.floor_reflectance, depths.z, solved.zw),
                              vec4(around.profiles.xyw, material.w));
    return terms;
}

// Of the sun's irradiance, with its gains, and of the sky's and the ground's radiance, without. The
// fourth is how much of the second comes from straight behind.
vec4 shares_from(volume_record volume, shading_terms terms) {
    vec4 sun_weights;
    float sky_weight;
    if (volume.family != 0) {
        sun_weights = weather_sun_weights(terms.sun_inputs);
        sky_weight = weather_sky_weights(terms.sky_inputs);
    } else {
        sun_weights = placed_sun_weights(terms.sun_inputs);
        // In thin cloud the solver needs no correction.
        sky_weight =
            mix(1.0, placed_sky_weights(terms.sky_inputs), saturate(4.0 * terms.opacity_behind));
    }
    // The weight only moves light between the sky and the ground, so white cloud in even light
    // stays exactly as bright as that light.
    vec2 weighted = terms.ambient * vec2(sky_weight, 1.0);
    vec2 ambient =
        weighted * ((terms.ambient.x + terms.ambient.y) / max(weighted.x + weighted.y, 1e-20));
    // A lower layer reflects the sky in place of the ground, and a higher one hides it.
    float reflected = ambient.y * volume.shade.floor_reflectance;
    float straight = saturate(terms.straight / max(ambient.x + reflected, 1e-6));
    ambient = vec2((ambient.x + reflected) * unsheltered_share(volume), ambient.y - reflected);
    float in_scattered =
        mix(dot(terms.in_scattered, sun_weights), terms.stand_in.x, terms.stand_in.y) +
        terms.unweighted;
    float sun = lighting.direct_gain * terms.direct + lighting.in_scattering_gain * in_scattered;
    return vec4(volume.albedo * vec3(sun, ambient), straight);
}
