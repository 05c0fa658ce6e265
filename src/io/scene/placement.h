/* Converts between the angles that people write, in degrees, and vectors or matrices. */
#ifndef CML_IO_SCENE_PLACEMENT_H
#define CML_IO_SCENE_PLACEMENT_H

#include "io/scene/section.h"

double cml_io_radians(double degrees);

/* Azimuth runs clockwise from north (-Z), through east (+X). */
void cml_io_direction_from_angles(double elevation, double azimuth, float direction[3]);

/* Scales, rotates about Z, X and Y in that order, then translates. Y is last so that it stays a
 * heading however the cloud is tilted. */
void cml_io_compose_transform(const cml_io_placement *placement, double transform[16]);

/* The inverses, in placement_search.c, find short numbers that reproduce a value bit for bit, and
 * prefer those that the file has. For one double in ten no degrees do, and the nearest are given.
 */
double cml_io_find_degrees(double radians, bool is_float, double current);

/* A section can give a transform or a direction in two ways. These choose the readable one
 * (position, rotation and scale; elevation and azimuth) while it is exact, and else drop its keys.
 * The last argument is part of the values that the caller then gives to cml_io_section_update. */
void cml_io_choose_placement_keys(cml_io_section *section, const double transform[16],
                                  cml_io_placement *placement);
void cml_io_choose_direction_keys(cml_io_section *section, const char *vector_key,
                                  cml_io_sky_direction *direction);

#endif
