// The planet's shape, and a flat map of it. "Planet" is metres from its centre, with Z through the
// north pole and X through longitude 0. "Level" axes are X east, Y up and Z south.
#ifndef CML_CORE_GEODESY_H
#define CML_CORE_GEODESY_H

#include "core/matrix.h"

typedef struct cml_ellipsoid {
    double equator_m; // the radius there
    double flattening;
} cml_ellipsoid;

#define CML_WGS84 ((cml_ellipsoid){6378137.0, 1.0 / 298.257223563})

typedef struct cml_geodetic {
    double latitude, longitude;
    double altitude_m;
} cml_geodetic;

// The rotation planet_from_level.
cml_matrix cml_level_axes(double latitude, double longitude);
// The latitude and the longitude at which a direction is up. A pole has longitude 0.
cml_geodetic cml_geodetic_under(cml_vector up);
// Gives level axes their origin: the point of sea level at which their Y is up.
cml_matrix cml_level_frame(cml_ellipsoid shape, cml_matrix axes);
cml_geodetic cml_geodetic_of(cml_ellipsoid shape, cml_vector point);

// The least rotation that leans Y by these angles toward X and Z.
cml_matrix cml_tilt(double toward_x, double toward_z);

// The azimuthal equidistant projection. On an ellipsoid it projects the direction of up, scaled by
// the radii of curvature at the anchor, so that it has a closed form both ways.
typedef struct cml_projection {
    cml_ellipsoid shape;
    cml_matrix planet_from_anchor;
    double east_radius_m, north_radius_m;
} cml_projection;

cml_projection cml_projection_about(cml_ellipsoid shape, double latitude, double longitude);
// A point of the map has X east and Z south of the anchor, and altitude for Y. This is the frame at
// sea level under it, whose X and Z are the map's there. The map repeats beyond the antipode.
cml_matrix cml_projection_frame(const cml_projection *map, cml_vector point);
cml_vector cml_projected(const cml_projection *map, cml_vector up, double altitude_m);

#endif
