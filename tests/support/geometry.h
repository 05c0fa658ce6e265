/* Vectors and column-major matrices by value, for placing things and for expected answers. */
#ifndef TESTS_GEOMETRY_H
#define TESTS_GEOMETRY_H

#define PI 3.14159265358979323846
#define DEGREE (PI / 180.0)

typedef struct vector {
    double x, y, z;
} vector;

typedef struct matrix {
    double elements[16];
} matrix;

typedef struct ray {
    vector origin;
    vector direction; /* of length 1 */
} ray;

vector vector_add(vector left, vector right);
vector vector_subtract(vector left, vector right);
vector vector_scale(vector value, double factor);
double vector_dot(vector left, vector right);
vector vector_cross(vector left, vector right);
double vector_length(vector value);
vector vector_normalize(vector value);

matrix matrix_identity(void);
matrix matrix_translation(vector offset);
matrix matrix_scaling(vector factors);
matrix matrix_rotation(vector axis, double angle);
matrix matrix_multiply(matrix left, matrix right);
matrix matrix_load(const double elements[16]);
void matrix_store(matrix value, double elements[16]);
/* Divides by w. */
vector matrix_apply(matrix transform, vector point);

vector ray_at(ray line, double distance);
/* How far from a point the ray's line passes. */
double ray_miss_distance(ray line, vector point);
/* How far the ray runs inside a ball. */
double ray_length_in_ball(ray line, vector centre, double radius);

#endif
