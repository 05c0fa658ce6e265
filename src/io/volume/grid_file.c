/* The public calls for volume files. A file's extension chooses the reader. */
#include "io/path.h"
#include "io/structs.h"
#include "io/volume/dense_grid.h"
#include "io/volume/readers.h"

#include <stdlib.h>

static const cml_growable DESC = CML_IO_STRUCT(cumulus_grid_file_desc, padding);
static const cml_growable GRID = CML_IO_STRUCT(cumulus_grid, stride);

void cumulus_grid_file_desc_init(cumulus_grid_file_desc *desc, size_t size) {
    const cumulus_grid_file_desc defaults = {.struct_size = sizeof defaults, .cell_size = 8.0};
    cml_growable_init(&(cml_growable){.defaults = &defaults, .size = sizeof defaults}, desc, size);
}

static const struct {
    const char *extension;
    cml_io_grid_format format;
} formats[] = {
    {".vdb", CML_IO_OPENVDB}, {".nvdb", CML_IO_NANOVDB}, {".f32", CML_IO_RAW},
    {".u16", CML_IO_RAW},     {".u8", CML_IO_RAW},       {".raw", CML_IO_RAW},
    {".png", CML_IO_SLICES},  {".tga", CML_IO_SLICES},   {".bmp", CML_IO_SLICES},
    {".jpg", CML_IO_SLICES},  {".jpeg", CML_IO_SLICES},  {NULL, CML_IO_NO_GRID},
};

static cml_io_grid_reader *const readers[] = {
    [CML_IO_OPENVDB] = cml_io_read_openvdb,
    [CML_IO_NANOVDB] = cml_io_read_nanovdb,
    [CML_IO_RAW] = cml_io_read_raw,
    [CML_IO_SLICES] = cml_io_read_slices,
};

cml_io_grid_format cml_io_grid_format_of(const char *path) {
    size_t i = 0;
    while (formats[i].extension && !cml_io_has_extension(path, formats[i].extension)) {
        i++;
    }
    return formats[i].format;
}

static cumulus_result read_any(cml_io_location where, const cumulus_grid_file_desc *desc,
                               cumulus_grid_file *dense) {
    const cml_io_grid_format format = cml_io_grid_format_of(where.path);
    if (format == CML_IO_NO_GRID) {
        CML_IO_REPORT(where, "the name is not that of a volume file, which ends in one of");
        for (size_t i = 0; formats[i].extension; i++) {
            cml_io_report_more(where, " %s", formats[i].extension);
        }
        cml_io_report_more(where, "; a model is read as a mesh");
        return CUMULUS_ERROR_UNSUPPORTED;
    }
    if (format == CML_IO_RAW || format == CML_IO_SLICES) {
        if (!(desc->cell_size >= CML_IO_MIN_CELL_SIZE && desc->cell_size <= CML_IO_MAX_CELL_SIZE)) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_INVALID_ARGUMENT,
                               "cell_size must be from 1e-6 to 1e6 metres");
        }
        dense->grid.cell_size = desc->cell_size;
    }
    cml_io_file file;
    CML_IO_TRY(cml_io_file_open(where, &file));
    const cumulus_result result = readers[format](&file, desc, dense);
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
    CML_IO_TRY(desc ? CML_IO_READ_STRUCT(call, &DESC, desc, &full) : CUMULUS_OK);

    const cml_io_location where = {path, 0, error};
    cumulus_grid_file *dense = calloc(1, sizeof *dense);
    if (!dense) {
        return CML_IO_FAIL_MEMORY(where);
    }
    cumulus_grid_init(&dense->grid, sizeof dense->grid);
    const cumulus_result result = read_any(where, &full, dense);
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
    return CML_IO_WRITE_STRUCT(call, &GRID, &file->grid, grid);
}

void cumulus_grid_file_destroy(cumulus_grid_file *file) {
    if (file) {
        for (int channel = 0; channel < CML_IO_NUBIS_CHANNELS; channel++) {
            free(file->channels[channel]);
        }
        free(file);
    }
}
