// What the kernels on the automaton's own cells share.
#include "field/automaton_layout.h"

// A cell is in a generation's envelope from the first of two ages until the second. Of two such
// words, the greater opens earlier. 0 never opens.
uint envelope_word(ivec2 ages) {
    return uint((255 - ages.x) << 8 | ages.y);
}

ivec2 envelope_ages(uint word) {
    return ivec2(255 - int(word >> 8u), int(word & 255u));
}

ivec3 envelope_texel(ivec3 box, ivec3 cell, int lane) {
    return cell + ivec3(0, 0, lane * box.z);
}

uint lane_of(uint word, int lane) {
    return (word >> uint(16 * lane)) & 0xffffu;
}
