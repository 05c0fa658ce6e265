/* Seeded random numbers that are the same on every platform (SplitMix64). */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

static inline double random_between(uint64_t *seed, double least, double greatest) {
    *seed += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = *seed;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    bits ^= bits >> 31;
    return least + (greatest - least) * (double)(bits >> 11) * 0x1p-53;
}

static inline int random_below(uint64_t *seed, int limit) {
    return (int)random_between(seed, 0, limit);
}

#endif
