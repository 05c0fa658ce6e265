#ifndef TESTS_SCHEDULE_SUITE_H
#define TESTS_SCHEDULE_SUITE_H

#include "support/runner.h"

void add_frame_tests(Suite *suite);
void add_globe_tests(Suite *suite);
void add_light_tests(Suite *suite);
void add_scheduler_tests(Suite *suite);

#endif
