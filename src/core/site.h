// Where a point of the world is on the planet.
#ifndef CML_CORE_SITE_H
#define CML_CORE_SITE_H

#include "core/geodesy.h"
#include "core/space.h"

// The "level" frame has its origin at sea level under the point, and Y up. In a centred world X is
// east and Z south, so it spins near a pole. In the others it has the world's own axes.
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
    // The world curves round the planet, so each site has level axes of its own.
    bool is_centred;
    // The level axes about the point itself. A pass's kernels work in this frame of its eye.
    cml_matrix eye_from_world, world_from_eye;
} cml_site;

cml_site cml_site_of(const cml_space *space, cml_vector point, double radius_m);

// The host's space with the site's "eye" frame in place of the world, for code that takes Y as up.
cml_space cml_site_space(const cml_site *site, const cml_space *space);

// Where a point of the world would be if the planet were laid flat on the site's level plane, as
// the weather is stored. Only a centred world's points move.
cml_vector cml_site_flattened(const cml_site *site, cml_vector point);

// The site at an altitude over a point of the planet's frame. The point's own altitude is ignored.
cml_site cml_site_over(const cml_space *space, cml_vector point, double altitude_m,
                       double radius_m);
// Where an eye sees another site, in its own frame. A flat world curves away, as its weather does.
cml_vector cml_site_seen_from(const cml_site *eye, const cml_site *site);

// The rest are for a globe.

// The map around the anchor, which is an anchored world.
cml_projection cml_anchor_projection(const cml_space *space, double radius_m);
// Where the site is on that map.
cml_vector cml_site_projected(const cml_site *site, const cml_projection *map);

cml_site cml_site_at(const cml_space *space, cml_geodetic place, double radius_m);
// Its columns are true east, up and south, in the world. The longitude decides them at a pole.
cml_matrix cml_site_compass(const cml_site *site, cml_geodetic place);

#endif
