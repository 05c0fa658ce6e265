/* NanoVDB volumes: uncompressed float and quantised grids. */
#ifndef CUMULUS_IO_NANOVDB_READER_H
#define CUMULUS_IO_NANOVDB_READER_H

#include "file.h"

cumulus_result cml_io_read_nanovdb(const cml_io_file *file, cumulus_grid_file *dense);

#endif
