// A volume's own optical depth toward the sun. One invocation follows one ray through every slice;
// a ray that leaves by a side comes back in opposite with no depth, so each cell is visited once.
#include "field/density.glsl"
#include "field/volume_table.glsl"
#include "light/sweep.glsl"

layout(local_size_x = 8, local_size_y = 4) in;
layout(location = LOCATION_INDEX) uniform int volume_index;
layout(binding = IMAGE_OUTPUT, r16f) writeonly uniform image3D own_depth;

void main() {
    volume_record volume = volumes[volume_index];
    ivec3 size = volume.slot_size / 2;
    int axis = volume.sweep_axis;
    int first = volume.sweep_shift[axis] > 0 ? 0 : size[axis] - 1;
    ivec2 ray = ivec2(gl_GlobalInvocationID.xy);
    ivec3 cell = axis == 0   ? ivec3(first, ray.yx)
                 : axis == 1 ? ivec3(ray.x, first, ray.y)
                             : ivec3(ray, first);
    if (any(greaterThanEqual(cell, size))) {
        return;
    }

    vec3 atlas_from_cells = 2.0 / frame.atlas_size;
    vec3 half_step = 0.5 * shift_per_slice(volume);
    float depth = 0.0;
    for (int slice = 0; slice < size[axis]; slice++) {
        ivec3 texel = volume.slot_origin / 2 + cell;
        vec3 centre = vec3(texel) + 0.5 + fractional_shift(volume, slice);
        vec3 p = in_box(volume, (centre - half_step) * atlas_from_cells);
        depth += mean_extinction_at(volume, p, traits_at(p)) * volume.sweep_step_m;
        imageStore(own_depth, texel, vec4(min(depth, MAX_OPTICAL_DEPTH)));

        cell += whole_shift(volume, slice + 1) - whole_shift(volume, slice);
        ivec3 wrap = ivec3(lessThan(cell, ivec3(0))) - ivec3(greaterThanEqual(cell, size));
        cell += wrap * size;
        depth = wrap == ivec3(0) ? depth : 0.0;
    }
}
