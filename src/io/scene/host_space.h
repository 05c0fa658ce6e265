/* Between places in a file, in metres from the first origin with Y up, and the host's. */
#ifndef CML_IO_SCENE_HOST_SPACE_H
#define CML_IO_SCENE_HOST_SPACE_H

#include "io/scene/axes.h"

typedef struct cml_io_space {
    cml_io_axis_change to_host;
    double metres_per_unit;
    double origin[3]; /* in the host's axes and unit */
} cml_io_space;

/* As the context is now. */
cml_io_space cml_io_space_of(const cumulus_context *context);

void cml_io_position_to_host(const cml_io_space *space, double point[3]);
/* Of the numbers that give the host's point, it takes those of `present`, or else the shortest. */
void cml_io_position_to_file(const cml_io_space *space, const double current[3], double point[3]);

/* The same for a thing's transform, whose local space is in metres on both sides. */
void cml_io_transform_to_host(const cml_io_space *space, double matrix[16]);
void cml_io_transform_to_file(const cml_io_space *space, const double current[16],
                              double matrix[16]);

#endif
