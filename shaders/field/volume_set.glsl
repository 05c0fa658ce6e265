// Culls the volumes for one work group, into a bitmask in shared memory.
#include "field/volume_table.glsl"

shared uint volume_set[MAX_VOLUMES / 32];

// The kernel defines this. Its answer must be the same for the whole work group.
bool matters_to_group(int index);

// Whether a volume can show in any pixel of a rectangle.
bool covers_tile(int index, ivec2 corner, ivec2 size) {
    ivec4 bounds = volumes[index].view.screen_bounds;
    return all(lessThan(corner, bounds.zw)) && all(lessThan(bounds.xy, corner + size));
}

// Every invocation calls this, first thing in main, with the number of them in the group.
void choose_volumes(int group_size) {
    for (int word = int(gl_LocalInvocationIndex); 32 * word < field.volume_count;
         word += group_size) {
        volume_set[word] = 0u;
    }
    memoryBarrierShared();
    barrier();
    for (int i = int(gl_LocalInvocationIndex); i < field.volume_count; i += group_size) {
        if (matters_to_group(i)) {
            atomicOr(volume_set[i >> 5], 1u << (i & 31));
        }
    }
    memoryBarrierShared();
    barrier();
}

// The first chosen volume at or after `index`, or MAX_VOLUMES.
int next_volume(int index) {
    while (index < field.volume_count) {
        uint rest = volume_set[index >> 5] >> (index & 31);
        if (rest != 0u) {
            return index + findLSB(rest);
        }
        index = (index | 31) + 1;
    }
    return MAX_VOLUMES;
}

// The next chosen volume after `index`, or MAX_VOLUMES once `index` has reached `last`.
int next_within(int index, int last) {
    return index < last ? next_volume(index + 1) : MAX_VOLUMES;
}
