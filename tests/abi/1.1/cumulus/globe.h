/* Places on the planet, for a context whose world is anchored or centred. */
#ifndef CUMULUS_GLOBE_H
#define CUMULUS_GLOBE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One point, both as the planet and as the host have it. */
typedef struct cumulus_place {
    uint32_t struct_size;
    /* 0 in a flat world, where the latitude and the longitude are 0 too. */
    uint32_t is_on_globe;
    /* Geodetic, in radians: north of the equator, and east of longitude 0 from -pi to pi. */
    double latitude;
    double longitude;
    /* Metres above sea level, which is the sphere or the ellipsoid. */
    double altitude;
    /* In the host's axes and unit, from its origin. */
    double position[3];
    /* In the host's axes, with length 1. At a pole, north is as on the way there along
     * `longitude`. */
    double east[3];
    double north[3];
    double up[3];
    /* Stands a volume or a disturber there: its local up axis is `up`, and its local X `east`. */
    double transform[16];
} cumulus_place;

CUMULUS_API void cumulus_place_init(cumulus_place *place, size_t size);

/* The latitude is -pi/2 to pi/2, the longitude -2 pi to 2 pi, and the altitude -1e5 to 1e12. A flat
 * world has no such place, and refuses. */
CUMULUS_API cumulus_result cumulus_place_from_geodetic(const cumulus_context *context,
                                                       double latitude, double longitude,
                                                       double altitude, cumulus_place *place);

/* `position` is in the host's axes and unit, within 1e12 of its origin. Any world will do. */
CUMULUS_API cumulus_result cumulus_place_from_position(const cumulus_context *context,
                                                       const double position[3],
                                                       cumulus_place *place);

#ifdef __cplusplus
}
#endif

#endif
