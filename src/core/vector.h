// Vectors in doubles, which world positions need and cglm lacks. They are inline because a frame
// with many disturbers spends most of its CPU time in them.
#ifndef CML_CORE_VECTOR_H
#define CML_CORE_VECTOR_H

#include <math.h>
#include <stdbool.h>

typedef struct cml_vector {
    double at[3];
} cml_vector;

static inline cml_vector cml_vector_of(const float values[3]) {
    return (cml_vector){{values[0], values[1], values[2]}};
}

static inline cml_vector cml_vector_scaled(cml_vector vector, double factor) {
    return (cml_vector){{vector.at[0] * factor, vector.at[1] * factor, vector.at[2] * factor}};
}

static inline cml_vector cml_vector_difference(cml_vector to, cml_vector from) {
    return (cml_vector){{to.at[0] - from.at[0], to.at[1] - from.at[1], to.at[2] - from.at[2]}};
}

// `from` plus `factor` times `way`.
static inline cml_vector cml_vector_moved(cml_vector from, cml_vector way, double factor) {
    return cml_vector_difference(from, cml_vector_scaled(way, -factor));
}

static inline double cml_vector_length(cml_vector vector) {
    const double *v = vector.at;
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

static inline double cml_vector_distance(cml_vector a, cml_vector b) {
    return cml_vector_length(cml_vector_difference(a, b));
}

static inline double cml_vector_dot(cml_vector a, cml_vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline cml_vector cml_vector_cross(cml_vector a, cml_vector b) {
    return (cml_vector){{a.at[1] * b.at[2] - a.at[2] * b.at[1],
                         a.at[2] * b.at[0] - a.at[0] * b.at[2],
                         a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

// It must not be 0.
static inline cml_vector cml_vector_unit(cml_vector vector) {
    return cml_vector_scaled(vector, 1.0 / cml_vector_length(vector));
}

static inline bool cml_vector_equals(cml_vector a, cml_vector b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2];
}

static inline void cml_vector_store(cml_vector vector, float values[3]) {
    for (int i = 0; i < 3; i++) {
        values[i] = (float)vector.at[i];
    }
}

#endif
