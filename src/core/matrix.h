// Matrices in doubles.
#ifndef CML_CORE_MATRIX_H
#define CML_CORE_MATRIX_H

#include "core/vector.h"

// The largest element we accept: products of several such matrices still fit a double.
#define CML_MATRIX_LIMIT 1e15

#define CML_IDENTITY_ELEMENTS \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

typedef struct cml_matrix {
    double at[4][4]; // [row][column]
} cml_matrix;

// From the API's column-major elements. The affine form forces the last row to 0 0 0 1.
cml_matrix cml_matrix_of(const double elements[16]);
cml_matrix cml_affine_of(const double elements[16]);

cml_matrix cml_scaling(double x, double y, double z);
cml_matrix cml_translation(cml_vector offset);
cml_matrix cml_matrix_product(cml_matrix left, cml_matrix right);
cml_vector cml_matrix_column(cml_matrix matrix, int column);
bool cml_matrix_equals(cml_matrix a, cml_matrix b);
void cml_matrix_store_rows(cml_matrix matrix, int count, float (*rows)[4]);

bool cml_affine_is_invertible(cml_matrix affine);
cml_matrix cml_affine_inverse(cml_matrix affine);
// The affine matrix without its translation.
cml_matrix cml_affine_linear_part(cml_matrix affine);
// The same with another translation.
cml_matrix cml_affine_moved_to(cml_matrix affine, cml_vector origin);
cml_vector cml_affine_direction(cml_matrix affine, cml_vector direction);

// Inline, since a frame with many disturbers calls it thousands of times.
static inline cml_vector cml_affine_point(cml_matrix affine, cml_vector point) {
    cml_vector result;
    for (int i = 0; i < 3; i++) {
        const double *row = affine.at[i];
        result.at[i] = row[0] * point.at[0] + row[1] * point.at[1] + row[2] * point.at[2] + row[3];
    }
    return result;
}

#endif
