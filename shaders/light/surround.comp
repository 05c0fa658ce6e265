// What each quarter-resolution cell near cloud sees around it, by a few short rays: the sunlight of
// the cloud they meet, weighted by the probability of scattering there, and the sky and the ground
// where they get out.
#include "field/density.glsl"
#include "field/volume_set.glsl"
#include "light/cache.glsl"
#include "light/scattering.glsl"

// Named, because vec3(gl_WorkGroupSize) crashes NVIDIA's compiler (driver 580).
#define GROUP_SIDE 4
layout(local_size_x = GROUP_SIDE, local_size_y = GROUP_SIDE, local_size_z = GROUP_SIDE) in;
layout(location = LOCATION_INDEX) uniform int volume_index;
layout(binding = IMAGE_OUTPUT, rgba16f) writeonly uniform image3D surround_image;

const int RAYS = 16;
const int STEPS = 6;
const float STEP_GROWTH = 1.8;
const float FIRST_STEP_CELLS =
    SURROUND_REACH_CELLS * (STEP_GROWTH - 1.0) / (pow(STEP_GROWTH, float(STEPS)) - 1.0);
// Points in cloud filter texels up to a texel's diagonal away.
const float NEEDED_WITHIN_CELLS = 7.0;

vec3 world_at(volume_record volume, vec3 texel) {
    vec3 p = (4.0 * texel + vec3(volume.slot_origin)) / frame.atlas_size;
    return transform(volume.world_from_atlas, vec4(p, 1.0));
}

bool matters_to_group(int index) {
    volume_record volume = volumes[volume_index];
    vec3 corner = vec3(gl_WorkGroupID) * float(GROUP_SIDE);
    vec3 centre = world_at(volume, corner + 0.5 * float(GROUP_SIDE));
    float reach = SURROUND_REACH_CELLS * volume.cell_m + distance(centre, world_at(volume, corner));
    return index != volume_index && max(index, volume_index) < frame.placed_count &&
           distance(centre, volumes[index].centre) < reach + volumes[index].radius_m;
}

// Evenly spread over the sphere, as many above the horizon as below.
vec3 ray_direction(int ray) {
    const float golden_angle = 2.39996323;
    float y = 1.0 - (2.0 * float(ray) + 1.0) / float(RAYS);
    float angle = golden_angle * float(ray);
    return vec3(sqrt(1.0 - y * y) * vec2(cos(angle), sin(angle)), y).xzy;
}

// The transport extinction at a point, and the same times the diffuse sunlight there.
vec2 scattering_at(volume_record volume, vec3 world) {
    vec3 p = atlas_point(volume, world);
    if (!is_in_box(p, volume.box_min, volume.box_max)) {
        return vec2(0.0);
    }
    float share = transport_share(volume.anisotropy);
    float extinction = share * mean_extinction_at(volume, p, traits_at(p));
    return extinction * vec2(1.0, diffuse_sunlight(share * sun_depth_at(volume, p) / volume.thinning));
}

void main() {
    choose_volumes(GROUP_SIDE * GROUP_SIDE * GROUP_SIDE);
    volume_record volume = volumes[volume_index];
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, volume.slot_size / 4))) {
        return;
    }
    ivec3 texel = volume.slot_origin / 4 + cell;
    vec3 world = world_at(volume, vec3(cell) + 0.5);
    bool is_needed = clearance(traits_at(atlas_point(volume, world))) < NEEDED_WITHIN_CELLS;
    int first_other = next_volume(0);

    float glow = 0.0;
    float retained = 0.0;
    float enclosure = 0.0;
    vec2 ambient = vec2(1e-20); // from the sky, and from the ground
    for (int ray = 0; ray < (is_needed ? RAYS : 0); ray++) {
        vec3 direction = ray_direction(ray);
        float start_m = 0.0;
        float step_m = FIRST_STEP_CELLS * volume.cell_m;
        float depth = 0.0;
        for (int i = 0; i < STEPS; i++) {
            vec3 point = world + direction * (start_m + 0.5 * step_m);
            vec2 scattering = scattering_at(volume, point);
            for (int other = first_other; other < MAX_VOLUMES; other = next_volume(other + 1)) {
                scattering += scattering_at(volumes[other], point);
            }
            float probability = exp(-depth) * (1.0 - exp(-scattering.x * step_m));
            glow += probability * scattering.y / max(scattering.x, 1e-20);
            depth += scattering.x * step_m;
            start_m += step_m;
            step_m *= STEP_GROWTH;
        }
        retained += retention(depth);
        enclosure += 1.0 - exp(-depth);
        // The diffuse transmittance of a layer that absorbs nothing, in the two-stream model.
        float through = 1.0 / (1.0 + 0.75 * depth);
        ambient += through * through * (direction.y > 0.0 ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    }
    float sky_share = ambient.x / (ambient.x + ambient.y);
    glow *= retained / float(RAYS * RAYS);
    imageStore(surround_image, texel, vec4(glow, sky_share, enclosure / float(RAYS), 0.0));
}
