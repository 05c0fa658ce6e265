#ifndef TESTS_STORM_SUITE_H
#define TESTS_STORM_SUITE_H

#include "support/runner.h"

void add_fog_tests(Suite *suite);
void add_lightning_tests(Suite *suite);
void add_particle_tests(Suite *suite);
void add_precipitation_tests(Suite *suite);
void add_storm_tests(Suite *suite);

#endif
