/* How long a host's thread is held up while the default sky loads. */
#ifndef BENCH_LOADING_TIMING_H
#define BENCH_LOADING_TIMING_H

#include <stdbool.h>

/* Where the shaders are compiled. */
typedef enum loading_way {
    LOADING_UNTIMED,
    LOADING_HERE,  /* by the thread that draws */
    LOADING_THREAD /* by another, in a GL context of its own, and then imported */
} loading_way;

/* By the clock, with the GPU finished after each call. */
typedef struct loading_times {
    double shaders_ms; /* until all are ready */
    double shaders_stall_ms;
    double objects_ms; /* creating the atmosphere, the weather and the pass */
    double clouds_ms;  /* all of cumulus_pass_prepare */
    double clouds_stall_ms;
    double first_frame_ms;
} loading_times;

/* These complain when they fail. */
bool parse_loading_way(const char *text, loading_way *way);
/* A GL context must be current. */
bool time_loading(loading_way way, int width, int height, loading_times *times);

#endif
