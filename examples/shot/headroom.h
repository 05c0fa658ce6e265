/* The library holds radiance below 59,000, which the sun's disc passes at an exposure of 1. A
 * picture that must keep all of its light is drawn darker, and multiplied back on the CPU. */
#ifndef SHOT_HEADROOM_H
#define SHOT_HEADROOM_H

#include "stage.h"

/* The power of two, 1 or more, by which to divide the view's exposure so that neither the sun nor
 * the moon is clipped in the stage's canvas. */
double headroom_for(const stage *set, const cumulus_scene_view *view);

#endif
