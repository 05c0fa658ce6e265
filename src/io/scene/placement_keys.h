/* Keys that can say the same in two ways. The one that is easier to read is used while it is exact.
 * The last argument is part of the values that the caller then gives to cml_io_section_update. */
#ifndef CML_IO_SCENE_PLACEMENT_KEYS_H
#define CML_IO_SCENE_PLACEMENT_KEYS_H

#include "io/scene/section.h"

/* Fits `placement` to `transform`, or gives it up. */
void cml_io_choose_placement_keys(cml_io_section *section, const double transform[16],
                                  cml_io_placement *placement);

/* Fits the angles to the vector, whose key is `key`, or gives them up. */
void cml_io_choose_direction_keys(cml_io_section *section, const char *key,
                                  cml_io_sky_direction *direction);

#endif
