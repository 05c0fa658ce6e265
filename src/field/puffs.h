// Generates cumulus as a union of spheres, the puffs. Lengths are in cells of the volume.
#ifndef CML_FIELD_PUFFS_H
#define CML_FIELD_PUFFS_H

#include "core/hooks.h"

#include <cglm/types.h>

typedef struct cml_puff {
    vec3 centre;
    float radius;
} cml_puff;

typedef struct cml_puff_plan {
    uint32_t seed;
    vec3 box;
    float base; // the height of the clouds' common base
    float ramp; // the depth over which the profile rises to 1
    float coverage;
} cml_puff_plan;

// Stores up to `capacity` puffs, and returns how many there are.
size_t cml_puffs_grow(const cml_puff_plan *plan, cml_puff *puffs, size_t capacity);

// How far beyond its radius a puff can change the profile.
float cml_puff_reach(const cml_puff_plan *plan, float radius);

// A uniform random number from 0 up to 1. It advances `state`, which callers name a stream.
float cml_random(uint64_t *state);

#endif
