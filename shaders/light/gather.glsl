// The first half of a round of the solver. The diffusion approximation holds deep in cloud and
// fails near its surface, where light streams away. So each cell gathers light along a few short
// rays, and the more of them escape, the more weight that result gets against diffusion.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/solver.glsl"

layout(local_size_x = TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;
// The cell's equation is diagonal * fluence + what it conducts to its neighbours = source.
layout(rgba16f) writeonly uniform image3D drive_image; // source, diagonal
layout(rgba16f) writeonly uniform image3D probe_image; // flux, resistance

const int RAYS = 12;
const int STEPS = 5;
const float STEP_GROWTH = 1.9;
const float FIRST_STEP =
    0.25 * GATHER_REACH_CELLS * (STEP_GROWTH - 1.0) / (pow(STEP_GROWTH, float(STEPS)) - 1.0);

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

// 4 pi times a Henyey-Greenstein lobe, to the order that those rays still sum exactly.
float smooth_lobe(float x, float g) {
    float third = x * (17.5 * x * x - 10.5);
    return max(1.0 + g * (3.0 * x + g * (7.5 * x * x - 2.5 + g * third)), 0.0);
}

// The middle of a step, in cells along the ray.
float middle_of_step(int i) {
    float growth = pow(STEP_GROWTH, float(i));
    return FIRST_STEP * ((growth - 1.0) / (STEP_GROWTH - 1.0) + 0.5 * growth);
}

// For each step, the first neighbour that has its point, or MAX_VOLUMES. Each volume's cells hold
// all the cloud that overlaps them, so any one will do.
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
                         light.heading * (scale * cells), light.extinction * cells);
}

diffuse_light look_along(volume_record volume, vec3 centre, vec3 direction, int first_other) {
    vec3 world = transform(volume.world_from_atlas, vec4(centre, 1.0));
    vec3 world_step = direction * (4.0 * volume.cell_m);
    vec3 cell_step = atlas_direction(volume, world_step);
    bool leaves = presence_at(volume, centre + cell_step * middle_of_step(STEPS - 1)) < 1.0 ||
                  presence_at(volume, centre + cell_step * middle_of_step(0)) < 1.0;
    int owners[STEPS] = owners_along(world, world_step, leaves ? first_other : MAX_VOLUMES);
    diffuse_light sum = NO_DIFFUSE_LIGHT;
    for (int i = 0; i < STEPS; i++) {
        float step_cells = FIRST_STEP * pow(STEP_GROWTH, float(i));
        vec3 p = centre + cell_step * middle_of_step(i);
        float own = presence_at(volume, p);
        meet(sum, diffuse_at(volume, p, own_solve()), step_cells * own);
        if (own < 1.0 && owners[i] < MAX_VOLUMES) {
            meet(sum,
                 neighbours_light(volume, volumes[owners[i]],
                                  world + world_step * middle_of_step(i)),
                 step_cells * (1.0 - own));
        }
    }
    return sum;
}

// Means over the rays.
struct outlook {
    vec3 radiance;
    vec3 flux;
    float escape;
};

void look_around(inout outlook around, volume_record volume, vec3 centre, int rays,
                 int first_other) {
    medium cloud = medium_of(volume);
    for (int ray = 0; ray < rays; ray++) {
        vec3 direction = ray_direction(ray);
        diffuse_light met = look_along(volume, centre, direction, first_other);
        vec2 bearing = beam_bearing(met, direction);
        float lobe = smooth_lobe(bearing.x, bearing.y * max(cloud.anisotropy, -0.45));
        vec3 radiance = cloud.albedo *
                        (leaning_fluence(met, cloud, direction) + vec3(met.beam * lobe, 0.0, 0.0));
        float through = saturate(1.0 - met.extinction);
        vec3 beyond = direction.y > 0.0 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
        around.radiance += (IS_FOR_LAMPS ? radiance : radiance + through * beyond) / float(RAYS);
        around.flux += direction * (radiance.x / float(RAYS));
        around.escape += through / float(RAYS);
    }
}

void main() {
    find_region();
    choose_volumes(TILE_CELLS);
    volume_record volume = volumes[region.volume];
    ivec3 cell = group_in_region * TILE + ivec3(gl_LocalInvocationID);
    if (!is_in_slot(volume, cell)) {
        return;
    }
    ivec3 texel = volume.slot_origin / 4 + cell;
    vec3 centre = atlas_point_of(volume, vec3(cell) + 0.5);
    if (!is_by_cloud(volume, cell) ||
        (IS_FOR_LAMPS &&
         texelFetch(lamp_depth_atlas, texel_in_layer(texel, LAMP_LAYERS - 1), 0).a == 0.0)) {
        imageStore(probe_image, own_texel(texel), vec4(0.0, 0.0, 0.0, INSULATED));
        return;
    }

    diffuse_light own = diffuse_at(volume, centre, own_solve());
    medium cloud = medium_of(volume);
    int first_other = next_volume(0);
    // Twice over, so that the usual case has no code for neighbours in its loop.
    outlook around = outlook(vec3(0.0), vec3(0.0), 0.0);
    look_around(around, volume, centre, first_other < MAX_VOLUMES ? 0 : RAYS, MAX_VOLUMES);
    look_around(around, volume, centre, first_other < MAX_VOLUMES ? RAYS : 0, first_other);
    float escape = around.escape;

    float tie = 20.0 * pow(max(escape, 1e-12), 0.7);
    // Most of what the rays see is this cell's own light over again. Solving for that share here,
    // instead of round by round, is what makes a few rounds enough.
    float echo = 0.8 * (1.0 - escape) * cloud.albedo;
    vec3 source =
        tie * (around.radiance - echo * own.fluence) + vec3(cloud.albedo * own.beam, 0.0, 0.0);
    float diagonal = tie * (1.0 - echo) + own.extinction * (1.0 - cloud.albedo);

    float extinction = mix(own.extinction, uncapped(own.extinction), max(1.0 - 3.0 * escape, 0.0));
    float resistance = 1.5 * (1.0 - cloud.albedo * cloud.anisotropy) * extinction + 1.2 * escape;
    imageStore(drive_image, own_texel(texel),
               rounded_to_half(vec4(clamp(source, -INSULATED, INSULATED), diagonal)));
    imageStore(probe_image, own_texel(texel),
               rounded_to_half(vec4(around.flux, max(resistance, 0.03))));
}
