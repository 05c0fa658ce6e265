#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("field");
    add_automaton_rule_tests(suite);
    add_automaton_tests(suite);
    add_grid_tests(suite);
    add_keyframe_tests(suite);
    add_mesh_change_tests(suite);
    add_mesh_tests(suite);
    add_noise_tests(suite);
    add_page_tests(suite);
    add_shape_tests(suite);
    add_skipping_tests(suite);
    add_storage_tests(suite);
    add_volume_tests(suite);
    add_wind_tests(suite);
    return suite;
}
