#ifndef TESTS_EDIT_SUITE_H
#define TESTS_EDIT_SUITE_H

#include "support/edits.h"
#include "support/runner.h"
#include "support/scenes.h"
#include "support/view.h"

/* A wall of even cloud around the origin that faces south, of optical depth 1 and density 0.5. */
static const double WALL_SIDE = 320.0;
static const double WALL_THICKNESS = 32.0;
static const double WALL_CELL = 4.0;

cumulus_volume *add_wall(void);
/* Parallel rays through the whole wall, one to a pixel, with no solved light. */
view *view_of_wall(void);
/* Of the pixel that has that point of the wall. */
double depth_at(picture image, double x, double y);

void add_argument_tests(Suite *suite);
void add_hole_tests(Suite *suite);
void add_ripple_tests(Suite *suite);
void add_tunnel_tests(Suite *suite);
void add_upkeep_tests(Suite *suite);
void add_weather_tests(Suite *suite);

#endif
