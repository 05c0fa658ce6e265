// The host's axes and unit. Inside the library, "world" is always metres with the host's up axis
// for Y. In a centred world that is the north pole, and core/site.h says which way is up.
#ifndef CML_CORE_SPACE_H
#define CML_CORE_SPACE_H

#include "core/matrix.h"

#include <stdint.h>

typedef struct cml_space {
    cml_matrix world_from_axes; // the rotation alone, for values that are already in metres
    cml_matrix world_from_host;
    cml_matrix host_from_world;
    double metres_per_unit;
    cml_vector origin; // in the host's axes and unit
    // As in cumulus_context_desc.
    uint32_t world, ellipsoid;
    double latitude, longitude;
} cml_space;

// Of a flat world.
cml_space cml_space_of(uint32_t up_axis, double metres_per_unit);

// Moves the host's origin (floating origin), in its own axes and unit. Returns whether it changed.
bool cml_space_move(cml_space *space, cml_vector origin);

// Converts the host's transform of an object to one from local metres, with Y up, to the world.
cml_matrix cml_space_placement(const cml_space *space, const double transform[16]);

// One of the host's directions, in the world and of length 1.
cml_vector cml_space_direction(const cml_space *space, const float values[3]);

// A direction of the world, in the host's axes and with length 1.
void cml_space_store_direction(const cml_space *space, cml_vector world, float host[3]);

#endif
