// Rewrites tiles of a volume's profile from its untouched copy: shifted by the ripples, and parted
// by the sweeps. A work group has a tile, and an invocation the 2x2x2 cells of one texel of traits.
#include "edit/ripple.glsl"
#include "edit/sweep.glsl"
#include "field/distance.glsl"
#include "field/layout.h"

layout(local_size_x = 8, local_size_y = 8, local_size_z = 8) in;
layout(binding = UNIT_COPIED) uniform sampler3D untouched;
layout(binding = UNIT_TRAITS) uniform sampler3D traits_atlas;
layout(binding = UNIT_NOISE) uniform sampler3D detail_noise;
layout(binding = IMAGE_OUTPUT, r16f) writeonly uniform image3D profile_atlas;
layout(binding = STORAGE_SLOT_SWEEPS, std430) readonly buffer sweep_table {
    sweep_record sweeps[];
};
// A byte for each axis, in tiles of the slot.
layout(binding = STORAGE_SLOT_TILES, std430) readonly buffer tile_list {
    uint tiles[];
};

const int GROUP_SIZE = 512;
const int SWEEPS_AT_ONCE = GROUP_SIZE / SWEEP_PLANES;

shared uint has_cloud;
shared uint near_count;
shared int near_sweeps[GROUP_SIZE];
shared vec4 planes[SWEEPS_AT_ONCE * SWEEP_PLANES];

// For each of the invocation's cells.
vec2 partings[8] = vec2[](vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0), vec2(0.0));
float noises[8] = float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);

ivec3 corner_of(int i) {
    return ivec3(i, i >> 1, i >> 2) & 1;
}

void meet_others() {
    memoryBarrierShared();
    barrier();
}

// `first` is the place of the first cell, and `steps` has that of a cell along each axis.
void part_cells(int seat, sweep_record sweep, vec3 first, mat3 steps) {
    vec3 offset = first - sweep.start;
    if (distance_to_line(offset, sweep.travel) > sweep.reach_m + 3.0 * edit.cell_m) {
        return;
    }
    // The cells at the first z, and at the second.
    vec4 near = vec4(-FAR_AWAY_M);
    vec4 far = near;
    for (int i = 0; i < SWEEP_PLANES; i++) {
        vec4 plane = planes[seat * SWEEP_PLANES + i];
        vec3 rates = plane.xyz * steps;
        vec4 outside = dot(plane.xyz, offset) - plane.w + vec4(0.0, rates.x, rates.y, rates.x + rates.y);
        near = max(near, outside);
        far = max(far, outside + rates.z);
    }
    float deepest_m = FAR_AWAY_M;
    int ring = seat * SWEEP_PLANES + HULL_PLANES;
    for (int i = 0; i < RING_PLANES / 2; i++) {
        deepest_m = min(deepest_m, 0.5 * (planes[ring + i].w + planes[ring + i + RING_PLANES / 2].w));
    }
    for (int i = 0; i < 8; i++) {
        vec2 found = parting(sweep, offset + steps * vec3(corner_of(i)), i < 4 ? near[i & 3] : far[i & 3], deepest_m, noises[i]);
        partings[i] = vec2(min(partings[i].x, found.x), max(partings[i].y, found.y));
    }
}

void write_cell(ivec3 slot_cell, vec2 parted) {
    ivec3 cell = slot_cell - SLOT_MARGIN;
    if (cell != clamp(cell, ivec3(0), edit.cells - 1)) {
        return;
    }
    vec3 shift = ripple_shift(vec3(cell) + 0.5);
    float profile = shift == vec3(0.0)
                        ? texelFetch(untouched, slot_cell, 0).r
                        : textureLod(untouched, (vec3(slot_cell) + 0.5 - shift) / vec3(textureSize(untouched, 0)), 0.0).r;
    // Numbers that have overflowed leave the cloud alone.
    float edited = min(profile * (1.0 + parted.y), 1.0) * parted.x;
    imageStore(profile_atlas, edit.slot_origin + slot_cell, vec4(edited >= 0.0 ? edited : profile));
}

void main() {
    int own = int(gl_LocalInvocationIndex);
    ivec3 tile = ivec3((uvec3(tiles[gl_WorkGroupID.x]) >> uvec3(0u, 8u, 16u)) & 0xffu);
    ivec3 slot_cell = tile * EDIT_TILE_SIDE + 2 * ivec3(gl_LocalInvocationID);
    vec3 first_cell = vec3(slot_cell - SLOT_MARGIN) + 0.5;
    // The distance allows for the ripples, so where it is positive there is no cloud, then or now.
    bool is_cloudy = all(lessThan(slot_cell, textureSize(untouched, 0))) &&
                     decode_distance(texelFetch(traits_atlas, (edit.slot_origin + slot_cell) / 2, 0).b) < 0.1;
    if (own == 0) {
        has_cloud = 0u;
    }
    meet_others();
    if (is_cloudy) {
        atomicOr(has_cloud, 1u);
    }
    meet_others();
    int sweep_count = has_cloud != 0u ? edit.sweep_count : 0;

    for (int i = 0; i < 8; i++) {
        partings[i] = vec2(1.0, 0.0);
        if (is_cloudy && sweep_count > 0) {
            vec3 q = (first_cell + vec3(corner_of(i))) * edit.noise_per_cell + edit.noise_offset;
            // Billows on billows. The factor is whole, so that both are unmoved when the offset wraps.
            noises[i] = saturate(1.3 * textureLod(detail_noise, q, 1.0).b + 0.5 * textureLod(detail_noise, 3.0 * q.yzx, 2.0).b - 0.25);
        }
    }
    mat3 steps = mat3(place_of(vec3(1.0, 0.0, 0.0)), place_of(vec3(0.0, 1.0, 0.0)), place_of(vec3(0.0, 0.0, 1.0)));
    vec3 middle = place_of((vec3(tile) + 0.5) * float(EDIT_TILE_SIDE) - float(SLOT_MARGIN));
    float half_diagonal_m = 0.5 * float(EDIT_TILE_SIDE) * length(abs(steps[0]) + abs(steps[1]) + abs(steps[2]));
    for (int first = 0; first < sweep_count; first += GROUP_SIZE) {
        if (own == 0) {
            near_count = 0u;
        }
        meet_others();
        int index = first + own;
        if (index < sweep_count &&
            distance_to_line(middle - sweeps[index].start, sweeps[index].travel) < sweeps[index].reach_m + half_diagonal_m) {
            near_sweeps[atomicAdd(near_count, 1u)] = index;
        }
        meet_others();
        int count = int(near_count);
        meet_others();
        for (int done = 0; done < count; done += SWEEPS_AT_ONCE) {
            int taken = min(count - done, SWEEPS_AT_ONCE);
            if (own < taken * SWEEP_PLANES) {
                planes[own] = sweep_plane(sweeps[near_sweeps[done + own / SWEEP_PLANES]], own % SWEEP_PLANES);
            }
            meet_others();
            for (int seat = 0; seat < (is_cloudy ? taken : 0); seat++) {
                part_cells(seat, sweeps[near_sweeps[done + seat]], place_of(first_cell), steps);
            }
            meet_others();
        }
    }
    for (int i = 0; i < (is_cloudy ? 8 : 0); i++) {
        write_cell(slot_cell + corner_of(i), partings[i]);
    }
}
