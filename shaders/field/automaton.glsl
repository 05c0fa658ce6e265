// How the automaton's state and its envelope are packed.
#include "field/automaton_layout.h"

// A cell is inside the envelope from the age ages.x until ages.y. The first is stored inverted, so
// that an atomic maximum keeps the range that opens earliest. A word of 0 never opens.
uint pack_envelope(ivec2 ages) {
    return uint((255 - ages.x) << 8 | ages.y);
}

ivec2 unpack_envelope(uint word) {
    return ivec2(255 - int(word >> 8u), int(word & 255u));
}

ivec3 envelope_texel(ivec3 box, ivec3 cell, int parity) {
    return cell + ivec3(0, 0, parity * box.z);
}

uint state_of(uint word, int parity) {
    return (word >> uint(16 * parity)) & 0xffffu;
}
