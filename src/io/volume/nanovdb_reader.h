/* NanoVDB volumes: float and quantised grids. */
#ifndef CML_IO_VOLUME_NANOVDB_READER_H
#define CML_IO_VOLUME_NANOVDB_READER_H

#include "io/file.h"

/* `name` may be NULL. */
cumulus_result cml_io_read_nanovdb(const cml_io_file *file, const char *name,
                                   cumulus_grid_file *dense);

#endif
