#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("output");
    add_ambient_tests(suite);
    add_argument_tests(suite);
    add_environment_tests(suite);
    add_exposure_tests(suite);
    add_motion_tests(suite);
    add_query_tests(suite);
    add_shadow_tests(suite);
    add_sunlight_tests(suite);
    add_transparent_tests(suite);
    return suite;
}
