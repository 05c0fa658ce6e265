/* Raw volumes: bytes, or little-endian 16-bit numbers or floats, x fastest, and no header. */
#ifndef CML_IO_VOLUME_RAW_READER_H
#define CML_IO_VOLUME_RAW_READER_H

#include "io/file.h"

cumulus_result cml_io_read_raw(const cml_io_file *file, const uint32_t cells[3],
                               cumulus_grid_file *dense);

#endif
