// One step of the automaton of Dobashi et al., "A Simple, Efficient Method for Realistic Animation
// of Clouds" (2000), for both generations. It is all in whole numbers, and so the same on any GPU.
#include "field/automaton.glsl"
#include "field/noise.glsl"

layout(local_size_x = 8, local_size_y = 4, local_size_z = 4) in;
layout(std140) uniform parameters {
    ivec3 box;   // in cells of the automaton
    ivec2 ages;  // of the even and the odd generation after this step; -1 if not alive
    ivec2 seeds; // of their random numbers
    // Out of AUTOMATON_CHANCE_ONE.
    int initial_vapour_chance;
    int vapour_chance;
    int transition_chance;
    int evaporation_chance;
};
uniform usampler3D before;
uniform usampler3D envelope;
layout(r32ui) writeonly uniform uimage3D after;

// Three random numbers below AUTOMATON_CHANCE_ONE.
ivec3 random_draws(ivec3 cell, int age, int seed) {
    return ivec3(random_bits(uvec3(cell.x + 65536 * cell.z, cell.y + 65536 * age, seed)));
}

uint word_at(ivec3 cell) {
    ivec3 clamped = clamp(cell, ivec3(0), box - 1);
    return clamped == cell ? texelFetch(before, clamped, 0).r : 0u;
}

// The OR of the states of the cells one and two away, to each side and below.
uint neighbours_of(ivec3 cell) {
    uint bits = 0u;
    for (int gap = 1; gap <= 2; gap++) {
        bits |= word_at(cell + ivec3(gap, 0, 0)) | word_at(cell - ivec3(gap, 0, 0)) |
                word_at(cell + ivec3(0, 0, gap)) | word_at(cell - ivec3(0, 0, gap)) |
                word_at(cell - ivec3(0, gap, 0));
    }
    return bits;
}

// docs/clouds.md lists these rules, under "Grown clouds".
uint next_state(ivec3 cell, int parity) {
    int age = ages[parity];
    uint envelope_word = texelFetch(envelope, envelope_texel(box, cell, parity), 0).r;
    if (age < 0 || envelope_word == 0u) {
        return 0u;
    }
    ivec3 draws = random_draws(cell, age, seeds[parity]);
    if (age == 0) {
        return draws.x < initial_vapour_chance ? AUTOMATON_VAPOUR : 0u;
    }
    ivec2 span = unpack_envelope(envelope_word);
    bool is_inside = age >= span.x && age < span.y;
    uint bits = state_of(texelFetch(before, cell, 0).r, parity);

    bool has_vapour = (bits & AUTOMATON_VAPOUR) != 0u;
    bool starts = false;
    if (has_vapour && is_inside) {
        starts = draws.y < transition_chance ||
                 (state_of(neighbours_of(cell), parity) & AUTOMATON_TRANSITION) != 0u;
    }
    has_vapour = !starts && (has_vapour || (is_inside && draws.x < vapour_chance));

    int dryness = max(age - span.y, 0) * (AUTOMATON_CHANCE_ONE / AUTOMATON_FADE);
    bool stays = (bits & AUTOMATON_CLOUD) != 0u && draws.z >= evaporation_chance + dryness;
    bool is_cloud = stays || (bits & AUTOMATON_TRANSITION) != 0u;

    uint history = (bits / AUTOMATON_CLOUD * 2u + uint(is_cloud)) % (1u << uint(AUTOMATON_HISTORY));
    return history * AUTOMATON_CLOUD | (starts ? AUTOMATON_TRANSITION : 0u) |
           (has_vapour ? AUTOMATON_VAPOUR : 0u);
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    if (all(lessThan(cell, box))) {
        imageStore(after, cell, uvec4(next_state(cell, 0) | next_state(cell, 1) << 16u));
    }
}
