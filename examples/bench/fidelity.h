/* What the fast paths do to the picture. */
#ifndef BENCH_FIDELITY_H
#define BENCH_FIDELITY_H

#include "cloudless.h"
#include "difference.h"
#include "flicker.h"
#include "lighting_error.h"

/* Flies with settled history, and compares a few frames, evenly spaced and ending with the last,
 * with reference quality at the same camera and time. Flicker is from each of those and the frame
 * before it. Unless `save_stem` is NULL, the last four frames go to STEM_NNNN.png and the last
 * reference to STEM_NNNN_reference.png. */
bool compare_with_reference(const flight *route, const cloudless *sky, const char *save_stem,
                            difference *sums, flicker *changes);

/* Compares frame 0, settled, with the same frame drawn with no skipping. */
bool compare_with_no_skipping(const flight *route, const cloudless *sky, difference *sums);

typedef struct traced_comparison {
    lighting_error error;
    double noise;   /* the error that the tracer's own noise would give a perfect picture */
    double trace_s; /* by the clock */
} traced_comparison;

/* Compares frame 0, settled, with the same frame traced with that many paths for each pixel, at
 * least 2. */
bool compare_with_path_tracer(const flight *route, const cloudless *sky, int paths,
                              traced_comparison *result);

/* Whether the pictures that a flight saves leave the files of the scene alone. */
bool check_saved_names(const stage *set, const char *stem, int frames);

#endif
