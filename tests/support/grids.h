/* Float density grids of known shape, centred on the local origin. They last until the test ends.
 */
#ifndef TESTS_GRIDS_H
#define TESTS_GRIDS_H

#include "geometry.h"

#include <cumulus/volume.h>

cumulus_grid grid_empty(int cells_x, int cells_y, int cells_z, double cell_size);
/* Uniform, inside a border of empty cells. Filtering blurs each face evenly, so a ray that crosses
 * the box meets exactly as much cloud as if the faces were sharp. */
cumulus_grid grid_box(vector size, double cell_size, float density);
/* Of density 1, with the same kind of edge. */
cumulus_grid grid_ball(double radius, double cell_size);
/* Three soft, unequal lumps within 160 m of the origin: no turn or mirror leaves it the same. */
cumulus_grid grid_lumps(void);

/* Raises the cells within a ball to 1. */
void grid_draw_ball(const cumulus_grid *grid, vector centre, double radius);

size_t grid_cell_count(const cumulus_grid *grid);
float *grid_values(const cumulus_grid *grid);
float *grid_at(const cumulus_grid *grid, int x, int y, int z);
/* The density at a local point, filtered linearly. */
double grid_sample(const cumulus_grid *grid, vector point);

#endif
