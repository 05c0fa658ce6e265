// Seeds the distance transform with the largest squared distance, negative in cloud. A
// half-resolution cell counts as cloud if any of the 4x4x4 cells that filtering can read from it
// has some.
#include "field/distance.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D profile_atlas;
layout(r16f) writeonly uniform image3D squared_distance;
layout(std140) uniform parameters {
    ivec3 slot_origin;
    ivec3 slot_size;
};

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(cell, slot_size / 2))) {
        return;
    }
    // A filtered fetch at a corner averages the 2x2x2 cells around it. The clamp keeps it in the
    // slot, whose margin is empty.
    vec3 texel = 1.0 / vec3(textureSize(profile_atlas, 0));
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = 2 * (cell + (ivec3(i, i >> 1, i >> 2) & 1));
        corner = clamp(corner, ivec3(1), slot_size - 1);
        sum += textureLod(profile_atlas, vec3(slot_origin + corner) * texel, 0.0).r;
    }
    float seed =
        sum > 0.0 ? -DISTANCE_INSIDE * DISTANCE_INSIDE : DISTANCE_OUTSIDE * DISTANCE_OUTSIDE;
    imageStore(squared_distance, cell, vec4(seed));
}
