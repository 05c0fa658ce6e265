// A coarse bitmap of where a box's floor has cloud over it, which guides the placing of clouds.
#ifndef CML_FIELD_COVERAGE_MAP_H
#define CML_FIELD_COVERAGE_MAP_H

#include <stdbool.h>
#include <stdint.h>

enum { CML_COVERAGE_SIDE = 256 };

// To start with nothing covered, set `size` (the floor's x and z) and zero the rest.
typedef struct cml_coverage_map {
    float size[2];
    int covered_count;
    uint32_t covered[CML_COVERAGE_SIDE][CML_COVERAGE_SIDE / 32];
} cml_coverage_map;

void cml_coverage_add_disc(cml_coverage_map *map, float x, float z, float radius);
bool cml_coverage_at(const cml_coverage_map *map, float x, float z);
float cml_coverage_fraction(const cml_coverage_map *map);

#endif
