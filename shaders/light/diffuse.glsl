// Reads the solver's multiply scattered light. It is stored at a quarter of the field's resolution,
// and lengths here are in those cells.
//
// The key light's solve has three channels: the sun, the sky and the ground, each of strength 1.
// The lamps have a separate solve for each of red, green and blue, using only the first channel.
// Their colours come from different sides, so they cannot share one flux vector.
#include "field/pages.glsl"
#include "field/volume_table.glsl"
#include "light/lamp_record.h"
#include "light/scattering.glsl"

#pragma resource_set(light)
// The first holds the fluence, with the extinction in alpha. The second holds the flux, with the
// beam in alpha. See diffuse_light.
uniform sampler3D diffuse_atlas;
uniform sampler3D flux_atlas;
// The same for the lamps, as LAMP_LAYERS atlases stacked along z. The first holds one fluence and
// then the beam vector.
uniform sampler3D lamp_diffuse_atlas;
// This one is twice as wide, since the march has no sampler to spare. Its second half holds the
// optical depth to the lamps of each shadow channel. The spare channel after the last is 0 where no
// lamp's light arrives.
uniform sampler3D lamp_flux_atlas;

// Names the key light's solve. The lamps' solves are numbered by their layer, from 0.
const int KEY_SOLVE = -1;

// Stored extinction is softly clamped to this, per cell. A denser cell is opaque anyway, and
// filtering would only spread it into its neighbours.
const float MOST_EXTINCTION = 4.0;

float capped(float extinction) {
    return extinction *
           inversesqrt(1.0 + extinction * extinction / (MOST_EXTINCTION * MOST_EXTINCTION));
}

float uncapped(float extinction) {
    return extinction *
           inversesqrt(
               max(1.0 - extinction * extinction / (MOST_EXTINCTION * MOST_EXTINCTION), 1e-3));
}

struct diffuse_light {
    vec3 fluence;     // the mean radiance; times 4 pi for the sun and the lamps
    vec3 flux;        // the first channel's first moment, pointing to where light comes from
    float beam;       // the direct light that the cell intercepts, in that channel
    vec3 beam_vector; // the same, times the direction to its source
    float extinction;
};

const diffuse_light NO_DIFFUSE_LIGHT = diffuse_light(vec3(0.0), vec3(0.0), 0.0, vec3(0.0), 0.0);

float sum_of(vec3 v) {
    return v.x + v.y + v.z;
}

vec3 in_layer(vec3 p, int layer) {
    return vec3(p.xy, (p.z + float(layer)) / float(LAMP_LAYERS));
}

// In the first or the second half of the lamps' flux atlas.
vec4 lamp_flux_half_at(vec3 p, int layer, int second) {
    p = in_layer(p, layer);
    return textureLod(lamp_flux_atlas, vec3(0.5 * (p.x + float(second)), p.yz), 0.0);
}

ivec3 texel_in_layer(ivec3 texel, int layer) {
    return texel + ivec3(0, 0, layer * (int(field.atlas_size.z) / 4));
}

ivec3 lamp_depth_texel(ivec3 texel, int layer) {
    return texel_in_layer(texel, layer) + ivec3(int(field.atlas_size.x) / 4, 0, 0);
}

// The share of a trilinear look-up that falls inside the volume's slot, which fades its light out
// at its faces. A cascade fades only at its top and base, since weather continues beyond its sides.
float presence_at(volume_record volume, vec3 p) {
    vec3 position = 0.25 * (p * field.atlas_size - vec3(volume.slot_origin));
    vec3 shares = clamp(min(position, vec3(volume.slot_size / 4) - position) + 0.5, 0.0, 1.0);
    return volume.family != 0 ? shares.y : shares.x * shares.y * shares.z;
}

// Where the solver's atlases have a point. It is clamped so that filtering never reads another
// volume's texels: to just inside the centres of the outermost, which are 2 cells from the faces.
stored_point find_solved(volume_record volume, vec3 p) {
    const float inset = 2.02;
    vec3 first = vec3(volume.slot_origin) + inset;
    p = clamp(p, first / field.atlas_size,
              (first + vec3(volume.slot_size) - 2.0 * inset) / field.atlas_size);
    return find_point(volume, p, inset);
}

// Of the four shadow channels of a layer.
vec4 lamp_depths_at(volume_record volume, vec3 p, int layer) {
    stored_point found = find_solved(volume, p);
    return is_empty(found) ? vec4(0.0) : lamp_flux_half_at(found.p, layer, 1);
}

diffuse_light diffuse_at(volume_record volume, vec3 p, int solve) {
    stored_point found = find_solved(volume, p);
#if HAS_CUTS
    if (is_empty(found)) {
        return NO_DIFFUSE_LIGHT;
    }
#endif
    p = found.p;
    vec4 diffuse = textureLod(diffuse_atlas, p, 0.0);
    if (solve == KEY_SOLVE) {
        vec4 flux = textureLod(flux_atlas, p, 0.0);
        return diffuse_light(diffuse.rgb, flux.xyz, flux.a, flux.a * lighting.to_sun, diffuse.a);
    }
    vec4 fluence = textureLod(lamp_diffuse_atlas, in_layer(p, solve), 0.0);
    vec4 flux = lamp_flux_half_at(p, solve, 0);
    return diffuse_light(vec3(fluence.r, 0.0, 0.0), flux.xyz, flux.a, fluence.gba, diffuse.a);
}

// Accumulates one step of a ray front to back, weighted by the probability of scattering there. In
// the sum, `beam` and `beam_vector` are irradiances and `extinction` is the opacity so far.
void accumulate_step(inout diffuse_light sum, diffuse_light here, float length_cells) {
    float depth = here.extinction * length_cells;
    float mean_transmittance = depth > 0.01 ? (1.0 - exp(-depth)) / depth : 1.0 - 0.5 * depth;
    float per_extinction = (1.0 - sum.extinction) * length_cells * mean_transmittance;
    float opacity = per_extinction * here.extinction;
    sum.fluence += opacity * here.fluence;
    sum.flux += opacity * here.flux;
    sum.beam += per_extinction * here.beam;
    sum.beam_vector += per_extinction * here.beam_vector;
    sum.extinction += opacity;
}

// The diffuse light that cloud scatters back along a ray: the fluence plus the flux's linear term
// (the P1 approximation).
vec3 directional_fluence(diffuse_light light, medium cloud, vec3 direction) {
    return max(light.fluence + vec3(flux_weight(cloud) * dot(light.flux, direction), 0.0, 0.0),
               0.0);
}

// Returns the cosine between a ray and the mean direction to the light, and that mean's length,
// which is 1 if all the direct light comes from one direction.
vec2 beam_alignment(diffuse_light light, vec3 direction) {
    vec3 mean = light.beam_vector / max(light.beam, 1e-20);
    float agreement = length(mean);
    return vec2(dot(mean, direction) / max(agreement, 1e-6), min(agreement, 1.0));
}
