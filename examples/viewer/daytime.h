/* The sun of a stage's atmosphere. As it moves, even a manual exposure follows the
 * suggested one. The functions complain when they fail. */
#ifndef VIEWER_DAYTIME_H
#define VIEWER_DAYTIME_H

#include "stage.h"
#include "vector.h"

bearing daytime_sun(const stage *set);
bool daytime_set_sun(stage *set, bearing sun);

/* Hours are those of a sundial, on a day in spring at 45 degrees north with a full moon. This is
 * the one at which the sun is as high as now, on the same side of south. */
double daytime_hour(const stage *set);
/* Places the sun, the moon and the stars. */
bool daytime_set_hour(stage *set, double hour);

#endif
