// Rays through the air on the CPU, as shaders/sky/medium.glsl has them on the GPU.
#ifndef CML_SKY_AIR_PATH_H
#define CML_SKY_AIR_PATH_H

#include "core/vector.h"
#include "sky/air.h"

// The part of a ray that is in the air. Points are measured from the planet's centre.
typedef struct cml_air_path {
    cml_vector entry;
    cml_vector direction;
    double length_m; // 0 if the ray misses the air
} cml_air_path;

// The ray starts on the Y axis, possibly above the air. The path ends at the ground if it
// `meets_ground`, and otherwise at the top of the atmosphere.
cml_air_path cml_air_path_from(const struct air_record *air, double altitude_m,
                               cml_vector direction, bool meets_ground);

// The sine of the horizon's elevation.
double cml_horizon_sine(const struct air_record *air, double altitude_m);

// The densities of molecules, aerosol and ozone, each relative to its greatest.
cml_vector cml_air_densities(const struct air_record *air, double altitude_m);
// Column densities: those three integrated along a ray to space, in metres.
cml_vector cml_air_columns(const struct air_record *air, double altitude_m, cml_vector direction,
                           int steps);
// The optical depth of such columns in one channel, with haze added to the aerosol.
double cml_air_depth(const struct air_record *air, double haze_per_m, cml_vector columns,
                     int channel);
// Of green light along a straight line between two altitudes, which is nearly level.
double cml_air_transmittance_between(const struct air_record *air, double haze_per_m, double from_m,
                                     double to_m, double length_m);

#endif
