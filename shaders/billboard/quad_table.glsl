// The quads that can cover a pixel, nearest first: those that are in both its column and its row.
#include "billboard/quad_record.h"

#pragma resource_set(billboards)
// Two views of one buffer.
layout(std430) readonly buffer quad_block {
    quad_header header;
    quad_record quads[];
};
layout(std430) readonly buffer strip_block {
    uint strip_words[];
};

// An iterator over the set bits of a column's mask AND a row's.
struct quad_cursor {
    ivec2 strips; // where the bits of the column and the row start
    int word;     // the next to read
    int end;
    uint rest; // the bits of the last word read that are yet to be visited
};

quad_cursor quads_at(ivec2 pixel) {
    ivec2 strip = (pixel >> header.strip_shift) + ivec2(0, header.column_count);
    ivec2 start = header.first_word + strip * header.strip_words;
    return quad_cursor(start + STRIP_HEADER_WORDS,
                       int(max(strip_words[start.x], strip_words[start.y])),
                       int(min(strip_words[start.x + 1], strip_words[start.y + 1])), 0u);
}

// The index of the next quad, or -1 after the last.
int next_quad(inout quad_cursor cursor) {
    for (; cursor.rest == 0u && cursor.word < cursor.end; cursor.word++) {
        cursor.rest =
            strip_words[cursor.strips.x + cursor.word] & strip_words[cursor.strips.y + cursor.word];
    }
    if (cursor.rest == 0u) {
        return -1;
    }
    int bit = findLSB(cursor.rest);
    cursor.rest &= cursor.rest - 1u;
    return 32 * (cursor.word - 1) + bit;
}
