#include "io/volume/readers.h"

cumulus_result cml_io_read_openvdb(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                                   cumulus_grid_file *dense) {
    (void)desc;
    (void)dense;
    return CML_IO_FAIL(file->where, CUMULUS_ERROR_UNSUPPORTED,
                       "this build of libcumulus-io reads no OpenVDB files; build it again with "
                       "-Dopenvdb=enabled");
}
