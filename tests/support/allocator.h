/* Allocation hooks that count, and that fail on request. */
#ifndef TESTS_ALLOCATOR_H
#define TESTS_ALLOCATOR_H

#include "world.h"

enum { NEVER = -1 };

typedef struct allocator {
    int successes_left; /* before one failure, or NEVER */
    int calls;
    size_t live_bytes;
} allocator;

/* world_desc, with a new allocator that lasts until the test ends. */
cumulus_context_desc desc_with_hooks(allocator **state);

/* Fails if the allocator has memory outstanding. Pass it to cleanup_add. */
void assert_nothing_is_live(void *state);

#endif
