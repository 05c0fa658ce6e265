/* Every measurement of one scene. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "fidelity.h"
#include "timing.h"
#include "work.h"

#include <limits.h>

typedef struct bench_options {
    stage_options stage;
    int frames;
    int lamps;
    int disturbers;
    int volumes;      /* in place of the scene's clouds, or 0 */
    int traced_paths; /* for each pixel of the picture that judges the lighting, or 0 */
    bool with[EXTRA_COUNT];
    bool moving_sun;
    bool transition;
    bool brush;
    bool sequences;
    bool violent;
    bool quick;              /* leaves out the comparisons with a fast path off */
    const char *save_folder; /* or NULL */
} bench_options;

typedef struct pass_cost {
    frame_times times;
    ray_work work;
    cumulus_memory memory; /* with that one pass alive */
} pass_cost;

typedef struct scene_result {
    char name[NAME_MAX + 1];
    uint32_t quality;
    double startup_ms;
    double load_ms;
    double tables_ms;
    pass_cost cost;
    stage_times stages;
    double psnr_db;
    double flicker_levels;
    double cloud_share;
    /* If violent. */
    double wire_psnr_db;
    double share_in_cloud;
    traced_comparison lighting; /* with traced_paths */
    sequence_times sequences;   /* if they are asked for */
    /* Unless quick. */
    pass_cost no_skipping;
    pass_cost no_light_cache;
    double no_skipping_change;
} scene_result;

/* Fills all of the result but its name, which it needs. Complains when it fails. */
bool measure_scene(const char *path, const bench_options *options, scene_result *result);

#endif
