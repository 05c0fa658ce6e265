// Rewrites tiles of a volume's profile from its untouched copy: shifted by the ripples, and carved
// by the swept hulls. A work group does an eighth of a tile. An invocation does 2x2x2 cells, which
// share one texel of the distance field.
#include "edit/ripple.glsl"
#include "edit/swept_hull.glsl"
#include "field/distance.glsl"
#include "field/pages.glsl"
#include "field/profile_image.glsl"

layout(local_size_x = 4, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D untouched;
uniform sampler3D detail_noise;
layout(std140) uniform parameters {
    ivec3 slot_origin;
    int first_page;
    ivec3 slot_size;
    int profile_format;
    int profile_first_z; // of the atlases, at which the profile's texture starts
};
// A byte for each axis, in tiles of the slot.
layout(std430) readonly buffer tile_list {
    uint tiles[];
};

// Stored distances are multiples of an eighth of a cell, so this tells a positive one from 0.
const float CLEAR_DISTANCE = 0.1;

ivec3 corner_of(int i) {
    return ivec3(i, i >> 1, i >> 2) & 1;
}

// Two octaves of noise that roughen a tunnel's wall. Their ratio is an integer, so that neither
// moves when the offset wraps.
float roughness_at(vec3 cell) {
    vec3 q = cell * edit.noise_per_cell + edit.noise_offset;
    return saturate(1.3 * textureLod(detail_noise, q, 1.0).b +
                    0.5 * textureLod(detail_noise, 3.0 * q.yzx, 2.0).b - 0.25);
}

void write_cell(ivec3 slot_cell, float wall_depth, float rim_gain) {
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
    // If an overflow has made this NaN, the cloud is left as it was.
    float edited =
        min(profile * (1.0 + rim_gain), max(profile, 1.0)) * smoothstep(0.0, 1.0, wall_depth);
    paging pages = paging(slot_size, first_page);
    for (int copy = 0; copy < most_copies(pages); copy++) {
        ivec3 texel;
        if (find_copy(pages, slot_origin + slot_cell, 1, copy, texel)) {
            store_profile(profile_format, texel - ivec3(0, 0, profile_first_z),
                          edited >= 0.0 ? edited : profile);
        }
    }
}

void main() {
    ivec3 tile = ivec3((uvec3(tiles[gl_WorkGroupID.y]) >> uvec3(0u, 8u, 16u)) & 0xffu);
    ivec3 slab = 2 * tile + corner_of(int(gl_WorkGroupID.x));
    ivec3 slot_cell = slab * EDIT_SLAB_CELLS + 2 * ivec3(gl_LocalInvocationID);
    // The distance is already biased for the ripples, so where it is positive there is nothing to
    // edit.
    ivec3 texel;
    if (any(greaterThanEqual(slot_cell, edit.cells + SLOT_MARGIN)) ||
        !find_texel(paging(slot_size, first_page), (slot_origin + slot_cell) / 2, 2, texel) ||
        decode_distance(texelFetch(traits_atlas, texel, 0).b) >= CLEAR_DISTANCE) {
        return;
    }
    vec3 first_cell = vec3(slot_cell - SLOT_MARGIN) + 0.5;
    block cells = block(0.0, mat2x4(0.0), mat2x4(vec4(1.0), vec4(1.0)), mat2x4(0.0));
    if (edit.swept_hull_count > 0) {
        for (int i = 0; i < 8; i++) {
            cells.noise[i >> 2][i & 3] = roughness_at(first_cell + vec3(corner_of(i)));
            cells.most_noise = max(cells.most_noise, cells.noise[i >> 2][i & 3]);
        }
        carve_by_swept_hulls(cells, slab, offset_of(first_cell));
    }
    for (int i = 0; i < 8; i++) {
        write_cell(slot_cell + corner_of(i), cells.wall_depth[i >> 2][i & 3],
                   cells.rim_gain[i >> 2][i & 3]);
    }
}
