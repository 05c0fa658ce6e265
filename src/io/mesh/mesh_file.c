/* The public calls for model files. */

#include "io/mesh/assimp_reader.h"
#include "io/structs.h"

#include <math.h>
#include <stdlib.h>

static const cml_growable MESH = CML_IO_STRUCT(cumulus_mesh, stride);

static cumulus_result check_positions(cml_io_location where, const cumulus_mesh_file *model) {
    for (size_t i = 0; i < 3 * (size_t)model->mesh.vertex_count; i++) {
        if (!isfinite(model->positions[i])) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "a vertex of the model is %s",
                               isnan(model->positions[i]) ? "NaN" : "infinite");
        }
    }
    return CUMULUS_OK;
}

static cumulus_result read_checked(cml_io_location where, cumulus_mesh_file *model) {
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    const cumulus_result result = cml_io_read_model(&file, model);
    cml_io_file_close(&file);
    model->mesh.positions = model->positions;
    model->mesh.indices = model->indices;
    return result == CUMULUS_OK ? check_positions(where, model) : result;
}

cumulus_result cumulus_mesh_file_read(const char *path, cumulus_mesh_file **file,
                                      cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, file);
    const cml_io_location where = {path, 0, error};
    cumulus_mesh_file *model = calloc(1, sizeof *model);
    if (!model) {
        return CML_IO_FAIL_MEMORY(where);
    }
    cumulus_mesh_init(&model->mesh, sizeof model->mesh);
    const cumulus_result result = read_checked(where, model);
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
