/* A scene without its clouds, which shows where they are whatever sky is behind them. It is a
 * second copy, so that the measured one never changes. The functions complain when they fail. */
#ifndef BENCH_CLOUDLESS_H
#define BENCH_CLOUDLESS_H

#include "flight.h"
#include "picture.h"

typedef struct cloudless {
    stage set;
    flight route;
} cloudless;

/* Hides the scene's volumes and billboards, and clears its weather. */
bool remove_clouds(const stage *set);

/* It starts zeroed, and follows the camera, sun and geometry of `model`, which must outlast it.
 * Close it whether or not this succeeds, and do not move it in between. */
bool cloudless_open(cloudless *sky, const char *scene_path, const stage_options *options,
                    const flight *model);
void cloudless_close(cloudless *sky);

/* That frame of the flight. */
bool cloudless_draw(const cloudless *sky, int index, picture *image);

#endif
