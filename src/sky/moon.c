#include "sky/moon.h"

#include <math.h>

static const double DEGREES_PER_RADIAN = 57.29577951308232;
static const double SUN_MAGNITUDE = -26.74;
static const double FULL_MOON_MAGNITUDE = -12.73;

double cml_moon_phase_angle(cml_vector to_moon, cml_vector to_sun) {
    const cml_vector from_moon = cml_vector_scaled(cml_vector_unit(to_moon), -1.0);
    const double chord = cml_vector_distance(cml_vector_unit(to_sun), from_moon);
    return 2.0 * asin(fmin(0.5 * chord, 1.0));
}

// Allen's fit to the measured phase curve.
double cml_moon_irradiance(double phase_angle) {
    const double degrees = phase_angle * DEGREES_PER_RADIAN;
    const double magnitude = FULL_MOON_MAGNITUDE + 0.026 * degrees + 4e-9 * pow(degrees, 4.0);
    return pow(10.0, -0.4 * (magnitude - SUN_MAGNITUDE));
}
