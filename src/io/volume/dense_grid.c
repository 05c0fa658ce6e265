#include "io/volume/dense_grid.h"

#include <math.h>
#include <stdlib.h>

/* How far below 0 a density may be, as a fraction of the greatest. Resampling undershoots at a
 * sharp edge: the negative weights of OpenVDB's quadratic filter add up to (1.25^3 - 1) / 2 = 0.48.
 * Anything lower is taken for a signed field. */
static const float UNDERSHOOT = 0.5F;

bool cml_io_dense_grid_is_too_large(const int64_t cells[3]) {
    return cells[0] > CUMULUS_MAX_CELLS_SIDE || cells[1] > CUMULUS_MAX_CELLS_SIDE ||
           cells[2] > CUMULUS_MAX_CELLS_SIDE || cells[0] * cells[1] * cells[2] > CUMULUS_MAX_CELLS;
}

cumulus_result cml_io_dense_grid_check_cells(cml_io_location where, const int64_t cells[3]) {
    if (cml_io_dense_grid_is_too_large(cells)) {
        return CML_IO_FAIL(where, CUMULUS_ERROR_LIMIT,
                           "the grid has %lld x %lld x %lld cells; the limit is %d a side and %d "
                           "in all",
                           (long long)cells[0], (long long)cells[1], (long long)cells[2],
                           CUMULUS_MAX_CELLS_SIDE, CUMULUS_MAX_CELLS);
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_dense_grid_set_cells(cml_io_location where, const int64_t cells[3],
                                           cumulus_grid_file *dense) {
    CML_IO_TRY(cml_io_dense_grid_check_cells(where, cells));
    for (int axis = 0; axis < 3; axis++) {
        dense->grid.cells[axis] = (uint32_t)cells[axis];
    }
    return CUMULUS_OK;
}

cumulus_result cml_io_dense_grid_allocate(cml_io_location where, int channel,
                                          cumulus_grid_file *dense) {
    const size_t size = dense->grid.format == CUMULUS_FORMAT_UNORM8 ? 1 : sizeof(float);
    dense->channels[channel] = calloc(cml_io_dense_grid_count(dense), size);
    dense->grid.values = dense->channels[CML_IO_PROFILE];
    dense->grid.detail_type = dense->channels[CML_IO_DETAIL_TYPE];
    dense->grid.density_scale = dense->channels[CML_IO_DENSITY_SCALE];
    return dense->channels[channel] ? CUMULUS_OK : CML_IO_FAIL_MEMORY(where);
}

size_t cml_io_dense_grid_count(const cumulus_grid_file *dense) {
    return (size_t)dense->grid.cells[0] * dense->grid.cells[1] * dense->grid.cells[2];
}

static float greatest_finite(const float *values, size_t count) {
    float greatest = 0.0F;
    for (size_t i = 0; i < count; i++) {
        greatest = values[i] > greatest && isfinite(values[i]) ? values[i] : greatest;
    }
    return greatest;
}

cumulus_result cml_io_dense_grid_check_values(cml_io_location where, cumulus_grid_file *dense,
                                              int channel, const int64_t first[3]) {
    float *values = dense->channels[channel];
    const long long count = (long long)cml_io_dense_grid_count(dense);
    const long long width = dense->grid.cells[0];
    const long long height = dense->grid.cells[1];
    const bool is_nubis = dense->grid.kind == CUMULUS_GRID_NUBIS;
    const float min = is_nubis ? -INFINITY : -UNDERSHOOT * greatest_finite(values, (size_t)count);
    for (long long i = 0; i < count; i++) {
        const float value = values[i];
        if (!isfinite(value) || value < min) {
            return CML_IO_FAIL(where, CUMULUS_ERROR_FILE, "the %s at (%lld, %lld, %lld) is %s",
                               is_nubis ? "value" : "density", first[0] + i % width,
                               first[1] + i / width % height, first[2] + i / width / height,
                               isfinite(value) ? "negative by more than half the greatest; clamp "
                                                 "the values at 0 if they are densities"
                                               : "not finite");
        }
        if (value < 0.0F || (is_nubis && value > 1.0F)) {
            values[i] = value < 0.0F ? 0.0F : 1.0F;
        }
    }
    return CUMULUS_OK;
}
