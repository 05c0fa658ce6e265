/* Raw volumes: bytes, or little-endian 16-bit numbers or floats, x fastest, and no header. */
#include "io/volume/readers.h"

#include "io/path.h"
#include "io/volume/dense_grid.h"

#include <string.h>

/* A .raw file may have any of them, which its size then tells. */
static const struct {
    const char *extension;
    size_t size;
} types[] = {{".u8", 1}, {".u16", 2}, {".f32", 4}};

static cumulus_result find_value_size(const cml_io_file *file, const cumulus_grid_file *dense,
                                      size_t *size) {
    const uint32_t *cells = dense->grid.cells;
    const unsigned long long count = cml_io_dense_grid_count(dense);
    const bool is_any = cml_io_has_extension(file->where.path, ".raw");
    unsigned long long wanted = count;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const bool is_named = cml_io_has_extension(file->where.path, types[i].extension);
        wanted = is_named ? count * types[i].size : wanted;
        if ((is_any || is_named) && count * types[i].size == file->size) {
            *size = types[i].size;
            return CUMULUS_OK;
        }
    }
    return CML_IO_FAIL(file->where, CUMULUS_ERROR_FILE,
                       "the file has %llu bytes, but %u x %u x %u cells take %llu%s",
                       (unsigned long long)file->size, (unsigned)cells[0], (unsigned)cells[1],
                       (unsigned)cells[2], wanted, is_any ? " times 1, 2 or 4" : "");
}

/* Works backwards, since the floats overwrite the shorter values that they come from. */
static void convert_to_floats(float *values, size_t count, size_t size) {
    for (size_t i = count; i-- > 0;) {
        const unsigned char *bytes = (const unsigned char *)values + i * size;
        uint32_t bits = 0;
        for (size_t byte = size; byte-- > 0;) {
            bits = bits << 8U | bytes[byte];
        }
        if (size == sizeof(float)) {
            memcpy(&values[i], &bits, sizeof bits);
        } else {
            values[i] = (float)bits / UINT16_MAX;
        }
    }
}

cumulus_result cml_io_read_raw(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                               cumulus_grid_file *dense) {
    const uint32_t *cells = desc->cells;
    if (cells[0] == 0 || cells[1] == 0 || cells[2] == 0) {
        return CML_IO_FAIL(file->where, CUMULUS_ERROR_INVALID_ARGUMENT,
                           "a raw file does not say its size: give three cells, each at least 1");
    }
    const int64_t wide[3] = {cells[0], cells[1], cells[2]};
    size_t size = 0;
    CML_IO_TRY(cml_io_dense_grid_set_cells(file->where, wide, dense));
    CML_IO_TRY(find_value_size(file, dense, &size));
    dense->grid.format = size == 1 ? CUMULUS_FORMAT_UNORM8 : CUMULUS_FORMAT_FLOAT32;
    CML_IO_TRY(cml_io_dense_grid_allocate(file->where, 0, dense));
    CML_IO_TRY(cml_io_file_read(file, 0, dense->channels[0], (size_t)file->size));
    if (size == 1) {
        return CUMULUS_OK;
    }
    convert_to_floats(dense->channels[0], cml_io_dense_grid_count(dense), size);
    return cml_io_dense_grid_check_values(file->where, dense, 0, (const int64_t[3]){0, 0, 0});
}
