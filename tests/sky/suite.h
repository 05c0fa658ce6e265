#ifndef TESTS_SKY_SUITE_H
#define TESTS_SKY_SUITE_H

#include "support/runner.h"

void add_argument_tests(Suite *suite);
void add_cloud_tests(Suite *suite);
void add_composite_tests(Suite *suite);
void add_extreme_lamp_tests(Suite *suite);
void add_haze_tests(Suite *suite);
void add_horizon_tests(Suite *suite);
void add_host_tests(Suite *suite);
void add_night_tests(Suite *suite);
void add_physics_tests(Suite *suite);
void add_proportion_tests(Suite *suite);
void add_shaft_tests(Suite *suite);
void add_space_tests(Suite *suite);
void add_sun_tests(Suite *suite);
void add_table_tests(Suite *suite);
void add_terrain_tests(Suite *suite);
void add_through_cloud_tests(Suite *suite);

#endif
