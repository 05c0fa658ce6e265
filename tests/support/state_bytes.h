/* The weather's exported state, as docs/weather_control.md lays it out, for tests that forge one.
 */
#ifndef TESTS_STATE_BYTES_H
#define TESTS_STATE_BYTES_H

#include <stddef.h>
#include <stdint.h>

enum { STATE_VERSION_AT = 8, STATE_SIZE_AT = 12, STATE_CHECKSUM_AT = 16, STATE_HEADER_SIZE = 24 };

static inline void state_bytes_put(uint8_t *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

/* Makes the header's size and checksum agree with the bytes. */
static inline void state_bytes_seal(uint8_t *bytes, size_t size) {
    state_bytes_put(bytes + STATE_SIZE_AT, sizeof(uint32_t), size);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < size; i++) {
        if (i < STATE_CHECKSUM_AT || i >= STATE_HEADER_SIZE) {
            hash = (hash ^ bytes[i]) * UINT64_C(0x100000001b3);
        }
    }
    state_bytes_put(bytes + STATE_CHECKSUM_AT, sizeof hash, hash);
}

#endif
