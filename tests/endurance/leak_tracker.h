/* All that the library has taken from the host's allocator and from GL, and not given back. */
#ifndef TESTS_ENDURANCE_LEAK_TRACKER_H
#define TESTS_ENDURANCE_LEAK_TRACKER_H

#include <stdbool.h>
#include <stdint.h>

typedef enum resource_kind {
    HELD_MEMORY,
    HELD_BUFFER,
    HELD_FENCE,
    HELD_FRAMEBUFFER,
    HELD_PIPELINE,
    HELD_PROGRAM,
    HELD_QUERY,
    HELD_SAMPLER,
    HELD_SHADER,
    HELD_TEXTURE,
    HELD_VERTEX_ARRAY
} resource_kind;

void tracker_clear(void);
/* `name` is an address or a GL name. 0 is ignored. */
void tracker_add(resource_kind kind, uintptr_t name);
void tracker_remove(resource_kind kind, uintptr_t name);

int tracker_count(void);
/* How many have ever been added. */
long tracker_total_added(void);
/* Whether any that was added between two readings of that total is still held. */
bool tracker_holds_any(long from, long to);

/* Fails if anything is held, or was given back without being held. */
void tracker_assert_empty(void);

#endif
