/* What every volume reader fills: a value for each cell, within libcumulus's limits. */
#ifndef CML_IO_VOLUME_DENSE_GRID_H
#define CML_IO_VOLUME_DENSE_GRID_H

#include "io/error.h"

#define CML_IO_MIN_CELL_SIZE 1e-6
#define CML_IO_MAX_CELL_SIZE 1e6

/* A density grid has only the first. */
enum { CML_IO_PROFILE, CML_IO_DETAIL_TYPE, CML_IO_DENSITY_SCALE, CML_IO_NUBIS_CHANNELS };

struct cumulus_grid_file {
    cumulus_grid grid;
    void *channels[CML_IO_NUBIS_CHANNELS]; /* the grid's arrays, owned */
};

bool cml_io_dense_grid_is_too_large(const int64_t cells[3]);

/* `cells` are each at least 1. */
cumulus_result cml_io_dense_grid_check_cells(cml_io_location where, const int64_t cells[3]);
cumulus_result cml_io_dense_grid_set_cells(cml_io_location where, const int64_t cells[3],
                                           cumulus_grid_file *dense);

/* Gives the grid, which has its cells and its format, a channel of zeros. */
cumulus_result cml_io_dense_grid_allocate(cml_io_location where, int channel,
                                          cumulus_grid_file *dense);

size_t cml_io_dense_grid_count(const cumulus_grid_file *dense);

/* Checks a channel of floats, and names the first invalid value by the file's own index, which
 * starts at `first`. It clamps slightly negative densities to 0, and a Nubis field to 0 to 1. */
cumulus_result cml_io_dense_grid_check_values(cml_io_location where, cumulus_grid_file *dense,
                                              int channel, const int64_t first[3]);

#endif
