// Small functions of single numbers that C lacks.
#ifndef CML_CORE_SCALAR_H
#define CML_CORE_SCALAR_H

#include <math.h>
#include <stddef.h>

static inline int cml_min(int a, int b) {
    return a < b ? a : b;
}

static inline int cml_max(int a, int b) {
    return a > b ? a : b;
}

// NaN gives `low`.
static inline double cml_clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

// GLSL's smoothstep, but `from` may be above `to`.
static inline double cml_smoothstep(double from, double to, double value) {
    const double share = cml_clamp((value - from) / (to - from), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

// Doubles `least` until it is at least `count`.
static inline size_t cml_capacity_for(size_t count, size_t least) {
    size_t capacity = least;
    while (capacity < count) {
        capacity *= 2;
    }
    return capacity;
}

#endif
