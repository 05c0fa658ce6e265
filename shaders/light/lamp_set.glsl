// The subset of the lamps that matters to one work group.
#include "light/lamp.glsl"

shared uint lamp_set[MAX_LAMPS / 32];

// The kernel defines this. Its answer must be the same for the whole work group.
bool lamp_matters_to_group(int index);

// Every invocation calls this before any returns, with the number of them in the group.
void choose_lamps(int count, int group_size) {
    if (gl_LocalInvocationIndex < uint(MAX_LAMPS / 32)) {
        lamp_set[gl_LocalInvocationIndex] = 0u;
    }
    memoryBarrierShared();
    barrier();
    for (int i = int(gl_LocalInvocationIndex); i < count; i += group_size) {
        if (lamps[i].type == LAMP_DIRECTIONAL || lamp_matters_to_group(i)) {
            atomicOr(lamp_set[i >> 5], 1u << (i & 31));
        }
    }
    memoryBarrierShared();
    barrier();
}

// The first chosen lamp at or after `index`, or MAX_LAMPS.
int next_lamp(int index) {
    while (index < MAX_LAMPS) {
        uint rest = lamp_set[index >> 5] >> (index & 31);
        if (rest != 0u) {
            return index + findLSB(rest);
        }
        index = (index | 31) + 1;
    }
    return MAX_LAMPS;
}
