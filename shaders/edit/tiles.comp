// Rewrites tiles of a volume's profile from its untouched copy: shifted by the ripples, and carved
// by the swept hulls. A work group has an eighth of a tile, and an invocation the 2x2x2 cells of
// one texel of traits.
#include "edit/ripple.glsl"
#include "edit/swept_hull.glsl"
#include "field/distance.glsl"
#include "field/layout.h"
#include "field/profile_image.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D untouched;
uniform sampler3D traits_atlas;
uniform sampler3D detail_noise;
layout(std140) uniform parameters {
    int profile_format;
};
// A byte for each axis, in tiles of the slot.
layout(std430) readonly buffer tile_list {
    uint tiles[];
};

ivec3 corner_of(int i) {
    return ivec3(i, i >> 1, i >> 2) & 1;
}

// Billows on billows. The factor is whole, so that both are unmoved when the offset wraps.
float tear_at(vec3 cell) {
    vec3 q = cell * edit.noise_per_cell + edit.noise_offset;
    return saturate(1.3 * textureLod(detail_noise, q, 1.0).b +
                    0.5 * textureLod(detail_noise, 3.0 * q.yzx, 2.0).b - 0.25);
}

void write_cell(ivec3 slot_cell, float walls, float pile) {
    ivec3 cell = slot_cell - SLOT_MARGIN;
    if (cell != clamp(cell, ivec3(0), edit.cells - 1)) {
        return;
    }
    vec3 shift = edit.ripple_count > 0 ? ripple_shift(vec3(cell) + 0.5) : vec3(0.0);
    float profile =
        shift == vec3(0.0)
            ? texelFetch(untouched, slot_cell, 0).r
            : textureLod(untouched,
                         (vec3(slot_cell) + 0.5 - shift) / vec3(textureSize(untouched, 0)), 0.0)
                  .r;
    // Numbers that have overflowed leave the cloud alone.
    float edited = min(profile * (1.0 + pile), max(profile, 1.0)) * smoothstep(0.0, 1.0, walls);
    store_profile(profile_format, edit.slot_origin + slot_cell, edited >= 0.0 ? edited : profile);
}

void main() {
    ivec3 tile = ivec3((uvec3(tiles[gl_WorkGroupID.y]) >> uvec3(0u, 8u, 16u)) & 0xffu);
    ivec3 slab = 2 * tile + corner_of(int(gl_WorkGroupID.x));
    ivec3 slot_cell = slab * EDIT_SLAB_CELLS + 2 * ivec3(gl_LocalInvocationID);
    // The distance allows for the ripples, so where it is positive there is no cloud, then or now.
    if (any(greaterThanEqual(slot_cell, edit.cells + SLOT_MARGIN)) ||
        decode_distance(texelFetch(traits_atlas, (edit.slot_origin + slot_cell) / 2, 0).b) >= 0.1) {
        return;
    }
    vec3 first_cell = vec3(slot_cell - SLOT_MARGIN) + 0.5;
    block cells = block(0.0, mat2x4(0.0), mat2x4(vec4(1.0), vec4(1.0)), mat2x4(0.0));
    if (edit.swept_hull_count > 0) {
        for (int i = 0; i < 8; i++) {
            cells.noise[i >> 2][i & 3] = tear_at(first_cell + vec3(corner_of(i)));
            cells.most_noise = max(cells.most_noise, cells.noise[i >> 2][i & 3]);
        }
        part_by_swept_hulls(cells, slab, place_of(first_cell));
    }
    for (int i = 0; i < 8; i++) {
        write_cell(slot_cell + corner_of(i), cells.walls[i >> 2][i & 3], cells.pile[i >> 2][i & 3]);
    }
}
