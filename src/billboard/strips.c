#include "billboard/strips.h"

#include <string.h>

// Strips are at least 16x8 pixels, a work group of draw.comp, so that its pixels share their quads.
static const int MIN_SHIFT[2] = {4, 3};

static int words_for(int quad_count) {
    return STRIP_HEADER_WORDS + (quad_count + 31) / 32;
}

size_t cml_strips_greatest_size(int quad_count) {
    return (size_t)words_for(quad_count) * 2 * MAX_STRIPS;
}

// A prefix XOR. Each quad has flipped its bit only in its first strip and in the one after its
// last, so a wide quad costs no more than a narrow one. It also finds each strip's nonzero words.
static void accumulate(uint32_t *strips, int strip_count, int length) {
    for (int i = 0; i < strip_count; i++) {
        uint32_t *strip = &strips[(ptrdiff_t)i * length];
        for (int word = length - 1; word >= STRIP_HEADER_WORDS; word--) {
            strip[word] ^= i > 0 ? strip[word - length] : 0;
            if (strip[word]) {
                strip[0] = (uint32_t)(word - STRIP_HEADER_WORDS);
                strip[1] = strip[1] ? strip[1] : strip[0] + 1;
            }
        }
    }
}

size_t cml_strips_fill(struct quad_header *header, ivec4 *bounds, const int viewport_size[2],
                       uint32_t *words) {
    const int length = header->strip_words = words_for(header->quad_count);
    uint32_t *strips = words;
    for (int axis = 0; axis < 2; axis++) {
        int shift = MIN_SHIFT[axis];
        while ((viewport_size[axis] - 1) >> shift >= MAX_STRIPS) {
            shift++;
        }
        const int strip_count = ((viewport_size[axis] - 1) >> shift) + 1;
        header->strip_shift[axis] = shift;
        header->column_count = axis == 0 ? strip_count : header->column_count;
        memset(strips, 0, (size_t)strip_count * (size_t)length * sizeof *strips);
        for (int quad = 0; quad < header->quad_count; quad++) {
            const int word = STRIP_HEADER_WORDS + quad / 32;
            const int end = ((bounds[quad][axis + 2] - 1) >> shift) + 1;
            strips[(bounds[quad][axis] >> shift) * length + word] ^= 1U << quad % 32;
            if (end < strip_count) {
                strips[end * length + word] ^= 1U << quad % 32;
            }
        }
        accumulate(strips, strip_count, length);
        strips += (ptrdiff_t)strip_count * length;
    }
    return (size_t)(strips - words);
}
