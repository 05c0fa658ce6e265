// How the wind carries a layer: a translation in a flat world, and on a globe a rotation about the
// planet's centre.
//
// An offset is in metres east, up and south. On a globe it stands for a rotation, in metres of arc:
// the level parts carry the anchor that way, and the upward part turns about the anchor.
#ifndef CML_WEATHER_WIND_H
#define CML_WEATHER_WIND_H

#include "core/site.h"

// What winds and offsets are measured in. All zero in a flat world.
typedef struct cml_wind_frame {
    bool is_on_globe;
    double radius_m;               // from the planet's centre to the anchor
    cml_matrix planet_from_anchor; // the rotation alone
} cml_wind_frame;

cml_wind_frame cml_wind_frame_of(const cml_site *site);

// The offset after a steady wind has blown for `seconds` more, which may be negative.
cml_vector cml_wind_carry(const cml_wind_frame *frame, cml_vector offset, const double wind[3],
                          double seconds);
// An offset as a rigid motion in the planet's frame.
cml_matrix cml_wind_carriage(const cml_wind_frame *frame, cml_vector offset);

#endif
