/* Turns a report's visibility into the atmosphere's. */
#ifndef CML_IO_METAR_VISIBILITY_H
#define CML_IO_METAR_VISIBILITY_H

#include <cumulus/io.h>

/* The optical depth at the visibility, which leaves 2% of the light. */
#define CML_IO_VISIBLE_DEPTH 3.912023

/* The metres to draw at the field, or 0 if the report gives no clue. */
double cml_io_visibility_of_metar(const cumulus_metar *metar);
/* Those of the report's air, with no fog or precipitation in it. */
double cml_io_clear_air_visibility(const cumulus_metar *metar);

/* The `visibility`, which is that of altitude 0, with which this air has `metres` at `elevation`.
 */
float cml_io_sea_level_visibility(const cumulus_atmosphere_desc *air, double metres,
                                  double elevation);

/* Sets that. NULL and 0 metres are allowed, and change nothing. */
cumulus_result cml_io_set_visibility(cumulus_atmosphere *atmosphere, double metres,
                                     double elevation);

#endif
