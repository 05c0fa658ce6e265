/* How long frames take. Each figure is in milliseconds, and a median unless it says otherwise. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "flight.h"

typedef struct frame_times {
    double frame_ms;       /* the whole of cumulus_render, on the GPU */
    double frame_p99_ms;   /* its 99th percentile */
    double cpu_ms;         /* until the call returns; a software renderer does its work in there */
    double first_frame_ms; /* a new pass's first, by the clock, with what it allocates */
} frame_times;

typedef struct stage_times {
    double weather_ms;
    double light_ms;
    double sky_ms;
    double march_ms;
    double resolve_ms;
    double composite_ms;
} stage_times;

typedef struct sequence_times {
    double mean_ms; /* over all frames, with a keyframe or without */
    double p99_ms;
} sequence_times;

/* The host's own measurement of a pass that measures nothing itself. */
bool time_frames(const flight *route, cumulus_pass *pass, frame_times *times);

/* The library's measurement, on a flight of its own. */
bool time_stages(const flight *route, stage_times *times);

/* cumulus_scene_update, by the clock, on a flight that keeps to real time as a game does, and so
 * never waits for a file. */
bool time_sequences(const flight *route, sequence_times *times);

/* One whole build of the atmosphere's tables, by the clock; 0 with no atmosphere. It leaves the air
 * slightly changed. */
bool time_tables(const stage *set, double *tables_ms);

/* By nearest rank. It sorts the values, of which there is at least one. */
double percentile(double *values, size_t count, size_t percent);

#endif
