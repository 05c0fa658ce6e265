// The lattice of whole coordinates on which the weather's random fields lie.
#ifndef CML_WEATHER_LATTICE_H
#define CML_WEATHER_LATTICE_H

#include "core/matrix.h"

// A rotation times LATTICE_UNITS_PER_M. Its elements are whole, so that a cell has exactly the same
// place in any cascade; and it tilts a flat world, so that no plane of the lattice lies in it.
#define CML_LATTICE_FROM_METRES \
    ((cml_matrix){{{2, 2, -1, 0}, {-1, 2, 2, 0}, {2, -1, 2, 0}, {0, 0, 0, 1}}})

// Whole coordinates wrap at 2^32.
static inline int cml_lattice_wrapped(double units) {
    const double period = 4294967296.0;
    const double periods = round(units) / period + 0.5;
    return (int)((periods - floor(periods)) * period - 0.5 * period);
}

#endif
