/* The way back from placement.h: short numbers that give a value again, bit for bit. Each
 * search starts from the numbers that the file has, and keeps those that will do. */
#ifndef CML_IO_SCENE_PLACEMENT_SEARCH_H
#define CML_IO_SCENE_PLACEMENT_SEARCH_H

#include "io/scene/placement.h"

#include <stdbool.h>

/* The degrees that give these radians, or the same float. One double in ten has none, and gets
 * those of its neighbour. */
double cml_io_find_degrees(double radians, bool is_float, double current);

/* These change nothing if they find none. */
bool cml_io_find_angles(const float direction[3], double *elevation, double *azimuth);
bool cml_io_find_placement(const double transform[16], cml_io_placement *placement);

#endif
