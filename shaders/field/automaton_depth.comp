// The body of a grown cloud: where the smoothed bits are mostly cloud.
#include "field/automaton_layout.h"
#include "field/layout.h"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D smoothed;
layout(r16f) writeonly uniform image3D depths;
layout(std140) uniform parameters {
    ivec3 slot_size;
};

// About half of the core's share, where some cells have always just evaporated.
const float SURFACE_SHARE = 0.42;
// Cells of depth for each such share gained, at the surface of a blurred wall.
const float DEPTH_SCALE = 5.0;

// Roughly undoes the blur. Outside, the share falls off faster than exponentially; inside, chance
// makes it waver, which a true inverse would magnify.
float depth_of(float share) {
    float ratio = max(share / SURFACE_SHARE, 1e-6);
    float excess = ratio - 1.0;
    float depth = ratio < 1.0 ? 0.5 * (log(ratio) + excess) : excess + 0.8 * excess * excess;
    return max(DEPTH_SCALE * depth, -float(AUTOMATON_REACH));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, slot_size))) {
        vec3 p = vec3(cell - SLOT_MARGIN) + 0.5;
        float share =
            textureLod(smoothed, p / vec3(textureSize(smoothed, 0) * AUTOMATON_CELL), 0.0).r;
        imageStore(depths, cell, vec4(depth_of(share)));
    }
}
