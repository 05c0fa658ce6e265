/* Between the axes of files, which have Y up, and the host's. Every turn is exact. */
#ifndef CML_IO_SCENE_AXES_H
#define CML_IO_SCENE_AXES_H

#include <cumulus/cumulus.h>

typedef enum cml_io_axis_change {
    CML_IO_SAME_AXES,
    CML_IO_TO_Z_UP,
    CML_IO_TO_Y_UP
} cml_io_axis_change;

cml_io_axis_change cml_io_turn_back(cml_io_axis_change turn);

void cml_io_reorient_floats(cml_io_axis_change turn, float vector[3]);
void cml_io_reorient_doubles(cml_io_axis_change turn, double vector[3]);

/* For an affine matrix whose results are in the axes that change. */
void cml_io_reorient_columns(cml_io_axis_change turn, double matrix[16]);
/* For one whose arguments are too. Its translation stays. */
void cml_io_turn_linear_part(cml_io_axis_change turn, double matrix[16]);

#endif
