#include "io/scene/placement.h"

#include <math.h>
#include <stddef.h>

double cml_io_radians(double degrees) {
    return degrees * (3.14159265358979323846 / 180.0);
}

void cml_io_direction_from_angles(double elevation, double azimuth, float direction[3]) {
    double level = cos(cml_io_radians(elevation));
    direction[0] = (float)(level * sin(cml_io_radians(azimuth)));
    direction[1] = (float)sin(cml_io_radians(elevation));
    direction[2] = (float)(-level * cos(cml_io_radians(azimuth)));
}

/* By the right-hand rule. */
static void rotate_about(int axis, double degrees, double vector[3]) {
    double cosine = cos(cml_io_radians(degrees));
    double sine = sin(cml_io_radians(degrees));
    double first = vector[(axis + 1) % 3];
    double second = vector[(axis + 2) % 3];
    vector[(axis + 1) % 3] = cosine * first - sine * second;
    vector[(axis + 2) % 3] = sine * first + cosine * second;
}

void cml_io_compose_transform(const cml_io_placement *placement, double transform[16]) {
    for (size_t axis = 0; axis < 3; axis++) {
        double *column = &transform[4 * axis];
        column[0] = column[1] = column[2] = column[3] = 0.0;
        column[axis] = placement->scale[axis];
        rotate_about(2, placement->rotation[2], column);
        rotate_about(0, placement->rotation[0], column);
        rotate_about(1, placement->rotation[1], column);
        for (size_t row = 0; row < 3; row++) {
            column[row] += 0.0; /* turns -0 into 0 */
        }
        transform[12 + axis] = placement->position[axis];
    }
    transform[15] = 1.0;
}
