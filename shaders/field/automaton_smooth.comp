// Smooths the cloud bits: over time when `axis` is -1, and else along that axis. The result is the
// share of cloud, and the part of that share which is evaporating.
#include "field/automaton.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 box; // in cells of the automaton
    int axis;
    ivec2 ages;  // of each lane
    float phase; // how far time has gone toward the next step, from 0 to 1
};
uniform usampler3D cells;
uniform usampler3D envelope;
uniform sampler3D source;
layout(rg16f) writeonly uniform image3D smoothed;

// A bit's weight rises from 0 as it enters the memory and falls to 0 as it leaves, so a step
// changes nothing at once. The weights sum to 1 at any phase.
float remembered(uint bits) {
    const float span = float(AUTOMATON_MEMORY);
    float sum = 0.0;
    for (uint memory = bits / AUTOMATON_CLOUD; memory != 0u; memory &= memory - 1u) {
        sum += 1.0 - abs((float(findLSB(memory)) + phase) * (2.0 / span) - 1.0);
    }
    return sum * (2.0 / span);
}

vec2 over_time(ivec3 cell) {
    uint word = texelFetch(cells, cell, 0).r;
    float cloud = 0.0;
    float firm = 0.0;
    for (int lane = 0; lane < 2; lane++) {
        float share = remembered(lane_of(word, lane));
        int closes = envelope_ages(texelFetch(envelope, envelope_texel(box, cell, lane), 0).r).y;
        cloud = max(cloud, share);
        firm =
            max(firm, share * (1.0 - smoothstep(-8.0, 10.0, float(ages[lane] - closes) + phase)));
    }
    return vec2(cloud, cloud - firm);
}

// The lowest row carries on downward, so that the base keeps its width; the profile cuts it off.
vec2 along_axis(ivec3 cell) {
    // A Gaussian with a deviation of one cell.
    const float weights[4] = float[](0.399, 0.242, 0.054, 0.0045);
    ivec3 stride = ivec3(equal(ivec3(axis), ivec3(0, 1, 2)));
    vec2 sum = vec2(0.0);
    for (int i = -3; i <= 3; i++) {
        ivec3 other = clamp(cell + i * stride, ivec3(0, AUTOMATON_BASE, 0), box - 1);
        sum += weights[abs(i)] * texelFetch(source, other, 0).rg;
    }
    return sum;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, box))) {
        imageStore(smoothed, cell, vec4(axis < 0 ? over_time(cell) : along_axis(cell), 0.0, 0.0));
    }
}
