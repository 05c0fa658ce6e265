/* What the billboards' tests share. */
#ifndef TESTS_BILLBOARD_MEASURES_H
#define TESTS_BILLBOARD_MEASURES_H

#include "support/billboards.h"
#include "support/scenes.h"

/* What 8-bit texels and 16-bit layers can do to a value. */
#define QUANTISED 0.01

/* The usual view, under no ambient light, whose default has blue in it. */
view *dark_view(int width, int height, cumulus_quality quality);
/* The same with parallel rays, so that a pixel is `pixel_m` wide. */
view *flat_view(int width, int height, double pixel_m);

const float *middle_of(picture image);
/* The summed opacity, in pixels. */
double covered_pixels(picture image);
/* The centre of the opacity, in pixels from the picture's centre. */
vector centroid_of(picture image);

/* A volume that is too thin to see but fills the view, so that the march draws the billboards. */
cumulus_volume *add_trace_of_cloud(void);

#endif
