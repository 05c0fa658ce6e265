// Stores a layer's plan and its conditions under one cascade, and in a margin round it.
#pragma variants(FORM, 4)

#include "weather/cascade_ground.glsl"
#include "weather/profile.glsl"

layout(local_size_x = 16, local_size_y = 4) in;
layout(rgba16f) writeonly uniform image2DArray plan_image;
layout(std140) uniform parameters {
    vec2 corner_m; // of the first texel, in the level frame
    float cell_m;
    int side;
};

// No plan depends on another.
vec4 plan_beside(column here, vec3 offset_m) {
    return vec4(0.0);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(texel, ivec2(side)))) {
        ground under = cascade_ground(corner_m + (vec2(texel) + 0.5) * cell_m);
        column here = column_at(under, conditions_at(under, cell_m), cell_m, 0.0);
        imageStore(plan_image, ivec3(texel, 0), rounded_to_half(plan_at(here)));
        imageStore(plan_image, ivec3(texel, 1), rounded_to_half(conditions_to_texel(here.asked)));
    }
}
