#ifndef TESTS_BILLBOARD_SUITE_H
#define TESTS_BILLBOARD_SUITE_H

#include "support/runner.h"

void add_argument_tests(Suite *suite);
void add_bake_tests(Suite *suite);
void add_depth_tests(Suite *suite);
void add_layering_tests(Suite *suite);
void add_lighting_tests(Suite *suite);
void add_motion_tests(Suite *suite);
void add_picture_tests(Suite *suite);

#endif
