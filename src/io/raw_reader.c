#include "raw_reader.h"

#include "dense_grid.h"

#include <string.h>

static cumulus_result check_desc(const cml_io_file *file, const int64_t cells[3],
                                 double cell_size) {
    if (cells[0] == 0 || cells[1] == 0 || cells[2] == 0) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "a raw file does not say its size: give three cells, each at least 1");
    }
    if (!(cell_size >= CML_IO_SMALLEST_CELL && cell_size <= CML_IO_LARGEST_CELL)) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "cell_size must be from 1e-6 to 1e6 metres");
    }
    cumulus_result result = cml_io_dense_grid_check_cells(file->place, cells);
    if (result != CUMULUS_OK) {
        return result;
    }
    uint64_t size = (uint64_t)(cells[0] * cells[1] * cells[2]) * sizeof(float);
    if (size != file->size) {
        return CML_IO_FAIL(file->place, CUMULUS_ERROR_FILE,
                           "the file has %llu bytes, but %lld x %lld x %lld cells take %llu",
                           (unsigned long long)file->size, (long long)cells[0], (long long)cells[1],
                           (long long)cells[2], (unsigned long long)size);
    }
    return CUMULUS_OK;
}

static void convert_from_little_endian(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const unsigned char *bytes = (const unsigned char *)&values[i];
        uint32_t bits = bytes[0] | (uint32_t)bytes[1] << 8U | (uint32_t)bytes[2] << 16U |
                        (uint32_t)bytes[3] << 24U;
        memcpy(&values[i], &bits, sizeof bits);
    }
}

cumulus_result cml_io_read_raw(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                               cumulus_grid_file *dense) {
    const int64_t cells[3] = {desc->cells[0], desc->cells[1], desc->cells[2]};
    cumulus_result result = check_desc(file, cells, desc->cell_size);
    if (result == CUMULUS_OK) {
        result = cml_io_dense_grid_allocate(file->place, cells, dense);
    }
    if (result == CUMULUS_OK) {
        result = cml_io_file_read(file, 0, dense->densities, (size_t)file->size);
    }
    if (result != CUMULUS_OK) {
        return result;
    }
    convert_from_little_endian(dense->densities, cml_io_dense_grid_count(dense));
    dense->grid.cell_size = desc->cell_size;
    return cml_io_dense_grid_check_values(file->place, dense, (const int64_t[3]){0, 0, 0});
}
