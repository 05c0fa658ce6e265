// The solved light that a point of cloud can scatter to the eye.
#include "light/diffuse.glsl"

// How much of the light at a distance is solved.
float solved_share(volume_record volume, float distance_m) {
    return volume.light.solved_until_m > 0.0
               ? 1.0 - smoothstep(0.55, 1.0, distance_m / volume.light.solved_until_m)
               : 0.0;
}

// Most scattering barely turns light, so most of what a point sends to the eye is the light of the
// cloud behind it. In both parts, only the flux along the ray is kept, as x.
struct solved_light {
    diffuse_light own;
    diffuse_light behind; // a sum from accumulate_step
};

// Behind this opacity, cloud adds no more to the light of a point.
const float HIDING_OPACITY = 0.98;

// The scaled optical depth of the densest of the solver's cells.
float deepest_cell(volume_record volume) {
    return medium_of(volume).extinction_scale * volume.extinction_per_m * 4.0 * volume.cell_m;
}

diffuse_light diffuse_along(volume_record volume, vec3 p, vec3 direction, int solve) {
    diffuse_light here = diffuse_at(volume, p, solve);
    here.flux = vec3(dot(here.flux, direction), 0.0, 0.0);
    return here;
}

solved_light solved_light_at(volume_record volume, vec3 p, vec3 direction, int solve) {
    vec3 cell_step = atlas_direction(volume, direction) * (4.0 * volume.cell_m);
    diffuse_light behind = NO_DIFFUSE_LIGHT;
    vec3 at = p;
    float step_cells = 0.7 * clamp(0.6 / deepest_cell(volume), 1.0, 8.0);
    // Its three steps are not unrolled, so that one step's texels are in registers at a time.
    for (float end_cells = 10.0 * step_cells;
         step_cells < end_cells && behind.extinction < HIDING_OPACITY; step_cells *= 2.2) {
        at += cell_step * (0.5 * step_cells);
        accumulate_step(behind, diffuse_along(volume, at, direction, solve),
                        step_cells * presence_at(volume, at));
        at += cell_step * (0.5 * step_cells);
    }
    return solved_light(diffuse_along(volume, p, direction, solve), behind);
}

// Of the solve's first channel: the point's own share, and that of the cloud behind it.
vec2 diffuse_radiances(volume_record volume, solved_light light) {
    const vec3 along = vec3(1.0, 0.0, 0.0);
    medium cloud = medium_of(volume);
    float forward = max(volume.anisotropy, 0.0);
    return vec2((1.0 - forward) * directional_fluence(light.own, cloud, along).x,
                forward * cloud.albedo * directional_fluence(light.behind, cloud, along).x) /
           (4.0 * PI);
}

// The direct light that is scattered behind the point and passes through it, before the phase
// function.
float beam_behind(medium cloud, solved_light light) {
    return light.behind.beam * cloud.peak * cloud.albedo;
}

// The solved light with plain weights, from the same fit as beam_through. They restore contrast by
// a diffuse_falloff, and the part of the beam that filtering misses in dense cells. `alignment` is
// as from beam_alignment.
float plain_radiance(volume_record volume, solved_light light, vec2 alignment, float falloff) {
    medium cloud = medium_of(volume);
    float gain = 1.19 + 2.64 * deepest_cell(volume) / (deepest_cell(volume) + 2.0);
    float lobe = gain * henyey_greenstein(alignment.x, alignment.y * cloud.anisotropy);
    return dot(diffuse_radiances(volume, light), vec2(0.38 + 0.82 * falloff)) +
           beam_behind(cloud, light) * max(lobe - 0.35 / (4.0 * PI), 0.0);
}
