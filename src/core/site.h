// Where a point of the world is on the planet.
#ifndef CML_CORE_SITE_H
#define CML_CORE_SITE_H

#include "core/space.h"

// The "level" frame has its origin at sea level under the point, X east, Y up and Z south.
typedef struct cml_site {
    cml_vector point; // in the world
    double altitude_m;
    double radius_m; // of the sphere that stands for the planet under it
    cml_matrix world_from_level;
    // On a globe, the planet's frame is in metres from its centre, with Z through the north pole
    // and X through longitude 0. In a flat world it is the world's.
    bool is_on_globe;
    cml_matrix planet_from_level;
    // The level frame of the globe's anchor, or of the flat world's first origin.
    cml_matrix planet_from_anchor;
} cml_site;

cml_site cml_site_of(const cml_space *space, cml_vector point, double radius_m);

#endif
