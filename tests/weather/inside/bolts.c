/* The shape of a bolt, in more seeds than pictures could show. */
#include "suite.h"

#include "weather/bolt.h"

START_TEST(no_branch_reaches_the_ground) {
    static struct channel_record parts[CML_MAX_BOLT_PARTS];
    cml_bolt bolt = {
        .from = {{200, 2000, 0}}, .from_planet = cml_scaling(1, 1, 1), .intensity = {1, 1}};
    for (bolt.seed = 0; bolt.seed < 300; ++bolt.seed) {
        const int count = cml_bolt_channels(&bolt, parts);
        int branches = 0;
        int buried = 0;
        for (int i = 0; i < count; ++i) {
            branches += !parts[i].is_main;
            buried += !parts[i].is_main && parts[i].to[1] <= 0.0f;
        }
        ck_assert_int_gt(branches, 0);
        ck_assert_int_eq(buried, 0);
    }
}
END_TEST

void add_bolt_tests(Suite *suite) {
    tcase_add_test(runner_add_group(suite, "bolts"), no_branch_reaches_the_ground);
}
