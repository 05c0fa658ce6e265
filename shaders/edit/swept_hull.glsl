// What the swept hulls do to a block of 2x2x2 cells.
#include "edit/edit.glsl"

layout(std430) readonly buffer plane_table {
    vec4 planes[];
};
layout(std430) readonly buffer slab_table {
    uvec4 slab_quads[];
};

// Each matrix holds the four cells at the block's first z, and the four at its second.
struct block {
    float most_noise;
    mat2x4 noise; // from 0 to 1
    mat2x4 walls; // how far a cell is into the nearest wall, in depths of that
    mat2x4 pile;  // how much cloud is piled on it
};

// Of a linear function, from its value in the first cell and its gain along each axis.
mat2x4 across_block(float first, vec3 rates) {
    vec4 near = first + vec4(0.0, rates.x, rates.y, rates.x + rates.y);
    return mat2x4(near, near + rates.z);
}

// Raises `outside_m` to the distance beyond the planes, and returns the most that any point is
// inside them. `cells` is from the swept hull's start.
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

// `first` is the place of the block's first cell.
void part_block(inout block cells, int index, vec3 first) {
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
        // The walls close in, until there is nothing between them.
        vec4 closed_m = healed * healed * (deepest_m + swept.tear_m + swept.wall_m);
        vec4 walls = (outside_m[i] - swept.tear_m * cells.noise[i] + closed_m) / swept.wall_m;
        vec4 pile = smoothstep(0.5, 1.0, walls) * (1.0 - smoothstep(1.0, TUNNEL_RIM_END, walls));
        cells.walls[i] = min(cells.walls[i], walls);
        cells.pile[i] = max(cells.pile[i], swept.rim * (1.0 - healed) * pile);
    }
}

bool is_cleared(block cells) {
    return all(lessThanEqual(max(cells.walls[0], cells.walls[1]), vec4(0.0)));
}

// By every swept hull that crosses all three of its slabs.
void part_by_swept_hulls(inout block cells, ivec3 slab, vec3 first) {
    ivec3 rows = (edit.first_slabs + slab) * quad_count();
    for (int quad = 0; quad < quad_count() && !is_cleared(cells); quad++) {
        uvec4 near =
            slab_quads[rows.x + quad] & slab_quads[rows.y + quad] & slab_quads[rows.z + quad];
        for (int word = 4 * quad; near != uvec4(0u); word++, near = uvec4(near.yzw, 0u)) {
            for (uint bits = near.x; bits != 0u; bits &= bits - 1u) {
                part_block(cells, 32 * word + findLSB(bits), first);
            }
        }
    }
}
