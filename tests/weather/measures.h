/* Measures of pictures of a whole sky, and of sequences of them. */
#ifndef TESTS_WEATHER_MEASURES_H
#define TESTS_WEATHER_MEASURES_H

#include "support/picture.h"

/* Observers report cloud cover in eighths of the sky. */
#define OKTA 0.125

/* A change of less than this, by picture_error, cannot be seen when flipping between pictures. */
#define UNSEEN 0.01

/* The share of the pixels that are more opaque than `opacity`. */
double cover(picture image, double opacity);
/* A channel's mean over the mean opacity: how bright the cloud itself is. */
double brightness(picture image, int channel);
/* The mean absolute difference in transmittance. */
double change(picture before, picture after);
/* Pearson's, between `first` and `second` moved by whole pixels, over where they overlap. */
double correlation(picture first, picture second, int channel, int shift_x, int shift_y);

/* Metres across a 32-pixel view for assert_steady. GPUs filter in steps of 1/256 of a texel. If
 * pixels lie a whole number of those steps apart, as round widths make them, they all step in the
 * same frame, which reads as a leap. */
#define STEADY_VIEW_WIDTH 5087

/* Steady motion changes each frame about as much as the others. A clock or a position that is too
 * coarse makes most frames repeat and a few leap. */
void assert_steady(const picture *frames, int count);

#endif
