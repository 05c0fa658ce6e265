/* The public calls for model files. */

#include "io/mesh/assimp_reader.h"
#include "io/structs.h"

#include <stdlib.h>

static const cml_growable MESH = CML_IO_STRUCT(cumulus_mesh, stride);

cumulus_result cumulus_mesh_file_read(const char *path, cumulus_mesh_file **file,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, file);
    const cml_io_location where = {path, 0, error};
    cml_io_file source;
    CML_IO_TRY(cml_io_file_open(where, &source));
    cumulus_mesh_file *model = calloc(1, sizeof *model);
    const cumulus_result result =
        model ? cml_io_read_model(&source, model) : CML_IO_FAIL_MEMORY(where);
    cml_io_file_close(&source);
    if (result != CUMULUS_OK) {
        cumulus_mesh_file_destroy(model);
        return result;
    }
    *file = model;
    return CUMULUS_OK;
}

cumulus_result cumulus_mesh_file_get(const cumulus_mesh_file *file, cumulus_mesh *mesh,
                                     cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, file);
    return CML_IO_WRITE_STRUCT(call, &MESH, &file->mesh, mesh);
}

void cumulus_mesh_file_destroy(cumulus_mesh_file *file) {
    if (file) {
        free(file->indices);
        free(file->positions);
        free(file);
    }
}
