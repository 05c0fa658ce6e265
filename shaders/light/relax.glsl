// The second half of a round: solves the equations that light/gather.glsl set up, by red-black
// successive over-relaxation. One dispatch updates the red or the black cells.
#include "light/solver.glsl"

layout(local_size_x = HALF_TILE_WIDTH, local_size_y = TILE_HEIGHT, local_size_z = TILE_WIDTH) in;
layout(std140) uniform parameters {
    int half_iteration;
};
layout(rgba16f) uniform image3D diffuse_image;
layout(rgba16f) uniform image3D flux_image;
layout(rgba16f) uniform image3D equation_image;
uniform sampler3D gathered_atlas;

// The relaxation factor is 1 plus this, in cells where diffusion dominates. Empirical.
const float OVER_RELAXATION = 0.7;
// Keeps the fluence within a 16-bit float.
const float MOST_FLUENCE = 30000.0;

// A cell's beam vector and extinction, which no iteration changes.
diffuse_light source_in(ivec3 texel) {
    diffuse_light light = NO_DIFFUSE_LIGHT;
    vec4 diffuse = imageLoad(diffuse_image, texel);
    if (IS_FOR_LAMPS) {
        light.beam_vector = diffuse.gba;
        light.extinction = texelFetch(diffuse_atlas, texel - own_texel(ivec3(0)), 0).a;
    } else {
        light.beam_vector = imageLoad(flux_image, texel).a * lighting.to_sun;
        light.extinction = diffuse.a;
    }
    return light;
}

// Light that is scattered out of a beam mostly keeps its direction. This is the flow that it drives
// through the face between two cells, toward the positive side of `axis`, over the face's
// conductance.
float beam_flow(volume_record volume, diffuse_light a, diffuse_light b, int axis) {
    medium cloud = medium_of(volume);
    float along = -atlas_direction(volume, a.beam_vector + b.beam_vector)[axis] *
                  field.atlas_size[axis] * volume.cell_m;
    return 0.5 * flux_weight(cloud) * cloud.albedo * along /
           (1.0 + 0.25 * (a.extinction + b.extinction));
}

void main() {
    find_region();
    volume_record volume = volumes[region.volume];
    ivec3 local = ivec3(gl_LocalInvocationID);
    ivec3 cell = group_in_region * TILE +
                 ivec3(2 * local.x + ((local.y + local.z + half_iteration) & 1), local.yz);
    ivec3 texel;
    if (!find_cell(volume, cell, texel)) {
        return;
    }
    texel = own_texel(texel);
    vec4 gathered = texelFetch(gathered_atlas, texel, 0);
    if (gathered.a >= INSULATED) {
        return;
    }
    // The first iteration also copies the gathered flux to the atlas, and adds the beam's flow to
    // the source.
    bool is_first = half_iteration < 2;
    diffuse_light own = is_first ? source_in(texel) : NO_DIFFUSE_LIGHT;
    vec4 equation = imageLoad(equation_image, texel);
    vec4 sum = vec4(0.0);
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        int side = (face & 1) * 2 - 1;
        ivec3 offset = side * ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
        ivec3 neighbour;
        bool is_inside = find_cell(volume, cell + offset, neighbour);
        neighbour = is_inside ? own_texel(neighbour) : texel;
        float resistance = texelFetch(gathered_atlas, neighbour, 0).a;
        float conductance =
            is_inside && resistance < INSULATED ? 1.0 / (gathered.a + resistance) : 0.0;
        if (is_first) {
            equation.r -=
                float(side) * conductance * beam_flow(volume, own, source_in(neighbour), axis);
        }
        // Corrects for cells that are not cubes.
        float inverse_width =
            length(volume.atlas_from_world[axis].xyz) * field.atlas_size[axis] * volume.cell_m;
        sum += conductance * inverse_width * inverse_width *
               vec4(imageLoad(diffuse_image, neighbour).rgb, 1.0);
    }
    if (is_first) {
        imageStore(equation_image, texel, rounded_to_half(clamp(equation, -INSULATED, INSULATED)));
        vec4 flux = vec4(gathered.xyz, imageLoad(flux_image, texel).a);
        for (int copy = 0; copy < most_copies(paging_of(volume)); copy++) {
            ivec3 stored;
            if (find_cell_copy(volume, cell, copy, stored)) {
                imageStore(flux_image, own_texel(stored), flux);
            }
        }
    }
    sum += equation;
    sum.a = max(sum.a, 1e-6);
    vec4 before = imageLoad(diffuse_image, texel);
    vec3 fluence =
        mix(before.rgb, sum.rgb / sum.a, 1.0 + OVER_RELAXATION * (1.0 - equation.a / sum.a));
    vec4 after = rounded_to_half(with_fluence(before, clamp(fluence, 0.0, MOST_FLUENCE)));
    for (int copy = 0; copy < most_copies(paging_of(volume)); copy++) {
        if (find_cell_copy(volume, cell, copy, texel)) {
            imageStore(diffuse_image, own_texel(texel), after);
        }
    }
}
