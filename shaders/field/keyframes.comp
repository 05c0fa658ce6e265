// Resamples two keyframes into an animated volume's box, and blends them.
#include "field/layout.h"
#include "field/profile_image.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D first_profile;
uniform sampler3D first_traits;
uniform sampler3D second_profile;
uniform sampler3D second_traits;
layout(rgba8) writeonly uniform image3D traits_image;
layout(std140) uniform parameters {
    // The rows that lead from the box's cells to each keyframe's.
    vec4 first_x;
    vec4 first_y;
    vec4 first_z;
    vec4 second_x;
    vec4 second_y;
    vec4 second_z;
    ivec3 keyframe_slots; // their sizes, with the second's in the upper 16 bits
    int profile_format;
    ivec3 box_cells;
    float second_weight;
};

// `keyframe` has its rows and its slot's size. Returns the place in that slot, at least `inset`
// cells within it. Its margin has no cloud.
vec3 in_slot(mat4 keyframe, vec3 in_box, float inset) {
    return clamp((vec4(in_box, 1.0) * keyframe).xyz + float(SLOT_MARGIN), vec3(inset),
                 keyframe[3].xyz - inset);
}

vec4 filtered(sampler3D atlas, vec3 texels) {
    return textureLod(atlas, texels / vec3(textureSize(atlas, 0)), 0.0);
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 slot_size =
        (box_cells + 2 * SLOT_MARGIN + SLOT_ALIGNMENT - 1) / SLOT_ALIGNMENT * SLOT_ALIGNMENT;
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    mat4 first = mat4(first_x, first_y, first_z, vec4(keyframe_slots & 0xffff, 0.0));
    mat4 second = mat4(second_x, second_y, second_z, vec4(keyframe_slots >> 16, 0.0));
    vec3 p = vec3(cell - SLOT_MARGIN) + 0.5;
    float profile = mix(filtered(first_profile, in_slot(first, p, 0.75)).r,
                        filtered(second_profile, in_slot(second, p, 0.75)).r, second_weight);
    bool is_inside = all(greaterThan(p, vec3(0.0))) && all(lessThan(p, vec3(box_cells)));
    store_profile(profile_format, cell, is_inside ? profile : 0.0);
    if ((cell & 1) == ivec3(0)) {
        vec4 traits =
            mix(filtered(first_traits, 0.5 * in_slot(first, p + 0.5, 1.01)),
                filtered(second_traits, 0.5 * in_slot(second, p + 0.5, 1.01)), second_weight);
        imageStore(traits_image, cell / 2, vec4(traits.rg, 0.0, 0.0));
    }
}
