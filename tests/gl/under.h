/* Makes a call under a choice of hostile states, and fails if it changes any state. */
#ifndef TESTS_GL_UNDER_H
#define TESTS_GL_UNDER_H

#include "hostile.h"
#include "snapshot.h"
#include "support/shader_cache.h"

#include <check.h>

/* A choice is one item of hostile.h, or one of these. Neighbouring items can hide each other, as a
 * program does a pipeline, so each of the thirds takes every third item. */
enum { NO_ITEM = -1, EVERY_ITEM = -2, THIRDS = 3, FIRST_THIRD = EVERY_ITEM - THIRDS };

/* The choices for a slow test: each third and then, in a full run, each item alone. NO_ITEM starts
 * and ends the series. */
int next_choice(int choice);

/* How many profiles a slow test tries: the core one and, in a full run, the compatibility one. Mesa
 * compiles every shader again for the second, and the first test of contract.c always tries its
 * extra state. */
int profile_count(void);

const char *name_of(int choice);
void set_choice(int choice, bool on);

#define CALL_UNDER(choice, call)                                                           \
    do {                                                                                   \
        set_choice(choice, true);                                                          \
        const snapshot *before = snapshot_take();                                          \
        call;                                                                              \
        const char *change = snapshot_find_change(before);                                 \
        ck_assert_msg(change == NULL, "under %s, %s: %s", name_of(choice), #call, change); \
        set_choice(choice, false);                                                         \
        shader_cache_sync();                                                               \
    } while (0)

#endif
