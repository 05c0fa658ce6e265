#ifndef TESTS_GL_SUITE_H
#define TESTS_GL_SUITE_H

#include "support/runner.h"

void add_belongings_tests(Suite *suite);
void add_contract_tests(Suite *suite);
void add_cut_tests(Suite *suite);
void add_driver_tests(Suite *suite);
void add_extension_tests(Suite *suite);
void add_loading_tests(Suite *suite);
void add_loss_tests(Suite *suite);
void add_object_tests(Suite *suite);
void add_output_tests(Suite *suite);
void add_program_tests(Suite *suite);
void add_quirk_tests(Suite *suite);
void add_silence_tests(Suite *suite);
void add_storm_tests(Suite *suite);
void add_target_tests(Suite *suite);

#endif
