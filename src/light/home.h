// In a centred world each pass has level axes and a key light of its own, but they share one light
// cache. So each volume is lit for one pass, its home: the nearest. Other passes only read its
// light. In other worlds, every pass is every volume's home.
#ifndef CML_LIGHT_HOME_H
#define CML_LIGHT_HOME_H

#include "field/table.h"

// Level axes, in the world.
typedef struct cml_bearing {
    cml_vector east, up;
} cml_bearing;

// All zero at first.
typedef struct cml_light_home {
    const void *pass;
    uint64_t frame; // the latest in which it drew
    double distance_m;
    cml_bearing bearing;
    bool is_remote; // the pass that is drawing is not its home, nor near that
} cml_light_home;

cml_bearing cml_bearing_of(const cml_site *site);
cml_bearing cml_bearing_turned(cml_bearing bearing, cml_matrix rotation);
// About the angle between them, in radians.
double cml_bearing_distance(cml_bearing a, cml_bearing b);

// Decides whether the pass that is drawing is the home of the table's volume `index`.
void cml_home_visit(cml_light_home *home, const void *pass, uint64_t frame,
                    const cml_volume_table *table, int index);

// A cascade is laid on the level plane of each pass's eye, which tilts it. This is the sun tilted
// likewise, so that all passes agree on its direction in the cascade's cells.
cml_vector cml_sun_over_cascade(const cml_site *site, const struct volume_record *cascade,
                                cml_vector to_sun);

#endif
