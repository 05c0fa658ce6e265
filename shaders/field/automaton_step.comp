// One step of the automaton of Dobashi et al., "A Simple, Efficient Method for Realistic Animation
// of Clouds" (2000), for both generations. It is all in whole numbers, and so the same on any GPU.
#include "field/automaton.glsl"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 box;  // in cells of the automaton
    ivec2 ages; // each lane's after this step, or -1 if it is not alive
    ivec2 keys; // of each lane's random numbers
    // Out of AUTOMATON_CERTAIN.
    int initial_vapour_chance;
    int vapour_chance;
    int transition_chance;
    int evaporation_chance;
};
// In x and y, each lane's random key. In z, the chance of vapour at birth.
uniform usampler3D before;
uniform usampler3D envelope;
layout(r32ui) writeonly uniform uimage3D after;

// Three numbers below AUTOMATON_CERTAIN.
ivec3 draws_of(ivec3 cell, int age, int key) {
    return ivec3(random_bits(uvec3(cell.x + 65536 * cell.z, cell.y + 65536 * age, key)));
}

uint word_at(ivec3 cell) {
    ivec3 held = clamp(cell, ivec3(0), box - 1);
    return held == cell ? texelFetch(before, held, 0).r : 0u;
}

// The bits of the cells one and two away, beside and below.
uint neighbours_of(ivec3 cell) {
    uint bits = 0u;
    for (int gap = 1; gap <= 2; gap++) {
        bits |= word_at(cell + ivec3(gap, 0, 0)) | word_at(cell - ivec3(gap, 0, 0)) |
                word_at(cell + ivec3(0, 0, gap)) | word_at(cell - ivec3(0, 0, gap)) |
                word_at(cell - ivec3(0, gap, 0));
    }
    return bits;
}

uint stepped(ivec3 cell, int lane) {
    int age = ages[lane];
    uint span_word = texelFetch(envelope, envelope_texel(box, cell, lane), 0).r;
    if (age < 0 || span_word == 0u) {
        return 0u;
    }
    ivec3 draws = draws_of(cell, age, keys[lane]);
    if (age == 0) {
        return draws.x < initial_vapour_chance ? AUTOMATON_VAPOUR : 0u;
    }
    ivec2 span = envelope_ages(span_word);
    bool is_inside = age >= span.x && age < span.y;
    uint bits = lane_of(texelFetch(before, cell, 0).r, lane);

    bool has_vapour = (bits & AUTOMATON_VAPOUR) != 0u;
    bool starts = false;
    if (has_vapour && is_inside) {
        starts = draws.y < transition_chance ||
                 (lane_of(neighbours_of(cell), lane) & AUTOMATON_TRANSITION) != 0u;
    }
    has_vapour = !starts && (has_vapour || (is_inside && draws.x < vapour_chance));

    int dryness = max(age - span.y, 0) * (AUTOMATON_CERTAIN / AUTOMATON_FADE);
    bool stays = (bits & AUTOMATON_CLOUD) != 0u && draws.z >= evaporation_chance + dryness;
    bool is_cloud = stays || (bits & AUTOMATON_TRANSITION) != 0u;

    uint memory = (bits / AUTOMATON_CLOUD * 2u + uint(is_cloud)) % (1u << uint(AUTOMATON_MEMORY));
    return memory * AUTOMATON_CLOUD | (starts ? AUTOMATON_TRANSITION : 0u) |
           (has_vapour ? AUTOMATON_VAPOUR : 0u);
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, box))) {
        imageStore(after, cell, uvec4(stepped(cell, 0) | stepped(cell, 1) << 16u));
    }
}
