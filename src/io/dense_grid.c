#include "dense_grid.h"

#include <math.h>
#include <stdlib.h>

cumulus_result cml_io_dense_grid_check_cells(cml_io_place place, const int64_t cells[3]) {
    if (cells[0] > CUMULUS_MAX_CELLS_SIDE || cells[1] > CUMULUS_MAX_CELLS_SIDE ||
        cells[2] > CUMULUS_MAX_CELLS_SIDE || cells[0] * cells[1] * cells[2] > CUMULUS_MAX_CELLS) {
        return CML_IO_FAIL(place, CUMULUS_ERROR_LIMIT,
                           "the grid has %lld x %lld x %lld cells; the limit is %d a side and %d "
                           "in all",
                           (long long)cells[0], (long long)cells[1], (long long)cells[2],
                           CUMULUS_MAX_CELLS_SIDE, CUMULUS_MAX_CELLS);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_dense_grid_allocate(cml_io_place place, const int64_t cells[3],
                                          cumulus_grid_file *dense) {
    cumulus_result result = cml_io_dense_grid_check_cells(place, cells);
    if (result != CUMULUS_OK) {
        return result;
    }
    for (int axis = 0; axis < 3; axis++) {
        dense->grid.cells[axis] = (uint32_t)cells[axis];
    }
    dense->densities = calloc(cml_io_dense_grid_count(dense), sizeof *dense->densities);
    dense->grid.values = dense->densities;
    return dense->densities ? CUMULUS_OK : CML_IO_FAIL_MEMORY(place);
}

size_t cml_io_dense_grid_count(const cumulus_grid_file *dense) {
    return (size_t)dense->grid.cells[0] * dense->grid.cells[1] * dense->grid.cells[2];
}

cumulus_result cml_io_dense_grid_check_values(cml_io_place place, const cumulus_grid_file *dense,
                                              const int64_t first[3]) {
    const long long count = (long long)cml_io_dense_grid_count(dense);
    const long long width = dense->grid.cells[0];
    const long long height = dense->grid.cells[1];
    for (long long i = 0; i < count; i++) {
        float density = dense->densities[i];
        if (!isfinite(density) || density < 0.0F) {
            return CML_IO_FAIL(place, CUMULUS_ERROR_FILE, "the density at (%lld, %lld, %lld) is %s",
                               first[0] + i % width, first[1] + i / width % height,
                               first[2] + i / width / height,
                               isfinite(density) ? "negative" : "not finite");
        }
    }
    return CUMULUS_OK;
}
