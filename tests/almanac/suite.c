#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("almanac");
    add_almanac_tests(suite);
    add_moon_tests(suite);
    add_star_tests(suite);
    return suite;
}
