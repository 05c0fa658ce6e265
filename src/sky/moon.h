// How bright the moon is. shaders/sky/moon.glsl has the same law.
#ifndef CML_SKY_MOON_H
#define CML_SKY_MOON_H

#include "core/vector.h"

// At the moon's mean distance.
#define CML_MOON_ANGULAR_RADIUS 0.00452

// 0 when the moon is full and pi when it is new. The vectors may have any length but 0.
double cml_moon_phase_angle(cml_vector to_moon, cml_vector to_sun);

// Per unit of the sun's irradiance, at the moon's mean distance.
double cml_moon_irradiance(double phase_angle);

#endif
