#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("schedule");
    add_frame_tests(suite);
    add_globe_tests(suite);
    add_light_tests(suite);
    add_scheduler_tests(suite);
    return suite;
}
