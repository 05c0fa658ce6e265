// The first half of a round of the solver, which sets up each cell's equation. The diffusion
// approximation holds deep in cloud and fails near its surface, where light streams away. So each
// cell also gathers light along a few short rays, and the more of them escape, the more weight
// their result gets against diffusion.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/solver.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;
// The cell's equation is: diagonal * fluence + the flow to its neighbours = source. The flow
// through a face is the difference in fluence over the sum of the two cells' resistances.
layout(rgba16f) writeonly uniform image3D equation_image; // source, diagonal
layout(rgba16f) writeonly uniform image3D gathered_image; // flux, resistance

// Each ray takes STEPS steps, which grow geometrically and add up to GATHER_REACH_CELLS of the
// field's cells.
const int RAYS = 12;
const int STEPS = 5;
const float STEP_GROWTH = 1.9;

// The constants of the equation, all empirical. The gather's weight is GATHER_WEIGHT times the
// share of rays that escape, to the power GATHER_EXPONENT.
const float GATHER_WEIGHT = 20.0;
const float GATHER_EXPONENT = 0.7;
// The share of the light that the rays meet which is taken to be this cell's own.
const float SELF_SHARE = 0.8;
// Escaping rays add resistance, so that light does not diffuse freely through empty cells.
const float ESCAPE_RESISTANCE = 1.2;
const float LEAST_RESISTANCE = 0.03;

bool matters_to_group(int index) {
    return (IS_FOR_LAMPS ? volumes[index].light.lamp_scale : volumes[index].light.solved_until_m) >
               0.0 &&
           is_neighbour(index, GATHER_REACH_CELLS);
}

// The corners of an icosahedron, with one straight up.
vec3 ray_direction(int ray) {
    float angle = 0.2 * PI * float(ray);
    float side = (ray & 1) == 0 ? 1.0 : -1.0;
    return ray < 10 ? vec3(2.0 * cos(angle), side, 2.0 * sin(angle)) / sqrt(5.0)
                    : vec3(0.0, side, 0.0);
}

// 4 pi times a Henyey-Greenstein lobe, as its Legendre series up to the order that those rays still
// integrate exactly.
float truncated_lobe(float x, float g) {
    float third = x * (17.5 * x * x - 10.5);
    return max(1.0 + g * (3.0 * x + g * (7.5 * x * x - 2.5 + g * third)), 0.0);
}

// In the solver's cells, such that the steps add up to the gather's reach.
float first_step() {
    return 0.25 * GATHER_REACH_CELLS * (STEP_GROWTH - 1.0) / (pow(STEP_GROWTH, float(STEPS)) - 1.0);
}

// The middle of a step, in cells along the ray.
float middle_of_step(int i) {
    float growth = pow(STEP_GROWTH, float(i));
    return first_step() * ((growth - 1.0) / (STEP_GROWTH - 1.0) + 0.5 * growth);
}

// For each step of a ray, the first neighbouring volume that contains it, or MAX_VOLUMES. Any one
// will do, since each volume's cells include all the cloud that overlaps them.
int[STEPS] owners_along(vec3 world, vec3 cell_step, int first_other) {
    int owners[STEPS];
    for (int i = 0; i < STEPS; i++) {
        owners[i] = MAX_VOLUMES;
    }
    for (int index = first_other; index < MAX_VOLUMES; index = next_volume(index + 1)) {
        volume_record other = volumes[index];
        vec2 span = box_span(atlas_point(other, world), atlas_direction(other, cell_step),
                             other.box_min, other.box_max);
        for (int i = 0; i < STEPS; i++) {
#if HAS_CUTS
            if (is_empty(find_solved(other,
                                     atlas_point(other, world + cell_step * middle_of_step(i))))) {
                continue;
            }
#endif
            owners[i] = middle_of_step(i) >= span.x && middle_of_step(i) <= span.y
                            ? min(owners[i], index)
                            : owners[i];
        }
    }
    return owners;
}

diffuse_light neighbours_light(volume_record volume, volume_record other, vec3 world) {
    diffuse_light light = diffuse_at(other, atlas_point(other, world), own_solve());
    float cells = volume.cell_m / other.cell_m;
    float scale = IS_FOR_LAMPS ? other.light.lamp_scale / volume.light.lamp_scale : 1.0;
    return diffuse_light(light.fluence * scale, light.flux * scale, light.beam * (scale * cells),
                         light.beam_vector * (scale * cells), light.extinction * cells);
}

