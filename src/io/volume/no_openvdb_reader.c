#include "io/volume/openvdb_reader.h"

cumulus_result cml_io_read_openvdb(const cml_io_file *file, const char *name,
                                   cumulus_grid_file *dense) {
    (void)name;
    (void)dense;
    return CML_IO_FAIL(file->where, CUMULUS_ERROR_UNSUPPORTED,
                       "this build of libcumulus-io reads no OpenVDB files; build it again with "
                       "-Dopenvdb=enabled, or run `nanovdb_convert cloud.vdb cloud.nvdb`");
}
