/* Good inputs for each target, from other projects' writers where there are any. They last until
 * the test ends. */
#ifndef TESTS_FUZZ_SEEDS_H
#define TESTS_FUZZ_SEEDS_H

#include "io/files.h"

typedef struct seeds {
    int count;
    bytes inputs[32];
} seeds;

void seed_nanovdb(seeds *list);
void seed_openvdb(seeds *list);
void seed_raw(seeds *list);
void seed_sheet(seeds *list);
void seed_nubis(seeds *list);
void seed_map(seeds *list);
void seed_scene(seeds *list);
void seed_metar(seeds *list);
void seed_tables(seeds *list);
void seed_weather(seeds *list);

#endif
