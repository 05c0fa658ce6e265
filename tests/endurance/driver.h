/* An allocator and a GL driver that enter all they hand out in the leak tracker, and fail on
 * request. */
#ifndef TESTS_ENDURANCE_DRIVER_H
#define TESTS_ENDURANCE_DRIVER_H

#include "support/allocator.h"

#include <stdbool.h>

/* An allocation is a block of memory, a texture's or a buffer's storage, a program, a shader or a
 * fence. */
typedef struct driver_state {
    int successes_left;  /* before one failure, or NEVER */
    long allocations;    /* so far, failed ones too */
    int errors;          /* that have been logged */
    uint64_t max_texels; /* in one texture, or 0 for no limit */
    bool skips_kernels;  /* to save their time where no picture is judged */
    bool guards_loops;   /* see loop_guard.h */
} driver_state;

extern driver_state driver;

/* world_desc with this driver, which it resets along with the leak tracker. */
cumulus_context_desc driver_desc(void);

#endif
