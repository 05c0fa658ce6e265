/* The default air at 680, 550 and 440 nm, integrated by brute force in doubles. Rays start at an
 * altitude over the origin, and the sun is a point of irradiance 1. */
#ifndef TESTS_SKY_MODEL_H
#define TESTS_SKY_MODEL_H

#include "support/air.h"

static const double PLANET_RADIUS = 6360e3;
/* Further than any ray runs in the air. */
static const double TO_SPACE = 5e6;

/* In degrees, and negative. */
double model_horizon(double altitude);

/* 0 if the planet is in the way. */
colour model_transmittance(double altitude, vector direction, double distance);

/* Sunlight that is scattered once along the ray, by air `density` times as dense as the default. */
colour model_single_scattering(double altitude, vector direction, double distance, vector to_sun,
                               double density);

#endif
