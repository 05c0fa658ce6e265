#ifndef TESTS_WEATHER_INSIDE_SUITE_H
#define TESTS_WEATHER_INSIDE_SUITE_H

#include "render/context.h"
#include "support/runner.h"
#include "support/world.h"

void add_bolt_tests(Suite *suite);
void add_carriage_tests(Suite *suite);
void add_change_tests(Suite *suite);
void add_map_storage_tests(Suite *suite);

/* Small weather with no layers, in world(). It lasts until the test ends. */
cumulus_weather *add_clear_weather(void);
/* Cumulus, whose wind is in metres a second east and south. */
cumulus_layer heaps(double coverage, double east, double south);
void schedule(cumulus_weather *weather, const cumulus_layer *layers, size_t count, double start,
              double duration);
/* What a frame does to the layers, without drawing. Returns the first that was asked for, or NULL.
 */
const cml_layer *advance(cumulus_weather *weather, double time);

#endif
