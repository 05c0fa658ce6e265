#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("storm");
    add_fog_tests(suite);
    add_lightning_tests(suite);
    add_particle_tests(suite);
    add_precipitation_tests(suite);
    add_storm_tests(suite);
    return suite;
}
