// Turns the automaton's blurred cloud fraction into a signed depth below the cloud's surface.
#include "field/automaton_layout.h"
#include "field/layout.h"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
uniform sampler3D smoothed;
layout(r16f) writeonly uniform image3D depths;
layout(std140) uniform parameters {
    ivec3 slot_size;
};

// The cloud fraction at the surface. It is about half of that in the core, which is under 1 because
// some cells there have always just evaporated.
const float SURFACE_FRACTION = 0.42;
// At the surface, the depth in cells over which the fraction rises by SURFACE_FRACTION.
const float DEPTH_SCALE = 5.0;

// Roughly inverts the blur. Outside, the fraction falls faster than exponentially. Inside it is
// noisy, and an exact inverse would magnify that.
float depth_of(float fraction) {
    float ratio = max(fraction / SURFACE_FRACTION, 1e-6);
    float excess = ratio - 1.0;
    float depth = ratio < 1.0 ? 0.5 * (log(ratio) + excess) : excess + 0.8 * excess * excess;
    return max(DEPTH_SCALE * depth, -float(AUTOMATON_MAX_DISTANCE));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID) * ivec3(1, 1, AUTOMATON_ROW_CELLS);
    if (any(greaterThanEqual(cell, slot_size))) {
        return;
    }
    vec3 per_cell = 1.0 / vec3(textureSize(smoothed, 0) * AUTOMATON_CELL);
    for (int i = 0; i < AUTOMATON_ROW_CELLS; i++, cell.z++) {
        float fraction = textureLod(smoothed, (vec3(cell - SLOT_MARGIN) + 0.5) * per_cell, 0.0).r;
        imageStore(depths, cell, vec4(depth_of(fraction)));
    }
}
