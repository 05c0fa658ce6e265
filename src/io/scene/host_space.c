#include "io/scene/host_space.h"

#include "io/scene/numbers.h"

#include <float.h>
#include <string.h>

enum { TRANSLATION = 12 };

/* Subtraction, unlike negation, never gives -0. */
static void reorient_pair(cml_io_axis_change change, double *y, double *z) {
    const double old_y = *y;
    if (change == CML_IO_TO_Z_UP) {
        *y = 0.0 - *z;
        *z = old_y;
    } else if (change == CML_IO_TO_Y_UP) {
        *y = *z;
        *z = 0.0 - old_y;
    }
}

void cml_io_reorient_floats(cml_io_axis_change change, float vector[3]) {
    double y = vector[1];
    double z = vector[2];
    reorient_pair(change, &y, &z);
    vector[1] = (float)y;
    vector[2] = (float)z;
}

void cml_io_reorient_doubles(cml_io_axis_change change, double vector[3]) {
    reorient_pair(change, &vector[1], &vector[2]);
}

void cml_io_reorient_columns(cml_io_axis_change change, double matrix[16]) {
    for (size_t column = 0; column < 4; column++) {
        cml_io_reorient_doubles(change, &matrix[4 * column]);
    }
}

/* For a matrix whose inputs and outputs both change axes. Its translation stays. */
static void reorient_linear_part(cml_io_axis_change change, double matrix[16]) {
    for (size_t column = 0; column < 3; column++) {
        cml_io_reorient_doubles(change, &matrix[4 * column]);
    }
    for (size_t row = 0; row < 3; row++) {
        reorient_pair(change, &matrix[4 + row], &matrix[8 + row]);
    }
}

cml_io_space cml_io_space_of(const cumulus_context *context) {
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    cumulus_context_get(context, &desc);
    const bool is_z_up = desc.up_axis == CUMULUS_UP_Z;
    cml_io_space space = {.to_host = is_z_up ? CML_IO_TO_Z_UP : CML_IO_SAME_AXES,
                          .to_file = is_z_up ? CML_IO_TO_Y_UP : CML_IO_SAME_AXES,
                          .metres_per_unit = desc.metres_per_unit};
    cumulus_context_get_origin(context, space.origin);
    return space;
}

static double units_of(const cml_io_space *space, int axis, double metres) {
    return metres / space->metres_per_unit - space->origin[axis];
}

static double metres_of(const cml_io_space *space, int axis, double current, double units) {
    if (units_of(space, axis, current) == units) {
        return current;
    }
    const double metres = (units + space->origin[axis]) * space->metres_per_unit;
    for (int digits = 1; digits < DBL_DECIMAL_DIG; digits++) {
        const double rounded = cml_io_round_to_digits(metres, digits);
        if (units_of(space, axis, rounded) == units) {
            return rounded;
        }
    }
    return metres;
}

void cml_io_position_to_host(const cml_io_space *space, double point[3]) {
    cml_io_reorient_doubles(space->to_host, point);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = units_of(space, axis, point[axis]);
    }
}

void cml_io_position_to_file(const cml_io_space *space, const double current[3], double point[3]) {
    double turned[3];
    memcpy(turned, current, sizeof turned);
    cml_io_reorient_doubles(space->to_host, turned);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = metres_of(space, axis, turned[axis], point[axis]);
    }
    cml_io_reorient_doubles(space->to_file, point);
}

void cml_io_transform_to_host(const cml_io_space *space, double matrix[16]) {
    reorient_linear_part(space->to_host, matrix);
    cml_io_position_to_host(space, &matrix[TRANSLATION]);
}

void cml_io_transform_to_file(const cml_io_space *space, const double current[16],
                              double matrix[16]) {
    reorient_linear_part(space->to_file, matrix);
    cml_io_position_to_file(space, &current[TRANSLATION], &matrix[TRANSLATION]);
}
