/* How much a picture's error changes from one frame to the next. A steady error, such as blur, adds
 * nothing, and noise adds all of itself. Pixels are followed through the camera's turn, so that a
 * steady error does not count as it pans across the screen. */
#ifndef BENCH_FLICKER_H
#define BENCH_FLICKER_H

#include "picture.h"

#include <cumulus/io.h>

/* Sums, which start zeroed. */
typedef struct flicker {
    double compared_values;
    double squared_change;
} flicker;

/* The errors are those that difference_add gives, in two frames of one size and field of view. A
 * pixel counts if it was on the screen before, and has cloud in either. */
void flicker_add(flicker *sums, const picture *errors_before, const cumulus_scene_view *view_before,
                 const picture *errors, const cumulus_scene_view *view);

/* The root mean square, in levels of an 8-bit picture. */
double flicker_levels(const flicker *sums);

#endif
