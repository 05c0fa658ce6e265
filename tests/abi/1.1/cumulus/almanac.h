/* Where the sun, the moon and the stars are, from a date, a time and a place on the Earth. */
#ifndef CUMULUS_ALMANAC_H
#define CUMULUS_ALMANAC_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A moment and a place on the Earth. */
typedef struct cumulus_observer {
    uint32_t struct_size;
    /* UTC, in the Gregorian calendar even before 1582. Default: noon on 1 January 2000. */
    int32_t year;   /* 1 to 3000 */
    int32_t month;  /* 1 to 12 */
    int32_t day;    /* 1 to the month's length */
    int32_t hour;   /* 0 to 23 */
    int32_t minute; /* 0 to 59 */
    /* Added to that moment, and within 1e10 of 0: it can carry a game's clock or a time zone. */
    double second;
    /* Radians north of the equator, -pi/2 to pi/2. Default: 0. */
    double latitude;
    /* Radians east of Greenwich, -2 pi to 2 pi. Default: 0. */
    double longitude;
} cumulus_observer;

/* Directions have length 1 and use the host's axes: on a globe, as those lie at the observer's
 * place. They are as seen from sea level, with no refraction, which lifts a body on the horizon by
 * about 0.5 degree. The sun and the stars are within 0.03 degree, and the moon within 0.1 (0.2
 * before 1900). */
typedef struct cumulus_almanac {
    uint32_t struct_size;
    /* Toward the centre of each. */
    float to_sun[3];
    float to_moon[3];
    /* Along the moon's axis, toward its north. */
    float moon_north[3];
    /* A 3x3 rotation. Its columns point at right ascension 0 h and 6 h on the celestial equator,
     * and at the north celestial pole, all of the epoch J2000. */
    float world_from_stars[9];
    /* Radians, as seen by the observer. */
    float sun_angular_radius;
    float moon_angular_radius;
    /* Between the sun and the observer as seen from the moon, 0 (full) to pi (new). */
    float moon_phase_angle;
    /* The share of the moon's disc that the sun lights, 0 (new) to 1 (full). */
    float moon_lit_fraction;
    /* Per unit of the sun's, above the air: about 2.5e-6 when full. Eclipses do not dim it. */
    float moon_irradiance;
    /* Metres from the observer. */
    double sun_distance;
    double moon_distance;
} cumulus_almanac;

CUMULUS_API void cumulus_observer_init(cumulus_observer *observer, size_t size);
CUMULUS_API void cumulus_almanac_init(cumulus_almanac *almanac, size_t size);

/* The context gives the axes and takes the error message; nothing else in it changes. A NULL
 * observer gives the defaults. May be called every frame. */
CUMULUS_API cumulus_result cumulus_almanac_compute(const cumulus_context *context,
                                                   const cumulus_observer *observer,
                                                   cumulus_almanac *almanac);

#ifdef __cplusplus
}
#endif

#endif
