/* The results on standard output, for people or for programs. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "loading_timing.h"
#include "measure.h"
#include "mesh_timing.h"

typedef struct report {
    const char *renderer;
    bool software;
    const bench_options *options;
    const scene_result *scenes;
    size_t scene_count;
} report;

void report_print_table(const report *results);
void report_print_json(const report *results);
void report_print_mesh(const char *renderer, const mesh_times *times, bool as_json);
void report_print_loading(const char *renderer, const loading_times *times, bool as_json);

#endif
