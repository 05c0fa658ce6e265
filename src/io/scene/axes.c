#include "io/scene/axes.h"

cml_io_axis_change cml_io_turn_back(cml_io_axis_change turn) {
    if (turn == CML_IO_SAME_AXES) {
        return turn;
    }
    return turn == CML_IO_TO_Z_UP ? CML_IO_TO_Y_UP : CML_IO_TO_Z_UP;
}

/* Subtraction, unlike negation, makes no -0. */
static void turn_pair(cml_io_axis_change turn, double *y, double *z) {
    const double old_y = *y;
    if (turn == CML_IO_TO_Z_UP) {
        *y = 0.0 - *z;
        *z = old_y;
    } else if (turn == CML_IO_TO_Y_UP) {
        *y = *z;
        *z = 0.0 - old_y;
    }
}

void cml_io_reorient_floats(cml_io_axis_change turn, float vector[3]) {
    double y = vector[1];
    double z = vector[2];
    turn_pair(turn, &y, &z);
    vector[1] = (float)y;
    vector[2] = (float)z;
}

void cml_io_reorient_doubles(cml_io_axis_change turn, double vector[3]) {
    turn_pair(turn, &vector[1], &vector[2]);
}

void cml_io_reorient_columns(cml_io_axis_change turn, double matrix[16]) {
    for (size_t column = 0; column < 4; column++) {
        cml_io_reorient_doubles(turn, &matrix[4 * column]);
    }
}

void cml_io_turn_linear_part(cml_io_axis_change turn, double matrix[16]) {
    for (size_t column = 0; column < 3; column++) {
        cml_io_reorient_doubles(turn, &matrix[4 * column]);
    }
    for (size_t row = 0; row < 3; row++) {
        turn_pair(turn, &matrix[4 + row], &matrix[8 + row]);
    }
}
