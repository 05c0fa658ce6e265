/* Volumes as level slices, lowest first and seen from above with north at the top: in numbered
 * images, or side by side in one. */
#ifndef CML_IO_VOLUME_SLICE_READER_H
#define CML_IO_VOLUME_SLICE_READER_H

#include "io/error.h"

cumulus_result cml_io_read_slices(cml_io_location where, const cumulus_grid_file_desc *desc,
                                  cumulus_grid_file *dense);

#endif
