#include "allocator.h"

#include "cleanup.h"

#include <stdlib.h>

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *allocate(void *user, size_t size) {
    allocator *state = user;
    ++state->calls;
    if (state->successes_left != NEVER && state->successes_left-- == 0) {
        return NULL;
    }
    block_header *header = malloc(sizeof *header + size);
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    state->live_bytes += size;
    return header + 1;
}

static void release(void *user, void *memory) {
    if (memory != NULL) {
        block_header *header = (block_header *)memory - 1;
        ((allocator *)user)->live_bytes -= header->size;
        free(header);
    }
}

cumulus_context_desc desc_with_hooks(allocator **state) {
    *state = scratch(1, sizeof **state);
    (*state)->successes_left = NEVER;
    cumulus_context_desc desc = world_desc();
    desc.user = *state;
    desc.allocate = allocate;
    desc.release = release;
    return desc;
}

void assert_nothing_is_live(void *state) {
    ck_assert_uint_eq(((allocator *)state)->live_bytes, 0);
}
