/* The public face of the volume readers. A file's extension chooses the reader. */
#include "io/sized.h"
#include "io/volume/dense_grid.h"
#include "io/volume/grid_format.h"
#include "io/volume/nanovdb_reader.h"
#include "io/volume/openvdb_reader.h"
#include "io/volume/raw_reader.h"
#include "io/volume/slice_reader.h"

#include <stdlib.h>

static const cml_io_sized DESC = CML_IO_SIZED(cumulus_grid_file_desc, padding);
static const cml_io_sized GRID = CML_IO_SIZED(cumulus_grid, stride);

void cumulus_grid_file_desc_init(cumulus_grid_file_desc *desc, size_t size) {
    const cumulus_grid_file_desc defaults = {.struct_size = sizeof defaults, .cell_size = 8.0};
    cml_io_sized_init(desc, size, &defaults);
}

static cumulus_result read_any(cml_io_location where, const cumulus_grid_file_desc *desc,
                               cumulus_grid_file *dense) {
    const cml_io_grid_format format = cml_io_grid_format_of(where.path);
    if (format == CML_IO_NO_GRID) {
        return cml_io_refuse_grid_format(where);
    }
    if (format == CML_IO_RAW || format == CML_IO_SLICES) {
        if (!(desc->cell_size >= CML_IO_MIN_CELL_SIZE && desc->cell_size <= CML_IO_MAX_CELL_SIZE)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                               "cell_size must be from 1e-6 to 1e6 metres");
        }
        dense->grid.cell_size = desc->cell_size;
    }
    if (format == CML_IO_SLICES) {
        return cml_io_read_slices(where, desc, dense);
    }
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    cumulus_result result = CUMULUS_OK;
    if (format == CML_IO_RAW) {
        result = cml_io_read_raw(&file, desc->cells, dense);
    } else if (format == CML_IO_NANOVDB) {
        result = cml_io_read_nanovdb(&file, desc->grid, dense);
    } else {
        result = cml_io_read_openvdb(&file, desc->grid, dense);
    }
    cml_io_file_close(&file);
    return result;
}

cumulus_result cumulus_grid_file_read(const char *path, const cumulus_grid_file_desc *desc,
                                      cumulus_grid_file **file, cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_ARGUMENT(call, path);
    CML_IO_REQUIRE_ARGUMENT(call, file);
    cumulus_grid_file_desc full;
    cumulus_grid_file_desc_init(&full, sizeof full);
    cumulus_result result = desc ? cml_io_sized_read(call, &DESC, desc, &full) : CUMULUS_OK;
    if (result != CUMULUS_OK) {
        return result;
    }

    const cml_io_location where = {path, 0, error};
    cumulus_grid_file *dense = calloc(1, sizeof *dense);
    if (!dense) {
        return CML_IO_FAIL_MEMORY(where);
    }
    cumulus_grid_init(&dense->grid, sizeof dense->grid);
    result = read_any(where, &full, dense);
    if (result != CUMULUS_OK) {
        cumulus_grid_file_destroy(dense);
        return result;
    }
    *file = dense;
    return CUMULUS_OK;
}

cumulus_result cumulus_grid_file_get(const cumulus_grid_file *file, cumulus_grid *grid,
                                     cumulus_io_error *error) {
    const cml_io_location call = {__func__, 0, error};
    CML_IO_REQUIRE_HANDLE(call, file);
    return cml_io_sized_write(call, &GRID, &file->grid, grid);
}

void cumulus_grid_file_destroy(cumulus_grid_file *file) {
    if (file) {
        for (int channel = 0; channel < CML_IO_NUBIS_CHANNELS; channel++) {
            free(file->channels[channel]);
        }
        free(file);
    }
}
