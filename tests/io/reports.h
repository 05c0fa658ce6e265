/* Weather reports in world(), and what an observer would measure of their sky. */
#ifndef TESTS_IO_REPORTS_H
#define TESTS_IO_REPORTS_H

#include "support/geometry.h"

#include <cumulus/io.h>

#define FOOT 0.3048

/* The text must be read. */
cumulus_metar reports_parse(const char *text);
/* At once. Either handle may be NULL. */
void reports_apply(cumulus_weather *weather, cumulus_atmosphere *air, const char *text,
                   double elevation);

/* Upright lines of sight, scattered over a square `width` metres across around a field in a flat
 * world with Y up. Queries need a frame to have been drawn. */
typedef struct airfield {
    vector position;
    double width;
} airfield;

/* Draws one pixel there. */
void reports_draw(vector position, double time);
/* The oktas of the sky, not rounded, that are more opaque than `opacity` up to a height. */
double reports_oktas(airfield field, double height, double opacity);
/* The height at which the median line meets the cloud that hides it, which is where that has taken
 * 1% of the light. It is sought within 64 m of `height`, and there must be no lower layer. */
double reports_base(airfield field, double height);
/* Means over the field, 2 m above it. */
typedef struct surface_weather {
    double rain, snow; /* mm/h */
    double visibility; /* through the air, the cloud and the precipitation */
} surface_weather;

/* It samples up to `reach` from places on the field, and adds the air that the report gives. */
surface_weather reports_surface(const char *text, airfield field, double reach);
/* Checks a report's sky, which the weather must have: the cover up to each layer, as an observer
 * would round it, and the ceiling to 50 ft. It leaves only the ceiling's layers. */
void reports_assert_observed(cumulus_weather *weather, airfield field, const char *text);

#endif
