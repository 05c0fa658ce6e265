#include "io/mesh/assimp_reader.h"

cumulus_result cml_io_read_model(cml_io_file *file, cumulus_mesh_file *model) {
    (void)model;
    return CML_IO_FAIL(file->where, CUMULUS_ERROR_UNSUPPORTED,
                       "this build of libcumulus-io reads no mesh files; install Assimp, and build "
                       "it again with -Dassimp=enabled");
}
