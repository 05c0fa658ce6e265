// FNV-1a in 64 bits. It tells apart data that differs by accident, not by design.
#ifndef CML_SKY_HASH_H
#define CML_SKY_HASH_H

#include <stddef.h>
#include <stdint.h>

#define CML_HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t cml_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

#endif
