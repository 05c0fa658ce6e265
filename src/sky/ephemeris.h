// The sun and the moon from the Earth's centre, and the turning of the Earth beneath them. The
// series are the leading terms of those in Meeus, "Astronomical Algorithms", chapters 12, 21, 22,
// 25 and 47. Nutation, at most 0.005 degree, is left out.
#ifndef CML_SKY_EPHEMERIS_H
#define CML_SKY_EPHEMERIS_H

#include "core/matrix.h"

// Positions are in metres, on the axes of the ecliptic and equinox of the date. World is the
// observer's own: X east, Y up and Z south.
typedef struct cml_ephemeris {
    cml_vector sun;
    cml_vector moon;
    cml_matrix world_from_ecliptic;
    cml_matrix world_from_stars;
} cml_ephemeris;

// `days` counts from noon UTC on 1 January 2000.
cml_ephemeris cml_ephemeris_at(double days, double latitude, double longitude);

#endif
