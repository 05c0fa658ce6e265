#ifndef TESTS_CORE_SUITE_H
#define TESTS_CORE_SUITE_H

#include "support/runner.h"

void add_argument_tests(Suite *suite);
void add_globe_tests(Suite *suite);
void add_memory_tests(Suite *suite);
void add_space_tests(Suite *suite);
void add_struct_tests(Suite *suite);

#endif
