#include "geometry.h"

#include <math.h>
#include <string.h>

vector vector_add(vector left, vector right) {
    return (vector){left.x + right.x, left.y + right.y, left.z + right.z};
}

vector vector_subtract(vector left, vector right) {
    return vector_add(left, vector_scale(right, -1.0));
}

vector vector_scale(vector value, double factor) {
    return (vector){value.x * factor, value.y * factor, value.z * factor};
}

double vector_dot(vector left, vector right) {
    return left.x * right.x + left.y * right.y + left.z * right.z;
}

vector vector_cross(vector left, vector right) {
    return (vector){left.y * right.z - left.z * right.y, left.z * right.x - left.x * right.z,
                    left.x * right.y - left.y * right.x};
}

double vector_length(vector value) {
    return sqrt(vector_dot(value, value));
}

vector vector_normalize(vector value) {
    return vector_scale(value, 1.0 / vector_length(value));
}

matrix matrix_identity(void) {
    return matrix_scaling((vector){1, 1, 1});
}

matrix matrix_translation(vector offset) {
    return (matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, offset.x, offset.y, offset.z, 1}};
}

matrix matrix_scaling(vector factors) {
    return (matrix){{[0] = factors.x, [5] = factors.y, [10] = factors.z, [15] = 1}};
}

/* Rodrigues' formula. */
matrix matrix_rotation(vector axis, double angle) {
    const vector unit = vector_normalize(axis);
    const double along[3] = {unit.x, unit.y, unit.z};
    const double cross[3][3] = {{0, unit.z, -unit.y}, {-unit.z, 0, unit.x}, {unit.y, -unit.x, 0}};
    matrix rotation = matrix_scaling((vector){cos(angle), cos(angle), cos(angle)});
    for (int column = 0; column < 3; ++column) {
        for (int row = 0; row < 3; ++row) {
            rotation.elements[4 * column + row] +=
                sin(angle) * cross[column][row] + (1.0 - cos(angle)) * along[column] * along[row];
        }
    }
    return rotation;
}

matrix matrix_multiply(matrix left, matrix right) {
    matrix product = {{0}};
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            for (int term = 0; term < 4; ++term) {
                product.elements[4 * column + row] +=
                    left.elements[4 * term + row] * right.elements[4 * column + term];
            }
        }
    }
    return product;
}

matrix matrix_load(const double elements[16]) {
    matrix value;
    memcpy(value.elements, elements, sizeof value.elements);
    return value;
}

void matrix_store(matrix value, double elements[16]) {
    memcpy(elements, value.elements, sizeof value.elements);
}

vector matrix_apply(matrix transform, vector point) {
    const matrix product = matrix_multiply(transform, matrix_translation(point));
    const double *moved = &product.elements[12];
    return vector_scale((vector){moved[0], moved[1], moved[2]}, 1.0 / moved[3]);
}

vector ray_at(ray line, double distance) {
    return vector_add(line.origin, vector_scale(line.direction, distance));
}

static double distance_to_nearest_point(ray line, vector point) {
    return vector_dot(vector_subtract(point, line.origin), line.direction);
}

double ray_miss_distance(ray line, vector point) {
    const vector nearest = ray_at(line, distance_to_nearest_point(line, point));
    return vector_length(vector_subtract(nearest, point));
}

double ray_length_in_ball(ray line, vector centre, double radius) {
    const double miss = ray_miss_distance(line, centre);
    const double half_chord = sqrt(fmax(radius * radius - miss * miss, 0.0));
    const double middle = distance_to_nearest_point(line, centre);
    return fmax(middle + half_chord, 0.0) - fmax(middle - half_chord, 0.0);
}
