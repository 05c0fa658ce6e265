/* Keeps the fuzz targets working, and leaves their seeds in the build folder for scripts/fuzz. */
#define _POSIX_C_SOURCE 200809L

#include "seeds.h"
#include "targets.h"

#include "support/cleanup.h"
#include "support/random.h"
#include "support/runner.h"

#include <stdio.h>
#include <sys/stat.h>

static const struct {
    const char *name;
    void (*seed)(seeds *list);
} TARGETS[] = {
#if HAS_OPENVDB
    {"openvdb", seed_openvdb},
#endif
#if HAS_NANOVDB
    {"nanovdb", seed_nanovdb},
#endif
    {"raw", seed_raw},         {"sheet", seed_sheet}, {"nubis", seed_nubis},
    {"map", seed_map},         {"scene", seed_scene}, {"tables", seed_tables},
    {"weather", seed_weather}, {"metar", seed_metar},
};

static void keep(const char *target, int index, bytes input) {
    const char *folder = files_join(SEED_FOLDER, target);
    mkdir(SEED_FOLDER, 0777);
    mkdir(folder, 0777);
    char name[16];
    snprintf(name, sizeof name, "%d", index);
    FILE *stream = fopen(files_join(folder, name), "wb");
    ck_assert_ptr_nonnull(stream);
    const size_t written = fwrite(input.data, 1, input.size, stream);
    ck_assert(fclose(stream) == 0 && written == input.size);
}

START_TEST(every_seed_is_read) {
    seeds list = {0};
    TARGETS[_i].seed(&list);
    ck_assert_int_gt(list.count, 0);
    for (int i = 0; i < list.count; i++) {
        const bytes input = list.inputs[i];
        ck_assert_msg(fuzz_find_target(TARGETS[_i].name)->run(input.data, input.size),
                      "seed %d of %s is refused", i, TARGETS[_i].name);
        keep(TARGETS[_i].name, i, input);
    }
}
END_TEST

START_TEST(a_changed_seed_is_read_or_refused_as_promised) {
    enum { CHANGES = 200, NEAR_START = 1200 };
    seeds list = {0};
    TARGETS[_i].seed(&list);
    uint64_t state = 1;
    int refusals = 0;
    for (int i = 0; i < CHANGES; i++) {
        const bytes input = list.inputs[i % list.count];
        const int reach = i % 2 && input.size > NEAR_START ? NEAR_START : (int)input.size;
        unsigned char *byte = &input.data[random_below(&state, reach)];
        const unsigned char before = *byte;
        *byte ^= 1U << (unsigned)random_below(&state, 8);
        refusals += !fuzz_find_target(TARGETS[_i].name)->run(input.data, input.size);
        *byte = before;
    }
    ck_assert_int_gt(refusals, 0);
    ck_assert_int_lt(refusals, CHANGES);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("fuzz targets");
    tcase_add_loop_test(runner_add_group(suite, "seeds"), every_seed_is_read, 0, COUNT(TARGETS));
    tcase_add_loop_test(runner_add_group(suite, "changes"),
                        a_changed_seed_is_read_or_refused_as_promised, 0, COUNT(TARGETS));
    return suite;
}
