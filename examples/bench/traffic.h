/* Disturbers that the benchmark adds to a scene, and moves in every frame. */
#ifndef BENCH_TRAFFIC_H
#define BENCH_TRAFFIC_H

#include "stage.h"

typedef struct traffic {
    int count;
    cumulus_disturber *objects[CUMULUS_MAX_DISTURBERS];
} traffic;

/* The stage's context owns them. */
bool traffic_add(traffic *added, const stage *set, int count);
bool traffic_place(const traffic *added, const stage *set, double seconds);

#endif
