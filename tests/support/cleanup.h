/* Resources that last for one test. A failed assertion leaves a test at once, so a test frees
 * nothing itself: it registers what it takes, and the runner releases it, latest first. */
#ifndef TESTS_CLEANUP_H
#define TESTS_CLEANUP_H

#include <stddef.h>

void cleanup_add(void (*release)(void *resource), void *resource);

/* Releases one registered resource ahead of the rest. */
void cleanup_now(void *resource);

void cleanup_all(void);

/* Zeroed memory that lasts until the test ends. Never NULL. */
void *scratch(size_t count, size_t size);

#endif
