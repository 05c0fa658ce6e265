/* Where a field lies on a weather map, and how its wind is given, in a world on a globe. */
#ifndef CML_IO_METAR_GLOBE_H
#define CML_IO_METAR_GLOBE_H

#include <cumulus/io.h>

typedef struct cml_io_globe {
    uint32_t is_on_globe;
    double latitude, longitude; /* of the anchor */
    double radius_m;
} cml_io_globe;

/* `atmosphere` may be NULL. */
cml_io_globe cml_io_globe_of(const cumulus_context *context, const cumulus_atmosphere *atmosphere);

/* Metres east and south on a weather map, which measures arcs from the anchor. */
void cml_io_map_place(const cml_io_globe *globe, const cumulus_place *found, double place[2]);

/* Turns a wind at that place of the map (east, up and south) into the wind at the anchor of a layer
 * that moves so there. In a flat world they are the same. */
void cml_io_wind_to_anchor(const cml_io_globe *globe, const double place[2], double wind[3]);

#endif
