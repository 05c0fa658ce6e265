#ifndef TESTS_ALMANAC_SUITE_H
#define TESTS_ALMANAC_SUITE_H

#include "support/geometry.h"
#include "support/runner.h"

void add_almanac_tests(Suite *suite);
void add_moon_tests(Suite *suite);
void add_star_tests(Suite *suite);

#endif
