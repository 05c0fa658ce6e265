/* Lights that the benchmark adds to a scene, and moves in every frame. */
#ifndef BENCH_LAMPS_H
#define BENCH_LAMPS_H

#include "arguments.h"
#include "stage.h"

typedef struct lamps {
    int count;
    cumulus_light *lights[MOST_LAMPS];
} lamps;

/* The stage's context owns them. */
bool lamps_add(lamps *added, const stage *set, int count);
bool lamps_place(const lamps *added, const stage *set, double seconds);

#endif
