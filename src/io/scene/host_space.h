/* Converts between a file's space (metres from the first origin, Y up) and the host's. In a centred
 * world, a file's origin and axes are those of the anchor. */
#ifndef CML_IO_SCENE_HOST_SPACE_H
#define CML_IO_SCENE_HOST_SPACE_H

#include <cumulus/cumulus.h>

#include <stdbool.h>

/* A quarter turn about X, which is exact. */
typedef enum cml_io_axis_change {
    CML_IO_SAME_AXES,
    CML_IO_TO_Z_UP,
    CML_IO_TO_Y_UP
} cml_io_axis_change;

typedef struct cml_io_space {
    cml_io_axis_change to_host;
    cml_io_axis_change to_file;
    double metres_per_unit;
    double origin[3]; /* in the host's axes and unit */
    bool is_centred;
    double anchor[16]; /* the transform of its cumulus_place, if so */
} cml_io_space;

/* As the context is now. */
cml_io_space cml_io_space_of(const cumulus_context *context);

/* For an object's local space, and for the winds of weather and billboards. */
void cml_io_reorient_doubles(cml_io_axis_change change, double vector[3]);
/* For an affine matrix whose outputs are in the axes that change. */
void cml_io_reorient_columns(cml_io_axis_change change, double matrix[16]);

/* These convert in place. Several numbers in a file may give one of the host's: the way back keeps
 * `current` if it is among them, and else takes the shortest. */
void cml_io_position_to_host(const cml_io_space *space, double point[3]);
void cml_io_position_to_file(const cml_io_space *space, const double current[3], double point[3]);
void cml_io_vector_to_host(const cml_io_space *space, double vector[3]);
void cml_io_vector_to_file(const cml_io_space *space, const double current[3], double vector[3]);
void cml_io_direction_to_host(const cml_io_space *space, float direction[3]);
void cml_io_direction_to_file(const cml_io_space *space, const float current[3],
                              float direction[3]);
/* An object's local space is in metres on both sides, and has each side's up axis. */
void cml_io_transform_to_host(const cml_io_space *space, double matrix[16]);
void cml_io_transform_to_file(const cml_io_space *space, const double current[16],
                              double matrix[16]);

#endif
