#ifndef TESTS_OUTPUT_SUITE_H
#define TESTS_OUTPUT_SUITE_H

#include "support/runner.h"

void add_ambient_tests(Suite *suite);
void add_argument_tests(Suite *suite);
void add_environment_tests(Suite *suite);
void add_exposure_tests(Suite *suite);
void add_motion_tests(Suite *suite);
void add_query_tests(Suite *suite);
void add_shadow_tests(Suite *suite);
void add_sunlight_tests(Suite *suite);
void add_transparent_tests(Suite *suite);

#endif
