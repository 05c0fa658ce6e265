/* OpenVDB volumes. A build without OpenVDB has no_openvdb_reader.c instead. */
#ifndef CML_IO_VOLUME_OPENVDB_READER_H
#define CML_IO_VOLUME_OPENVDB_READER_H

#include "io/file.h"

/* `name` may be NULL. */
cumulus_result cml_io_read_openvdb(const cml_io_file *file, const char *name,
                                   cumulus_grid_file *dense);

#endif
