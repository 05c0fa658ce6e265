/* How long a mesh takes to become a cloud. */
#ifndef BENCH_MESH_TIMING_H
#define BENCH_MESH_TIMING_H

#include <stdbool.h>
#include <stdint.h>

/* But for cpu_ms, from the call until the GPU has finished. */
typedef struct mesh_times {
    int triangles;
    double first_ms; /* which compiles the kernels and allocates */
    double update_ms;
    double update_p99_ms;
    double cpu_ms;
    uint64_t field_bytes;
    uint64_t scratch_bytes;
} mesh_times;

/* Turns a knot of about that many triangles into a cloud with the default settings, and then
 * updates it that often. A GL context must be current. Complains when it fails. */
bool time_mesh(int triangles, int updates, mesh_times *times);

#endif
