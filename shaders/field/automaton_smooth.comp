// One pass of the filter on the cloud bits: over time if `axis` is -1, and otherwise along that
// axis. The result is the fraction that is cloud (r), and the part of that which is evaporating
// (g).
#include "field/automaton.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 box; // in cells of the automaton
    int axis;
    ivec2 ages;  // of the even and the odd generation
    float phase; // how far time has gone toward the next step, from 0 to 1
};
uniform usampler3D cells;
uniform usampler3D envelope;
uniform sampler3D source;
layout(rg16f) writeonly uniform image3D smoothed;

// Filters a cell's history of cloud bits with a tent. Bits enter and leave it with a weight of 0,
// so a step causes no sudden change. The weights sum to 1 at any phase.
float time_filtered(uint bits) {
    const float span = float(AUTOMATON_HISTORY);
    float sum = 0.0;
    for (uint history = bits / AUTOMATON_CLOUD; history != 0u; history &= history - 1u) {
        sum += 1.0 - abs((float(findLSB(history)) + phase) * (2.0 / span) - 1.0);
    }
    return sum * (2.0 / span);
}

vec2 over_time(ivec3 cell) {
    uint word = texelFetch(cells, cell, 0).r;
    float cloud = 0.0;
    float lasting = 0.0;
    for (int parity = 0; parity < 2; parity++) {
        float fraction = time_filtered(state_of(word, parity));
        int closes =
            unpack_envelope(texelFetch(envelope, envelope_texel(box, cell, parity), 0).r).y;
        cloud = max(cloud, fraction);
        lasting =
            max(lasting,
                fraction * (1.0 - smoothstep(-8.0, 10.0, float(ages[parity] - closes) + phase)));
    }
    return vec2(cloud, cloud - lasting);
}

// The lowest row is repeated downward, so that the blur does not narrow the base.
// automaton_profile.comp cuts the base off flat.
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
