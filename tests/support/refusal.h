/* A call that fails must name the cause, change nothing, and leave the next good call working. */
#ifndef TESTS_REFUSAL_H
#define TESTS_REFUSAL_H

#include "view.h"

/* A volume, a light and a pass, none with default settings, and the picture that they draw. */
typedef struct fixture {
    cumulus_volume *volume;
    cumulus_light *sun;
    view *camera;
    picture image;
} fixture;

fixture fixture_create(void);
/* Nothing was drawn since, no volume came or went, and a new frame looks the same. */
void assert_fixture_unchanged(const fixture *set);

/* `cause` must be in the context's message, which must also have gone to the log hook. */
#define assert_refused(call, wanted, cause)                     \
    do {                                                        \
        const char *fault = refusal_fault(call, wanted, cause); \
        ck_assert_msg(fault == NULL, "%s %s", #call, fault);    \
    } while (0)

/* For the macro above: what was wrong with the refusal, or NULL. */
const char *refusal_fault(cumulus_result result, cumulus_result wanted, const char *cause);

/* `desc` must log as world_desc does. */
void assert_creation_refused(const cumulus_context_desc *desc, cumulus_result wanted,
                             const char *cause);

#endif
