// A volume's own optical depth toward the sun. One invocation follows one ray through every slice;
// a ray that leaves by a side comes back in opposite with no depth, so each cell is visited once.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "light/jobs.glsl"
#include "light/sweep.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = IMAGE_OUTPUT, r16f) writeonly uniform image3D own_depth;

// There are few rays, so each fetches several slices before it stores any, to overlap the waits.
const int BATCH = 8;

void main() {
    find_job();
    volume_record volume = volumes[job.volume];
    ivec3 size = volume.slot_size / 2;
    int axis = volume.sweep_axis;
    int first = volume.sweep_shift[axis] > 0 ? 0 : size[axis] - 1;
    ivec2 ray = job_group.xy * ivec2(gl_WorkGroupSize.xy) + ivec2(gl_LocalInvocationID.xy);
    ivec3 cell = axis == 0   ? ivec3(first, ray.yx)
                 : axis == 1 ? ivec3(ray.x, first, ray.y)
                             : ivec3(ray, first);
    if (job_group.z > 0 || any(greaterThanEqual(cell, size))) {
        return;
    }

    vec3 atlas_from_cells = 2.0 / frame.atlas_size;
    vec3 half_step = 0.5 * shift_per_slice(volume);
    float depth = 0.0;
    for (int first_slice = 0; first_slice < size[axis]; first_slice += BATCH) {
        ivec3 texels[BATCH];
        float gains[BATCH];
        bool has_wrapped[BATCH];
        for (int i = 0; i < BATCH; i++) {
            int slice = first_slice + i;
            texels[i] = volume.slot_origin / 2 + cell;
            vec3 centre = vec3(texels[i]) + 0.5 + fractional_shift(volume, slice);
            vec3 p = in_box(volume, (centre - half_step) * atlas_from_cells);
            gains[i] = mean_extinction_at(volume, p, traits_at(p)) * (volume.sweep_step_m * volume.thinning);

            cell += whole_shift(volume, slice + 1) - whole_shift(volume, slice);
            ivec3 wrap = ivec3(lessThan(cell, ivec3(0))) - ivec3(greaterThanEqual(cell, size));
            cell += wrap * size;
            has_wrapped[i] = wrap != ivec3(0);
        }
        for (int i = 0; i < BATCH; i++) {
            depth += gains[i];
            if (first_slice + i < size[axis]) {
                imageStore(own_depth, texels[i], vec4(min(depth, MAX_OPTICAL_DEPTH)));
            }
            depth = has_wrapped[i] ? 0.0 : depth;
        }
    }
}
