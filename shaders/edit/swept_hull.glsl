// Carves tunnels into a block of 2x2x2 cells, all eight at once in vector arithmetic.
#include "edit/edit.glsl"

layout(std430) readonly buffer plane_table {
    vec4 planes[];
};
layout(std430) readonly buffer slab_table {
    uvec4 slab_masks[];
};

// Each matrix holds the four cells at the block's first z, and the four at its second.
struct block {
    float most_noise;
    mat2x4 noise;      // from 0 to 1: how far the wall is pushed out
    mat2x4 wall_depth; // in wall thicknesses: up to 0 in a tunnel, and from 1 in whole cloud
    mat2x4 rim_gain;   // the fraction of density that a tunnel's rim adds
};

// Evaluates a linear function in all eight cells, from its value in the first and its gradient.
mat2x4 across_block(float first, vec3 rates) {
    vec4 near = first + vec4(0.0, rates.x, rates.y, rates.x + rates.y);
    return mat2x4(near, near + rates.z);
}

// Raises `outside_m` to each cell's distance outside the swept hull's planes. Returns half of the
// hull's narrowest width: no point is deeper inside. `cells` is measured from the sweep's start.
float bound_by_planes(int index, vec3 cells, inout mat2x4 outside_m) {
    float widest_m = FAR_AWAY_M;
    for (int i = 0; i < SWEPT_HULL_PLANES; i++) {
        vec4 plane = planes[index * SWEPT_HULL_PLANES + i];
        mat2x4 beyond_m = across_block(dot(plane.xyz, cells) - plane.w, plane.xyz);
        outside_m = mat2x4(max(outside_m[0], beyond_m[0]), max(outside_m[1], beyond_m[1]));
    }
    int ring = index * SWEPT_HULL_PLANES + HULL_PLANES;
    for (int i = 0; i < RING_PLANES / 2; i++) {
        widest_m = min(widest_m, planes[ring + i].w + planes[ring + i + RING_PLANES / 2].w);
    }
    return 0.5 * widest_m;
}

// Applies one swept hull. `first` is the offset of the block's first cell.
void carve_block(inout block cells, int index, vec3 first) {
    swept_hull_record swept = swept_hulls[index];
    mat3 steps = cell_steps();
    vec3 offset = first - swept.start;
    float length_m = length(swept.travel);
    vec3 heading = swept.travel / max(length_m, 1e-30);
    vec3 to_middle = steps * vec3(0.5);
    vec3 middle = offset + to_middle;
    float half_diagonal_m = 0.5 * length(abs(steps[0]) + abs(steps[1]) + abs(steps[2]));
    float reach_m = swept.reach_m - swept.closed_m - swept.tear_m * (1.0 - cells.most_noise);
    if (distance(middle, heading * clamp(dot(middle, heading), 0.0, length_m)) >
        reach_m + half_diagonal_m) {
        return;
    }

    mat2x4 along_m = across_block(dot(offset, heading), heading * steps);
    mat3 rows = transpose(steps);
    mat2x4 x = across_block(offset.x, rows[0]);
    mat2x4 y = across_block(offset.y, rows[1]);
    mat2x4 z = across_block(offset.z, rows[2]);
    mat2x4 outside_m;
    for (int i = 0; i < 2; i++) {
        vec4 nearest_m = clamp(along_m[i], 0.0, length_m);
        mat3x4 gap = mat3x4(x[i], y[i], z[i]) - outerProduct(nearest_m, heading);
        outside_m[i] = sqrt(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]) - swept.radius_m;
    }
    float deepest_m = swept.radius_m;
    if (swept.hull >= 0) {
        deepest_m =
            bound_by_planes(index, transform(edit.cells_from_offset, vec4(offset, 0.0)), outside_m);
    }

    for (int i = 0; i < 2; i++) {
        // Cloud starts to heal when all of the disturbance has gone by.
        vec4 passed =
            length_m > 0.0 ? clamp((along_m[i] + swept.reach_m) / length_m, 0.0, 1.0) : vec4(1.0);
        vec4 healed = mix(vec4(swept.healed.x), vec4(swept.healed.y), passed);
        // As it heals, the walls close in until there is nothing between them.
        vec4 closed_m = healed * healed * (deepest_m + swept.tear_m + swept.wall_m);
        vec4 wall_depth = (outside_m[i] - swept.tear_m * cells.noise[i] + closed_m) / swept.wall_m;
        vec4 rim_gain =
            smoothstep(0.5, 1.0, wall_depth) * (1.0 - smoothstep(1.0, TUNNEL_RIM_END, wall_depth));
        cells.wall_depth[i] = min(cells.wall_depth[i], wall_depth);
        cells.rim_gain[i] = max(cells.rim_gain[i], swept.rim * (1.0 - healed) * rim_gain);
    }
}

bool is_cleared(block cells) {
    return all(lessThanEqual(max(cells.wall_depth[0], cells.wall_depth[1]), vec4(0.0)));
}

// Applies every swept hull that crosses all three of the block's slabs.
void carve_by_swept_hulls(inout block cells, ivec3 slab, vec3 first) {
    ivec3 rows = (edit.first_slabs + slab) * mask_count();
    for (int mask = 0; mask < mask_count() && !is_cleared(cells); mask++) {
        uvec4 near =
            slab_masks[rows.x + mask] & slab_masks[rows.y + mask] & slab_masks[rows.z + mask];
        for (int word = 4 * mask; near != uvec4(0u); word++, near = uvec4(near.yzw, 0u)) {
            for (uint bits = near.x; bits != 0u; bits &= bits - 1u) {
                carve_block(cells, 32 * word + findLSB(bits), first);
            }
        }
    }
}
