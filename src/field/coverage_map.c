#include "field/coverage_map.h"

#include <math.h>

static int tile_at(const cml_coverage_map *map, int axis, float position) {
    return (int)fminf(fmaxf(position / map->size[axis] * CML_COVERAGE_SIDE, 0.0F),
                      CML_COVERAGE_SIDE - 1);
}

static float centre_of(const cml_coverage_map *map, int axis, int tile) {
    return ((float)tile + 0.5F) * map->size[axis] / CML_COVERAGE_SIDE;
}

static bool is_set(const cml_coverage_map *map, int column, int row) {
    return map->covered[row][column / 32] >> (column % 32) & 1U;
}

void cml_coverage_add_disc(cml_coverage_map *map, float x, float z, float radius) {
    const int last_column = tile_at(map, 0, x + radius);
    const int last_row = tile_at(map, 1, z + radius);
    for (int row = tile_at(map, 1, z - radius); row <= last_row; row++) {
        for (int column = tile_at(map, 0, x - radius); column <= last_column; column++) {
            if (!is_set(map, column, row) &&
                hypotf(centre_of(map, 0, column) - x, centre_of(map, 1, row) - z) < radius) {
                map->covered[row][column / 32] |= 1U << (column % 32);
                map->covered_count++;
            }
        }
    }
}

bool cml_coverage_at(const cml_coverage_map *map, float x, float z) {
    return is_set(map, tile_at(map, 0, x), tile_at(map, 1, z));
}

float cml_coverage_fraction(const cml_coverage_map *map) {
    return (float)map->covered_count / (CML_COVERAGE_SIDE * CML_COVERAGE_SIDE);
}
