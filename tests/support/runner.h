/* Each test program defines test_suite, and runner.c has its main. The tests of a program run in
 * one process, so that they can share a GL context. CK_RUN_CASE=name picks one group. */
#ifndef TESTS_RUNNER_H
#define TESTS_RUNNER_H

#include <check.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* The exit status by which a program reports that it was skipped. */
enum { EXIT_SKIPPED = 77 };

Suite *test_suite(void);

/* A group of tests. Each has its resources released after it, and fails if GL complained. */
TCase *runner_add_group(Suite *suite, const char *name);

/* The folder in CUMULUS_REFERENCE_DIR. Without one the program exits as skipped, so call this from
 * test_suite, in a program whose tests all need it. */
const char *runner_require_reference_folder(void);

/* How often to repeat something slow: `full` under scripts/test --all, which sets CUMULUS_TEST_ALL
 * to 1, and otherwise `usual`. */
int runner_repetitions(int usual, int full);

#endif
