/* What every volume reader fills: one float a cell, within libcumulus's limits. */
#ifndef CUMULUS_IO_DENSE_GRID_H
#define CUMULUS_IO_DENSE_GRID_H

#include "error.h"

#define CML_IO_SMALLEST_CELL 1e-6
#define CML_IO_LARGEST_CELL 1e6

struct cumulus_grid_file {
    cumulus_grid grid;
    float *densities; /* grid.values, owned */
};

/* `cells` are each at least 1. */
cumulus_result cml_io_dense_grid_check_cells(cml_io_place place, const int64_t cells[3]);

/* Checks `cells`, and gives the grid that many zeros. */
cumulus_result cml_io_dense_grid_allocate(cml_io_place place, const int64_t cells[3],
                                          cumulus_grid_file *dense);

size_t cml_io_dense_grid_count(const cumulus_grid_file *dense);

/* Names the first value that is no density, by the file's own index, which starts at `first`. */
cumulus_result cml_io_dense_grid_check_values(cml_io_place place, const cumulus_grid_file *dense,
                                              const int64_t first[3]);

#endif
