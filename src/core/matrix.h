// Vectors and matrices in doubles. World positions need them, and cglm has only floats.
#ifndef CML_CORE_MATRIX_H
#define CML_CORE_MATRIX_H

#include <stdbool.h>

// The largest element we accept: products of several such matrices still fit a double.
#define CML_MATRIX_LIMIT 1e15

#define CML_IDENTITY_ELEMENTS \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }

typedef struct cml_vector {
    double at[3];
} cml_vector;

typedef struct cml_matrix {
    double at[4][4]; // [row][column]
} cml_matrix;

cml_vector cml_vector_of(const float values[3]);
cml_vector cml_vector_scaled(cml_vector vector, double factor);
cml_vector cml_vector_difference(cml_vector to, cml_vector from);
// `from` plus `factor` times `way`.
cml_vector cml_vector_moved(cml_vector from, cml_vector way, double factor);
double cml_vector_length(cml_vector vector);
double cml_vector_distance(cml_vector a, cml_vector b);
double cml_vector_dot(cml_vector a, cml_vector b);
// It must not be 0.
cml_vector cml_vector_unit(cml_vector vector);
bool cml_vector_equals(cml_vector a, cml_vector b);
void cml_vector_store(cml_vector vector, float values[3]);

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
// The affine matrix less its translation.
cml_matrix cml_affine_linear_part(cml_matrix affine);
cml_vector cml_affine_point(cml_matrix affine, cml_vector point);
cml_vector cml_affine_direction(cml_matrix affine, cml_vector direction);

#endif
