/* A brush that repaints a patch of the first layer's map in every frame. */
#ifndef BENCH_BRUSH_H
#define BENCH_BRUSH_H

#include "stage.h"

/* Gives the layer a map that changes nothing, in place of any that it has. Complains if the scene
 * has no layer. */
bool brush_add(const stage *set);
/* The patch lies over the origin, and has a clearing that circles in it. */
cumulus_result brush_paint(cumulus_weather *weather, double time);

#endif
