#include "runner.h"

#include "air.h"
#include "cleanup.h"
#include "host.h"
#include "shader_cache.h"
#include "world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Tests that take more CPU time than this are named in the log, to help keep the suite quick. */
static const double NOTABLE_SECONDS = 1.0;

static clock_t test_start;

/* Check leaves out the teardown of a test that failed, so the next test cleans up for it. */
static void before_test(void) {
    cleanup_all();
    host_forget_complaints();
    test_start = clock();
}

static void after_test(void) {
    cleanup_all();
    shader_cache_sync();
    const double seconds = (double)(clock() - test_start) / CLOCKS_PER_SEC;
    if (seconds > NOTABLE_SECONDS) {
        printf("%6.1f s of CPU: %s\n", seconds, tcase_name());
    }
    host_assert_no_complaints();
}

TCase *runner_add_group(Suite *suite, const char *name) {
    TCase *group = tcase_create(name);
    tcase_add_checked_fixture(group, before_test, after_test);
    suite_add_tcase(suite, group);
    return group;
}

const char *runner_require_reference_folder(void) {
    const char *folder = getenv("CUMULUS_REFERENCE_DIR");
    if (folder == NULL || folder[0] == '\0') {
        puts("skipped: CUMULUS_REFERENCE_DIR is not set");
        exit(EXIT_SKIPPED);
    }
    return folder;
}

int runner_repetitions(int usual, int full) {
    const char *all = getenv("CUMULUS_TEST_ALL");
    return all != NULL && strcmp(all, "1") == 0 ? full : usual;
}

int main(void) {
    SRunner *runner = srunner_create(test_suite());
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_ENV);
    const int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    cleanup_all();
    air_forget_tables();
    world_close_shared();
    host_close_shared();
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
