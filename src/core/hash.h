// 64-bit FNV-1a. It detects accidental changes, and is not cryptographic.
#ifndef CML_CORE_HASH_H
#define CML_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define CML_HASH_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t cml_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        // The analyser takes the later bytes of an initialized array of numbers for garbage.
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

#endif
