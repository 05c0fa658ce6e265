#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("sky");
    add_argument_tests(suite);
    add_cloud_tests(suite);
    add_composite_tests(suite);
    add_extreme_lamp_tests(suite);
    add_haze_tests(suite);
    add_horizon_tests(suite);
    add_host_tests(suite);
    add_night_tests(suite);
    add_physics_tests(suite);
    add_proportion_tests(suite);
    add_shaft_tests(suite);
    add_space_tests(suite);
    add_sun_tests(suite);
    add_table_tests(suite);
    add_terrain_tests(suite);
    add_through_cloud_tests(suite);
    return suite;
}
