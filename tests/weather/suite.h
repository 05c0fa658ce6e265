#ifndef TESTS_WEATHER_SUITE_H
#define TESTS_WEATHER_SUITE_H

#include "support/runner.h"

void add_argument_tests(Suite *suite);
void add_control_tests(Suite *suite);
void add_cumulus_tests(Suite *suite);
void add_distance_tests(Suite *suite);
void add_extent_tests(Suite *suite);
void add_flight_tests(Suite *suite);
void add_globe_tests(Suite *suite);
void add_lighting_tests(Suite *suite);
void add_local_tests(Suite *suite);
void add_map_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_pacing_tests(Suite *suite);
void add_pass_tests(Suite *suite);
void add_space_tests(Suite *suite);
void add_state_tests(Suite *suite);
void add_time_tests(Suite *suite);
void add_transition_tests(Suite *suite);
void add_variety_tests(Suite *suite);

#endif
