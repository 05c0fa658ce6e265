#ifndef TESTS_FIELD_SUITE_H
#define TESTS_FIELD_SUITE_H

#include "support/runner.h"

void add_automaton_rule_tests(Suite *suite);
void add_automaton_tests(Suite *suite);
void add_grid_tests(Suite *suite);
void add_keyframe_tests(Suite *suite);
void add_mesh_change_tests(Suite *suite);
void add_mesh_tests(Suite *suite);
void add_noise_tests(Suite *suite);
void add_page_tests(Suite *suite);
void add_shape_tests(Suite *suite);
void add_skipping_tests(Suite *suite);
void add_storage_tests(Suite *suite);
void add_volume_tests(Suite *suite);
void add_wind_tests(Suite *suite);

#endif