diffuse_light march_ray(volume_record volume, vec3 centre, vec3 direction, int first_other) {
    vec3 world = transform(volume.world_from_atlas, vec4(centre, 1.0));
    vec3 world_step = direction * (4.0 * volume.cell_m);
    vec3 cell_step = atlas_direction(volume, world_step);
    bool leaves = presence_at(volume, centre + cell_step * middle_of_step(STEPS - 1)) < 1.0 ||
                  presence_at(volume, centre + cell_step * middle_of_step(0)) < 1.0;
#if HAS_CUTS
    leaves = leaves || is_cut(paging_of(volume));
#endif
    int owners[STEPS] = owners_along(world, world_step, leaves ? first_other : MAX_VOLUMES);
    diffuse_light sum = NO_DIFFUSE_LIGHT;
    for (int i = 0; i < STEPS; i++) {
        float step_cells = first_step() * pow(STEP_GROWTH, float(i));
        vec3 p = centre + cell_step * middle_of_step(i);
        float own = presence_at(volume, p);
#if HAS_CUTS
        own = is_empty(find_solved(volume, p)) ? 0.0 : own;
#endif
        accumulate_step(sum, diffuse_at(volume, p, own_solve()), step_cells * own);
        if (own < 1.0 && owners[i] < MAX_VOLUMES) {
            accumulate_step(sum,
                            neighbours_light(volume, volumes[owners[i]],
                                             world + world_step * middle_of_step(i)),
                            step_cells * (1.0 - own));
        }
    }
    return sum;
}

// Means over the rays.
struct ray_means {
    vec3 radiance;
    vec3 flux;
    float escape;
};

void gather_rays(inout ray_means means, volume_record volume, vec3 centre, int rays,
                 int first_other) {
    medium cloud = medium_of(volume);
    for (int ray = 0; ray < rays; ray++) {
        vec3 direction = ray_direction(ray);
        diffuse_light met = march_ray(volume, centre, direction, first_other);
        vec2 alignment = beam_alignment(met, direction);
        float lobe = truncated_lobe(alignment.x, alignment.y * max(cloud.anisotropy, -0.45));
        vec3 radiance = cloud.albedo * (directional_fluence(met, cloud, direction) +
                                        vec3(met.beam * lobe, 0.0, 0.0));
        float through = saturate(1.0 - met.extinction);
        vec3 beyond = direction.y > 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
        means.radiance += (IS_FOR_LAMPS ? radiance : radiance + through * beyond) / float(RAYS);
        means.flux += direction * (radiance.x / float(RAYS));
        means.escape += through / float(RAYS);
    }
}

void main() {
    find_region();
    choose_volumes(TILE_CELLS);
    volume_record volume = volumes[region.volume];
    ivec3 cell = group_in_region * TILE + ivec3(gl_LocalInvocationID);
    // No filter reads what this writes, so it needs no copies in other pages.
    ivec3 texel;
    if (!find_cell(volume, cell, texel)) {
        return;
    }
    vec3 centre = atlas_point_of(volume, vec3(cell) + 0.5);
    if (!is_near_cloud(volume, cell, texel) ||
        (IS_FOR_LAMPS &&
         texelFetch(lamp_flux_atlas, lamp_depth_texel(texel, LAMP_LAYERS - 1), 0).a == 0.0)) {
        imageStore(gathered_image, own_texel(texel), vec4(0.0, 0.0, 0.0, INSULATED));
        return;
    }

    diffuse_light own = diffuse_at(volume, centre, own_solve());
    medium cloud = medium_of(volume);
    int first_other = next_volume(0);
    // Only one of these two calls has rays. The compiler can then drop the code for neighbours from
    // the first, which is the usual case.
    ray_means means = ray_means(vec3(0.0), vec3(0.0), 0.0);
    gather_rays(means, volume, centre, first_other < MAX_VOLUMES ? 0 : RAYS, MAX_VOLUMES);
    gather_rays(means, volume, centre, first_other < MAX_VOLUMES ? RAYS : 0, first_other);
    float escape = means.escape;

    float gather_weight = GATHER_WEIGHT * pow(max(escape, 1e-12), GATHER_EXPONENT);
    // Most of what the rays see is this cell's own light, scattered back. Moving that share to the
    // equation's diagonal, instead of iterating on it, is what makes a few rounds enough.
    float self_share = SELF_SHARE * (1.0 - escape) * cloud.albedo;
    vec3 source = gather_weight * (means.radiance - self_share * own.fluence) +
                  vec3(cloud.albedo * own.beam, 0.0, 0.0);
    float diagonal = gather_weight * (1.0 - self_share) + own.extinction * (1.0 - cloud.albedo);

    float extinction = mix(own.extinction, uncapped(own.extinction), max(1.0 - 3.0 * escape, 0.0));
    // Half a cell's resistance to diffusion, whose coefficient is 1 / (3 * transport extinction).
    float resistance =
        1.5 * (1.0 - cloud.albedo * cloud.anisotropy) * extinction + ESCAPE_RESISTANCE * escape;
    imageStore(equation_image, own_texel(texel),
               rounded_to_half(vec4(clamp(source, -INSULATED, INSULATED), diagonal)));
    imageStore(gathered_image, own_texel(texel),
               rounded_to_half(vec4(means.flux, max(resistance, LEAST_RESISTANCE))));
}
