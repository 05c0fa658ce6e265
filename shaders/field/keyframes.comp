// Resamples two keyframes into an animated volume's box, and blends them.
#include "field/layout.h"
#include "field/profile_image.glsl"
#include "field/raw_grid.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler2D first_values;
uniform sampler2D first_detail_type;
uniform sampler2D first_density_scale;
uniform sampler2D second_values;
uniform sampler2D second_detail_type;
uniform sampler2D second_density_scale;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    // The rows that lead from the box's cells to each keyframe's.
    vec4 first_x;
    vec4 first_y;
    vec4 first_z;
    vec4 second_x;
    vec4 second_y;
    vec4 second_z;
    ivec3 keyframe_cells; // with the second's in the upper 16 bits
    // A keyframe's share of the blend, over the blend's peak density. A Nubis grid's peak is 1.
    float first_scale;
    // The upper 16 bits have the first's flags, the second's, and the profile's format.
    ivec3 box_cells_and_flags;
    float second_scale;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 box_cells = box_cells_and_flags & 0xffff;
    ivec3 flags = box_cells_and_flags >> 16;
    ivec3 slot_size =
        (box_cells + 2 * SLOT_MARGIN + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    raw_grid first = raw_grid(keyframe_cells & 0xffff, flags.x);
    raw_grid second = raw_grid(keyframe_cells >> 16, flags.y);
    mat3x4 to_first = mat3x4(first_x, first_y, first_z);
    mat3x4 to_second = mat3x4(second_x, second_y, second_z);
    vec4 p = vec4(vec3(cell - SLOT_MARGIN) + 0.5, 1.0);
    float profile = 0.0;
    if (all(greaterThan(p.xyz, vec3(0.0))) && all(lessThan(p.xyz, vec3(box_cells)))) {
        profile = raw_profile(first_values, first, p * to_first, first_scale) +
                  raw_profile(second_values, second, p * to_second, second_scale);
    }
    store_profile(flags.z, cell, profile);
    if ((cell & 1) == ivec3(0)) {
        p.xyz += 0.5;
        vec2 traits = mix(
            raw_traits(first_values, first_detail_type, first_density_scale, first, p * to_first),
            raw_traits(second_values, second_detail_type, second_density_scale, second,
                       p * to_second),
            min(second_scale, 1.0));
        imageStore(traits_image, cell / 2, vec4(traits, 0.0, 0.0));
    }
}
