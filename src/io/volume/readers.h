/* The reader of each volume format. A build that lacks one has its no_*.c file instead. */
#ifndef CML_IO_VOLUME_READERS_H
#define CML_IO_VOLUME_READERS_H

#include "io/file.h"

typedef enum cml_io_grid_format {
    CML_IO_NO_GRID,
    CML_IO_OPENVDB,
    CML_IO_NANOVDB,
    CML_IO_RAW,
    CML_IO_SLICES
} cml_io_grid_format;

/* By the path's extension. */
cml_io_grid_format cml_io_grid_format_of(const char *path);

typedef cumulus_result cml_io_grid_reader(const cml_io_file *file,
                                          const cumulus_grid_file_desc *desc,
                                          cumulus_grid_file *dense);
cml_io_grid_reader cml_io_read_openvdb, cml_io_read_nanovdb, cml_io_read_raw, cml_io_read_slices;

#endif
