/* The cumulus context under test. Tests share one, because it takes a while to make; what a test
 * adds through these functions is gone when it ends, and it starts with the default ambient,
 * gains and origin. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include <cumulus/cumulus.h>

#include <check.h>

#define assert_ok(call)                                                               \
    do {                                                                              \
        const cumulus_result result_of_call = (call);                                 \
        ck_assert_msg(result_of_call == CUMULUS_OK, "%s: %s %s", #call,               \
                      cumulus_result_string(result_of_call), world_latest_message()); \
    } while (0)

cumulus_context *world(void);
void world_close_shared(void);

/* The defaults, with a loader, and a log hook that keeps the latest error for the call below. */
cumulus_context_desc world_desc(void);
const char *world_latest_message(void);

/* Makes a context in the current GL context. It is world() until the test ends, or until it is
 * given to cleanup_now, as the handles below can be too. */
cumulus_context *world_open(const cumulus_context_desc *desc);

/* The same with the defaults, but no kernel runs. It is for tests that only count memory. */
void world_open_idle(void);

cumulus_volume *world_add_volume(const cumulus_volume_desc *desc);
cumulus_light *world_add_light(const cumulus_light_desc *desc);
cumulus_pass *world_add_pass(const cumulus_pass_desc *desc);

cumulus_gains world_gains(void);
void world_set_gains(float direct, float in_scattering, float ambient, float shafts);
cumulus_memory world_memory(void);

#endif
