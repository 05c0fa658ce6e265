#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("weather");
    add_argument_tests(suite);
    add_control_tests(suite);
    add_cumulus_tests(suite);
    add_distance_tests(suite);
    add_extent_tests(suite);
    add_flight_tests(suite);
    add_globe_tests(suite);
    add_lighting_tests(suite);
    add_local_tests(suite);
    add_map_tests(suite);
    add_memory_tests(suite);
    add_pacing_tests(suite);
    add_pass_tests(suite);
    add_space_tests(suite);
    add_state_tests(suite);
    add_time_tests(suite);
    add_transition_tests(suite);
    add_variety_tests(suite);
    return suite;
}
