#include "core/matrix.h"

#include <math.h>

cml_matrix cml_matrix_of(const double elements[16]) {
    cml_matrix matrix;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            matrix.at[row][column] = elements[column * 4 + row];
        }
    }
    return matrix;
}

cml_matrix cml_affine_of(const double elements[16]) {
    cml_matrix matrix = cml_matrix_of(elements);
    matrix.at[3][0] = matrix.at[3][1] = matrix.at[3][2] = 0.0;
    matrix.at[3][3] = 1.0;
    return matrix;
}

cml_matrix cml_scaling(double x, double y, double z) {
    return (cml_matrix){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}};
}

cml_matrix cml_translation(cml_vector offset) {
    const double *o = offset.at;
    return (cml_matrix){{{1, 0, 0, o[0]}, {0, 1, 0, o[1]}, {0, 0, 1, o[2]}, {0, 0, 0, 1}}};
}

cml_matrix cml_matrix_product(cml_matrix left, cml_matrix right) {
    cml_matrix product = {{{0}}};
    for (int row = 0; row < 4; row++) {
        for (int k = 0; k < 4; k++) {
            for (int column = 0; column < 4; column++) {
                product.at[row][column] += left.at[row][k] * right.at[k][column];
            }
        }
    }
    return product;
}

cml_vector cml_matrix_column(cml_matrix matrix, int column) {
    return (cml_vector){{matrix.at[0][column], matrix.at[1][column], matrix.at[2][column]}};
}

bool cml_matrix_equals(cml_matrix a, cml_matrix b) {
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            if (a.at[row][column] != b.at[row][column]) {
                return false;
            }
        }
    }
    return true;
}

void cml_matrix_store_rows(cml_matrix matrix, int count, float (*rows)[4]) {
    for (int row = 0; row < count; row++) {
        for (int column = 0; column < 4; column++) {
            rows[row][column] = (float)matrix.at[row][column];
        }
    }
}

static double cofactor(const cml_matrix *m, int row, int column) {
    const int r1 = (row + 1) % 3;
    const int r2 = (row + 2) % 3;
    const int c1 = (column + 1) % 3;
    const int c2 = (column + 2) % 3;
    return m->at[r1][c1] * m->at[r2][c2] - m->at[r1][c2] * m->at[r2][c1];
}

static double determinant(const cml_matrix *m) {
    return m->at[0][0] * cofactor(m, 0, 0) + m->at[0][1] * cofactor(m, 0, 1) +
           m->at[0][2] * cofactor(m, 0, 2);
}

bool cml_affine_is_invertible(cml_matrix affine) {
    // Compares the determinant with the sum of its terms' magnitudes. Scaling a row or a column
    // does not change that ratio, and it is tiny only when the terms cancel to rounding error.
    const double least_ratio = 1e-7;
    double terms = 0.0;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        terms += fabs(affine.at[0][i]) * (fabs(affine.at[1][j] * affine.at[2][k]) +
                                          fabs(affine.at[1][k] * affine.at[2][j]));
    }
    const double smallest = 1.0 / (CML_MATRIX_LIMIT * CML_MATRIX_LIMIT * CML_MATRIX_LIMIT);
    return fabs(determinant(&affine)) > fmax(least_ratio * terms, smallest);
}

cml_matrix cml_affine_inverse(cml_matrix affine) {
    const double scale = 1.0 / determinant(&affine);
    cml_matrix inverse = cml_scaling(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            inverse.at[i][j] = cofactor(&affine, j, i) * scale;
            inverse.at[i][3] -= inverse.at[i][j] * affine.at[j][3];
        }
    }
    return inverse;
}

cml_matrix cml_affine_linear_part(cml_matrix affine) {
    affine.at[0][3] = affine.at[1][3] = affine.at[2][3] = 0.0;
    return affine;
}

cml_matrix cml_affine_moved_to(cml_matrix affine, cml_vector origin) {
    for (int i = 0; i < 3; i++) {
        affine.at[i][3] = origin.at[i];
    }
    return affine;
}

cml_vector cml_affine_direction(cml_matrix affine, cml_vector direction) {
    return cml_affine_point(cml_affine_linear_part(affine), direction);
}
