#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("billboard");
    add_argument_tests(suite);
    add_bake_tests(suite);
    add_depth_tests(suite);
    add_layering_tests(suite);
    add_lighting_tests(suite);
    add_motion_tests(suite);
    add_picture_tests(suite);
    return suite;
}
