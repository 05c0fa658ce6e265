/* qhull, which has its own heap and prints its errors, says nothing through us. */
#define _POSIX_C_SOURCE 200809L

#include "suite.h"

#include "support/edits.h"
#include "support/meshes.h"
#include "support/refusal.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Negative for no limit. */
static int allocations_left = -1;

/* qhull calls this for all its memory, and the dynamic linker prefers ours to its own. */
void *qh_malloc(size_t size);
void *qh_malloc(size_t size) {
    if (allocations_left == 0) {
        return NULL;
    }
    allocations_left -= allocations_left > 0;
    return malloc(size);
}

/* Adds to `printed` the bytes that the call wrote to standard output and standard error. */
static cumulus_result set_mesh_within(int allocations, cumulus_disturber *disturber,
                                      const cumulus_mesh *mesh, long *printed) {
    FILE *capture = tmpfile();
    ck_assert_ptr_nonnull(capture);
    fflush(NULL);
    const int output = dup(STDOUT_FILENO);
    const int errors = dup(STDERR_FILENO);
    dup2(fileno(capture), STDOUT_FILENO);
    dup2(fileno(capture), STDERR_FILENO);
    allocations_left = allocations;
    const cumulus_result result = cumulus_disturber_set_mesh(disturber, mesh);
    allocations_left = -1;
    fflush(NULL);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    close(output);
    close(errors);
    struct stat written;
    ck_assert_int_eq(fstat(fileno(capture), &written), 0);
    *printed += written.st_size;
    fclose(capture);
    return result;
}

START_TEST(qhull_prints_nothing_at_whichever_allocation_its_memory_runs_out) {
    cumulus_disturber *disturber = add_sphere(plain_disturber(matrix_identity()), 10);
    const cumulus_mesh mesh = mesh_box((vector){40, 30, 20});
    long printed = 0;
    int allocations = 0;
    for (;; ++allocations) {
        const cumulus_result result = set_mesh_within(allocations, disturber, &mesh, &printed);
        if (result == CUMULUS_OK) {
            break;
        }
        assert_refused(result, CUMULUS_ERROR_OUT_OF_MEMORY, "qhull");
    }
    ck_assert_int_gt(allocations, 0);
    ck_assert_int_eq(printed, 0);
}
END_TEST

void add_silence_tests(Suite *suite) {
    tcase_add_test(runner_add_group(suite, "silence"),
                   qhull_prints_nothing_at_whichever_allocation_its_memory_runs_out);
}
