#include "suite.h"

Suite *test_suite(void) {
    Suite *suite = suite_create("gl");
    add_belongings_tests(suite);
    add_contract_tests(suite);
    add_cut_tests(suite);
    add_driver_tests(suite);
    add_extension_tests(suite);
    add_loading_tests(suite);
    add_loss_tests(suite);
    add_object_tests(suite);
    add_output_tests(suite);
    add_program_tests(suite);
    add_quirk_tests(suite);
    add_silence_tests(suite);
    add_storm_tests(suite);
    add_target_tests(suite);
    return suite;
}
