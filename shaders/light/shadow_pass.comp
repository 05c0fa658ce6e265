// Computes a volume's own depth: the optical depth toward the sun within that volume. Each ray
// crosses every slice. One that leaves by a side re-enters opposite with its depth reset, so each
// cell is visited once. There are too few rays to fill a GPU, so each is a segmented prefix sum
// over several invocations.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "light/regions.glsl"
#include "light/shadow_pass.glsl"

layout(local_size_x = SHADOW_PASS_WIDTH, local_size_y = SHADOW_PASS_HEIGHT,
       local_size_z = SHADOW_PASS_LAYERS) in;
layout(r16f) writeonly uniform image3D own_depth_image;

const int SEGMENT_SLICES = 4;
const int BUNDLE_RAYS = SHADOW_PASS_WIDTH * SHADOW_PASS_HEIGHT;
const int GROUP_SIZE = BUNDLE_RAYS * SHADOW_PASS_LAYERS;

// The two halves are used by turns, which saves a barrier.
shared vec2 segment_sums[2 * GROUP_SIZE];

struct segment {
    ivec3 texels[SEGMENT_SLICES];
    // For each slice: the depth so far in this segment, and 0 if the ray has wrapped round or else
    // 1.
    vec2 sums[SEGMENT_SLICES];
};

// How often a ray has wrapped round along each axis.
ivec3 laps_at(ivec3 unwrapped, ivec3 size) {
    return ivec3(floor((vec3(unwrapped) + 0.5) / vec3(size)));
}

segment sum_segment(volume_record volume, ivec3 start, int first_slice) {
    ivec3 size = volume.slot_size / 2;
    vec3 half_step = 0.5 * shift_per_slice(volume);
    segment found;
    vec3 points[SEGMENT_SLICES];
    float most_profile = 0.0;
    ivec3 laps_before = laps_at(start + whole_shift(volume, max(first_slice - 1, 0)), size);
    for (int i = 0; i < SEGMENT_SLICES; i++) {
        ivec3 unwrapped = start + whole_shift(volume, first_slice + i);
        ivec3 laps = laps_at(unwrapped, size);
        found.texels[i] = volume.slot_origin / 2 + unwrapped - laps * size;
        found.sums[i] = vec2(0.0, laps == laps_before ? 1.0 : 0.0);
        laps_before = laps;
        vec3 centre = vec3(found.texels[i]) + 0.5 + fractional_shift(volume, first_slice + i);
        points[i] = in_box(volume, (centre - half_step) * (2.0 / field.atlas_size));
        most_profile = max(most_profile, profile_at(volume, points[i]));
    }
    if (most_profile > 0.0) {
        for (int i = 0; i < SEGMENT_SLICES; i++) {
            float extinction = mean_extinction_at(volume, points[i], traits_at(volume, points[i]));
            found.sums[i].x = min(extinction * volume.light.shadow_step_m, MAX_OPTICAL_DEPTH);
        }
    }
    for (int i = 1; i < SEGMENT_SLICES; i++) {
        found.sums[i] = vec2(found.sums[i].x, 0.0) + found.sums[i].y * found.sums[i - 1];
    }
    return found;
}

void store_depth(paging pages, ivec3 texel, float depth) {
    for (int copy = 0; copy < most_copies(pages); copy++) {
        ivec3 stored;
        if (find_copy(pages, texel, 2, copy, stored)) {
            imageStore(own_depth_image, stored, vec4(min(depth, MAX_OPTICAL_DEPTH)));
        }
    }
}

void main() {
    find_region();
    volume_record volume = volumes[region.volume];
    ivec3 size = volume.slot_size / 2;
    int slices = along_shadow_axis(volume, size);
    int segments = SHADOW_PASS_SEGMENTS(slices);
    int own = int(gl_LocalInvocationID.z) & (segments - 1);
    int bundle = (group_in_region.y * SHADOW_PASS_LAYERS + int(gl_LocalInvocationID.z)) / segments;
    ivec2 ray = ivec2(group_in_region.x * SHADOW_PASS_WIDTH, bundle * SHADOW_PASS_HEIGHT) +
                ivec2(gl_LocalInvocationID.xy);
    int first = along_shadow_axis(volume, volume.light.shadow_shift) > 0 ? 0 : slices - 1;
    ivec3 start = volume.light.shadow_axis == 0   ? ivec3(first, ray.yx)
                  : volume.light.shadow_axis == 1 ? ivec3(ray.x, first, ray.y)
                                                  : ivec3(ray, first);
    // An invocation with no ray still has to reach the barriers.
    bool has_ray = group_in_region.z == 0 && all(lessThan(start, size));

    int place = int(gl_LocalInvocationIndex);
    float depth = 0.0;
    for (int done = 0; done < slices; done += segments * SEGMENT_SLICES) {
        int first_slice = done + own * SEGMENT_SLICES;
        segment found = sum_segment(volume, start, first_slice);
        segment_sums[place] = found.sums[SEGMENT_SLICES - 1];
        memoryBarrierShared();
        barrier();
        float before = 0.0;
        for (int i = 0; i < segments; i++) {
            before = i == own ? depth : before;
            vec2 sum = segment_sums[place + (i - own) * BUNDLE_RAYS];
            depth = sum.x + sum.y * depth;
        }
        place ^= GROUP_SIZE;
        for (int i = 0; i < SEGMENT_SLICES; i++) {
            if (has_ray && first_slice + i < slices) {
                store_depth(paging_of(volume), found.texels[i],
                            found.sums[i].x + found.sums[i].y * before);
            }
        }
    }
}
