#include "leak_tracker.h"

#include <check.h>

static const char *const KINDS[] = {"block of memory", "buffer",  "fence",       "framebuffer",
                                    "pipeline",        "program", "query",       "sampler",
                                    "shader",          "texture", "vertex array"};

enum { CAPACITY = 4096 };

static struct entry {
    resource_kind kind;
    uintptr_t name;
    long added;
} entries[CAPACITY];
static int count;
static long additions;
static const char *stray;

void tracker_clear(void) {
    count = 0;
    stray = NULL;
}

void tracker_add(resource_kind kind, uintptr_t name) {
    if (count == CAPACITY) {
        ck_abort_msg("the library holds %d things, the latest a %s", count, KINDS[kind]);
    } else if (name != 0) {
        entries[count++] = (struct entry){kind, name, additions++};
    }
}

void tracker_remove(resource_kind kind, uintptr_t name) {
    for (int i = 0; i < count; ++i) {
        if (entries[i].kind == kind && entries[i].name == name) {
            entries[i] = entries[--count];
            return;
        }
    }
    stray = name != 0 ? KINDS[kind] : stray;
}

int tracker_count(void) {
    return count;
}

long tracker_total_added(void) {
    return additions;
}

bool tracker_holds_any(long from, long to) {
    for (int i = 0; i < count; ++i) {
        if (entries[i].added >= from && entries[i].added < to) {
            return true;
        }
    }
    return false;
}

void tracker_assert_empty(void) {
    ck_assert_msg(stray == NULL, "a %s was given back that was not held", stray);
    ck_assert_msg(count == 0, "%d things leaked, among them a %s", count, KINDS[entries[0].kind]);
}
