/* A context that counts its allocations, its dispatches and its waits for the GPU. */
#ifndef TESTS_TALLY_H
#define TESTS_TALLY_H

typedef struct tally {
    int allocations; /* on the CPU or the GPU */
    int dispatches;
    long groups; /* work groups, in all the dispatches */
    int waits;   /* for the GPU */
} tally;

/* Makes such a context world() until the test ends. The test fails if it leaks CPU memory. */
void tally_open_world(void);
/* The counts since the last call. */
tally tally_take(void);

#endif
