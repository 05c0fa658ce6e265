#include "grids.h"

#include "cleanup.h"

#include <math.h>

static vector corner(const cumulus_grid *grid) {
    const vector cells = {grid->cells[0], grid->cells[1], grid->cells[2]};
    return vector_scale(cells, -0.5 * grid->cell_size);
}

static vector cell_centre(const cumulus_grid *grid, size_t index) {
    const size_t x = index % grid->cells[0];
    const size_t y = index / grid->cells[0] % grid->cells[1];
    const size_t z = index / grid->cells[0] / grid->cells[1];
    const vector in_cells = {(double)x + 0.5, (double)y + 0.5, (double)z + 0.5};
    return vector_add(corner(grid), vector_scale(in_cells, grid->cell_size));
}

size_t grid_cell_count(const cumulus_grid *grid) {
    return (size_t)grid->cells[0] * grid->cells[1] * grid->cells[2];
}

float *grid_values(const cumulus_grid *grid) {
    return (float *)grid->values;
}

float *grid_at(const cumulus_grid *grid, int x, int y, int z) {
    return &grid_values(grid)[((size_t)z * grid->cells[1] + y) * grid->cells[0] + x];
}

cumulus_grid grid_empty(int cells_x, int cells_y, int cells_z, double cell_size) {
    cumulus_grid grid;
    cumulus_grid_init(&grid, sizeof grid);
    grid.cells[0] = cells_x;
    grid.cells[1] = cells_y;
    grid.cells[2] = cells_z;
    grid.cell_size = cell_size;
    grid.values = scratch(grid_cell_count(&grid), sizeof(float));
    matrix_store(matrix_translation(corner(&grid)), grid.local_from_grid);
    return grid;
}

static cumulus_grid grid_around(vector size, double cell_size) {
    const vector cells = vector_scale(size, 1.0 / cell_size);
    return grid_empty((int)lround(cells.x) + 2, (int)lround(cells.y) + 2, (int)lround(cells.z) + 2,
                      cell_size);
}

cumulus_grid grid_box(vector size, double cell_size, float density) {
    const cumulus_grid grid = grid_around(size, cell_size);
    for (size_t index = 0; index < grid_cell_count(&grid); ++index) {
        const vector at = vector_scale(cell_centre(&grid, index), 2.0);
        if (fabs(at.x) < size.x && fabs(at.y) < size.y && fabs(at.z) < size.z) {
            grid_values(&grid)[index] = density;
        }
    }
    return grid;
}

/* Density falls from 1 to 0 over `edge` metres, and is a half at `radius`. */
static void draw_soft_ball(const cumulus_grid *grid, vector centre, double radius, double edge) {
    float *values = grid_values(grid);
    for (size_t index = 0; index < grid_cell_count(grid); ++index) {
        const double distance = vector_length(vector_subtract(cell_centre(grid, index), centre));
        values[index] = (float)fmax(values[index], fmin(0.5 + (radius - distance) / edge, 1.0));
    }
}

void grid_draw_ball(const cumulus_grid *grid, vector centre, double radius) {
    draw_soft_ball(grid, centre, radius, grid->cell_size);
}

cumulus_grid grid_ball(double radius, double cell_size) {
    const cumulus_grid grid = grid_around((vector){2 * radius, 2 * radius, 2 * radius}, cell_size);
    grid_draw_ball(&grid, (vector){0, 0, 0}, radius);
    return grid;
}

cumulus_grid grid_lumps(void) {
    const cumulus_grid grid = grid_empty(41, 37, 33, 8.0);
    draw_soft_ball(&grid, (vector){-30, -20, 0}, 90, 60);
    draw_soft_ball(&grid, (vector){75, 10, 30}, 55, 50);
    draw_soft_ball(&grid, (vector){-50, 80, -40}, 40, 40);
    return grid;
}

static double value_or_zero(const cumulus_grid *grid, int x, int y, int z) {
    const int inside = x >= 0 && y >= 0 && z >= 0 && x < (int)grid->cells[0] &&
                       y < (int)grid->cells[1] && z < (int)grid->cells[2];
    return inside ? *grid_at(grid, x, y, z) : 0.0;
}

double grid_sample(const cumulus_grid *grid, vector point) {
    const vector at =
        vector_scale(vector_subtract(point, cell_centre(grid, 0)), 1 / grid->cell_size);
    const int first[3] = {(int)floor(at.x), (int)floor(at.y), (int)floor(at.z)};
    double density = 0.0;
    for (int neighbour = 0; neighbour < 8; ++neighbour) {
        const int x = first[0] + neighbour % 2;
        const int y = first[1] + neighbour / 2 % 2;
        const int z = first[2] + neighbour / 4;
        const double weight = (1 - fabs(at.x - x)) * (1 - fabs(at.y - y)) * (1 - fabs(at.z - z));
        density += weight * value_or_zero(grid, x, y, z);
    }
    return density;
}
