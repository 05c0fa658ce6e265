#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("core");
    add_argument_tests(suite);
    add_globe_tests(suite);
    add_memory_tests(suite);
    add_space_tests(suite);
    add_struct_tests(suite);
    return suite;
}
