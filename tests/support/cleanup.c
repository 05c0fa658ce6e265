#include "cleanup.h"

#include <check.h>
#include <stdlib.h>

typedef struct cleanup {
    struct cleanup *earlier;
    void (*release)(void *resource);
    void *resource;
} cleanup;

static cleanup *latest;

static void *allocate_or_abort(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (memory == NULL) {
        abort();
    }
    return memory;
}

static void unlink_and_release(cleanup **link) {
    cleanup entry = **link;
    free(*link);
    *link = entry.earlier;
    entry.release(entry.resource);
}

void cleanup_add(void (*release)(void *resource), void *resource) {
    cleanup *entry = allocate_or_abort(1, sizeof *entry);
    *entry = (cleanup){latest, release, resource};
    latest = entry;
}

void cleanup_now(void *resource) {
    for (cleanup **link = &latest; *link != NULL; link = &(*link)->earlier) {
        if ((*link)->resource == resource) {
            unlink_and_release(link);
            return;
        }
    }
    ck_abort_msg("the resource was not registered");
}

void cleanup_all(void) {
    while (latest != NULL) {
        unlink_and_release(&latest);
    }
}

void *scratch(size_t count, size_t size) {
    void *memory = allocate_or_abort(count, size);
    cleanup_add(free, memory);
    return memory;
}
