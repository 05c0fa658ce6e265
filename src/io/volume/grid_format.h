/* The kinds of volume file, which their extensions tell apart. */
#ifndef CML_IO_VOLUME_GRID_FORMAT_H
#define CML_IO_VOLUME_GRID_FORMAT_H

#include "io/error.h"

typedef enum cml_io_grid_format {
    CML_IO_NO_GRID,
    CML_IO_OPENVDB,
    CML_IO_NANOVDB,
    CML_IO_RAW,
    CML_IO_SLICES
} cml_io_grid_format;

cml_io_grid_format cml_io_grid_format_of(const char *path);

cumulus_result cml_io_refuse_grid_format(cml_io_location where);

#endif
