/* Raw volumes: little-endian floats, x fastest, and no header. */
#ifndef CUMULUS_IO_RAW_READER_H
#define CUMULUS_IO_RAW_READER_H

#include "file.h"

cumulus_result cml_io_read_raw(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                               cumulus_grid_file *dense);

#endif
