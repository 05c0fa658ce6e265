#include "json.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

/* The length of the well-formed UTF-8 sequence at `bytes`, or 0 (RFC 3629, section 4). */
static size_t sequence_length(const unsigned char *bytes) {
    const unsigned lead = bytes[0];
    if (lead < 0x80) {
        return 1;
    }
    if (lead < 0xc2 || lead > 0xf4) {
        return 0;
    }
    const bool overlong = (lead == 0xe0 && bytes[1] < 0xa0) || (lead == 0xf0 && bytes[1] < 0x90);
    const bool no_character =
        (lead == 0xed && bytes[1] > 0x9f) || (lead == 0xf4 && bytes[1] > 0x8f);
    const size_t length = 2u + (lead >= 0xe0) + (lead >= 0xf0);
    for (size_t index = 1; index < length; ++index) {
        if ((bytes[index] & 0xc0) != 0x80) {
            return 0;
        }
    }
    return overlong || no_character ? 0 : length;
}

void json_print_string(const char *text) {
    putchar('"');
    for (const unsigned char *next = (const unsigned char *)text; *next != '\0';) {
        const size_t length = sequence_length(next);
        if (length == 0) {
            fputs("\\ufffd", stdout);
        } else if (*next < ' ' || *next == '"' || *next == '\\') {
            printf("\\u%04x", *next);
        } else {
            fwrite(next, 1, length, stdout);
        }
        next += length > 0 ? length : 1;
    }
    putchar('"');
}

void json_print_number(double value) {
    if (isfinite(value)) {
        printf("%.6g", value);
    } else {
        fputs("null", stdout);
    }
}
