#include "mesh_timing.h"

#include "bare_context.h"
#include "clock.h"
#include "complain.h"
#include "headless.h"
#include "timing.h"

#include <math.h>
#include <stdlib.h>

typedef struct knot {
    size_t sides, rings;
    float (*positions)[3];
    uint32_t *indices;
} knot;

static void join_rings(const knot *tube) {
    uint32_t *corner = tube->indices;
    for (size_t ring = 0; ring < tube->rings; ++ring) {
        const size_t rows[2] = {ring * tube->sides, (ring + 1) % tube->rings * tube->sides};
        for (size_t side = 0; side < tube->sides; ++side) {
            static const int QUAD[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
            for (int i = 0; i < 6; ++i) {
                *corner++ = (uint32_t)(rows[QUAD[i][0]] + (side + QUAD[i][1]) % tube->sides);
            }
        }
    }
}

/* A thick trefoil that touches itself, stretched to fill a cube of 1 km. Its bulges travel along it
 * with `phase`. */
static void pose(const knot *tube, double phase) {
    const size_t count = tube->rings * tube->sides;
    for (size_t i = 0; i < count; ++i) {
        const size_t ring = i / tube->sides;
        const double along = 2.0 * M_PI * (double)ring / (double)tube->rings;
        const double around = 2.0 * M_PI * (double)(i % tube->sides) / (double)tube->sides;
        const double radius = 0.8 + 0.15 * sin(7.0 * along + phase);
        const double out = 2.0 + cos(3.0 * along) + radius * cos(around);
        tube->positions[i][0] = (float)(out * cos(2.0 * along));
        tube->positions[i][1] = (float)(sin(3.0 * along) + radius * sin(around));
        tube->positions[i][2] = (float)(out * sin(2.0 * along));
    }
    for (int axis = 0; axis < 3; ++axis) {
        float low = INFINITY;
        float high = -INFINITY;
        for (size_t i = 0; i < count; ++i) {
            low = fminf(low, tube->positions[i][axis]);
            high = fmaxf(high, tube->positions[i][axis]);
        }
        for (size_t i = 0; i < count; ++i) {
            tube->positions[i][axis] = 1000.0f * (tube->positions[i][axis] - low) / (high - low);
        }
    }
}

static bool convert(cumulus_volume *volume, const knot *tube, int frame, double *whole_ms,
                    double *cpu_ms) {
    cumulus_mesh mesh;
    cumulus_mesh_init(&mesh, sizeof mesh);
    mesh.vertex_count = (uint32_t)(tube->rings * tube->sides);
    mesh.index_count = 6 * mesh.vertex_count;
    mesh.positions = tube->positions;
    mesh.indices = tube->indices;
    pose(tube, 0.05 * frame);
    glFinish();
    const double start_ms = clock_ms();
    const cumulus_result result = cumulus_volume_set_mesh(volume, &mesh, NULL);
    *cpu_ms = clock_ms() - start_ms;
    glFinish();
    *whole_ms = clock_ms() - start_ms;
    return result == CUMULUS_OK;
}

static cumulus_memory memory_of(cumulus_context *context) {
    cumulus_memory memory;
    cumulus_memory_init(&memory, sizeof memory);
    (void)cumulus_context_get_memory(context, &memory);
    return memory;
}

/* `samples` has room for two of each update. */
static bool time_in(cumulus_context *context, const knot *tube, size_t updates, double *samples,
                    mesh_times *times) {
    cumulus_volume *volume = NULL;
    bool timed = cumulus_volume_create(context, NULL, &volume) == CUMULUS_OK &&
                 convert(volume, tube, 0, &times->first_ms, samples);
    const cumulus_memory still = memory_of(context);
    /* The first update allocates the scratch that the others keep. */
    timed = timed && convert(volume, tube, 1, samples, samples + updates);
    for (size_t i = 0; timed && i < updates; ++i) {
        timed = convert(volume, tube, 2 + (int)i, &samples[i], &samples[updates + i]);
    }
    times->update_ms = percentile(samples, updates, 50);
    times->update_p99_ms = percentile(samples, updates, 99);
    times->cpu_ms = percentile(samples + updates, updates, 50);
    times->field_bytes = still.gpu_field_bytes;
    times->scratch_bytes = memory_of(context).gpu_bytes - still.gpu_bytes;
    return timed || COMPLAIN("%s", cumulus_context_error(context));
}

static bool time_knot(const knot *tube, size_t updates, double *samples, mesh_times *times) {
    cumulus_context *context = NULL;
    if (!bare_context_create(&context)) {
        return false;
    }
    join_rings(tube);
    const bool timed = time_in(context, tube, updates, samples, times);
    cumulus_context_destroy(context);
    return timed;
}

bool time_mesh(int triangles, int updates, mesh_times *times) {
    /* The tube is about five times as long as its girth. */
    knot tube = {.sides = (size_t)fmax(round(sqrt(0.1 * triangles)), 3.0)};
    tube.rings = (size_t)fmax(floor(0.5 * triangles / (double)tube.sides), 9.0);
    const size_t vertices = tube.rings * tube.sides;
    tube.positions = calloc(vertices, sizeof *tube.positions);
    tube.indices = calloc(6 * vertices, sizeof *tube.indices);
    double *samples = calloc(2 * (size_t)updates, sizeof *samples);
    times->triangles = (int)(2 * vertices);
    const bool timed = tube.positions && tube.indices && samples
                           ? time_knot(&tube, (size_t)updates, samples, times)
                           : COMPLAIN("no memory for %d triangles", triangles);
    free(samples);
    free(tube.indices);
    free(tube.positions);
    return timed;
}
