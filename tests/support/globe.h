/* Worlds on a globe, and places in them. Angles here are in degrees. */
#ifndef TESTS_GLOBE_H
#define TESTS_GLOBE_H

#include "geometry.h"
#include "world.h"

/* With Z up, on WGS 84. */
cumulus_context_desc globe_desc(cumulus_world kind, double latitude, double longitude);
void open_globe(cumulus_world kind, double latitude, double longitude);

cumulus_place place_at(double latitude, double longitude, double altitude);
cumulus_place place_of(vector position);
vector vector_of(const double values[3]);

#endif
