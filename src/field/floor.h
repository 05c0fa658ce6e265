// A coarse map of which parts of a box's floor have cloud over them.
#ifndef CML_FIELD_FLOOR_H
#define CML_FIELD_FLOOR_H

#include <stdbool.h>
#include <stdint.h>

enum { CML_FLOOR_SIDE = 256 };

// Bare when all but its size is zero.
typedef struct cml_floor {
    float size[2];
    int covered_count;
    uint32_t covered[CML_FLOOR_SIDE][CML_FLOOR_SIDE / 32];
} cml_floor;

void cml_floor_cover(cml_floor *map, float x, float z, float radius);
bool cml_floor_is_covered(const cml_floor *map, float x, float z);
// From 0 to 1.
float cml_floor_coverage(const cml_floor *map);

#endif
