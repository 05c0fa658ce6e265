#include "trace/tracer.h"

#include "core/scalar.h"
#include "gl/kernel.h"
#include "gl/texture.h"

#include <math.h>

// A lane is an invocation, with the path that it is tracing. This many keep the largest cards busy,
// and their records fit the 16 MB that any driver allows a storage block.
enum { MOST_LANES = 2304 * TRACE_GROUP_SIZE };
_Static_assert(MOST_LANES * sizeof(struct path_record) <= 1 << 24, "the paths fit any driver");

// No lane goes round more loops than this in one dispatch. That keeps a dispatch far from any
// watchdog, and under the 65,535 after which llvmpipe stops looping.
enum { LOOPS_PER_DISPATCH = 24000 };

static int film_layers(const struct target_record *target) {
    if (target->keeps_deep_image) {
        return FILM_LAYERS;
    }
    return target->depth_samples > 0 ? FILM_NEAR_CLOUD + 1 : FILM_STATE + 1;
}

static int lane_count(const int size[2]) {
    const int groups = (size[0] * size[1] + TRACE_GROUP_SIZE - 1) / TRACE_GROUP_SIZE;
    return cml_min(groups * TRACE_GROUP_SIZE, MOST_LANES);
}

static cumulus_result provide_film(cml_tracer *tracer, cml_gl *gl, const int size[2], int layers) {
    const int *has = tracer->film.size;
    if (has[0] == size[0] && has[1] == size[1] && has[2] == layers) {
        return CUMULUS_OK;
    }
    const cml_texture_desc desc = {
        "film", FORMAT_RGBA32F, {size[0], size[1], layers}, CML_LAYERS, CML_ACCOUNT_PASS};
    cml_texture film;
    CML_TRY(cml_textures_create(gl, &desc, 1, &film));
    cml_textures_destroy(gl, &tracer->film, 1);
    tracer->film = film;
    tracer->paths_per_pixel = 0;
    return CUMULUS_OK;
}

cumulus_result cml_tracer_prepare(cml_tracer *tracer, cml_gl *gl, const int size[2],
                                  const struct target_record *target) {
    const size_t progress_bytes = PROGRESS_WORDS * sizeof(uint32_t);
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_trace_paths));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_trace_develop));
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER,
                               (size_t)lane_count(size) * sizeof(struct path_record), "paths",
                               &tracer->buffers[CML_TRACER_PATHS]));
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, progress_bytes, "tracer's progress",
                               &tracer->buffers[CML_TRACER_PROGRESS]));
    CML_TRY(cml_buffer_provide(gl, CML_READBACK_BUFFER, progress_bytes, "copy of the progress",
                               &tracer->buffers[CML_TRACER_PROGRESS_COPY]));
    return provide_film(tracer, gl, size, film_layers(target));
}

void cml_tracer_release(cml_tracer *tracer, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, &tracer->film, 1, has_gl);
    for (int i = 0; i < CML_TRACER_BUFFERS; i++) {
        cml_buffer_release(gl, &tracer->buffers[i], has_gl);
    }
    *tracer = (cml_tracer){0};
}

// A search and a step go through the volumes, and a collision through the lights and the turns of a
// connection.
static int cycles_per_dispatch(const cml_frame_block *frame) {
    const int volumes = frame->field.volume_count + 1;
    const int lights = frame->lighting.lamp_count + BODY_COUNT;
    const int loops = SEARCHES_PER_CYCLE * (volumes + FILM_LAYERS + BODY_COUNT) +
                      RUNS_PER_CYCLE * (STEPS_PER_RUN * volumes + lights + MOST_TURNS);
    return cml_max(LOOPS_PER_DISPATCH / loops, 1);
}

// Connections to the lights are guided by the sharpest lobe of any cloud.
static void find_sharpest_lobe(const cml_volume_table *table,
                               cml_trace_paths_parameters *parameters) {
    for (int i = 0; i < table->count; i++) {
        const struct volume_record *record = &table->records[i];
        if (fabsf(record->anisotropy) > fabsf(parameters->sharpest_anisotropy)) {
            parameters->sharpest_anisotropy = record->anisotropy;
        }
        parameters->has_diffraction |= record->droplets > 0.0F || record->halo > 0.0F;
    }
}

// Returns whether any path is still to be finished.
static bool run_round(cml_tracer *tracer, cml_gl *gl, const cml_shared_sets *shared,
                      const cml_trace_paths_parameters *parameters) {
    const cml_buffer *buffers = tracer->buffers;
    CML_DISPATCH(
        gl, trace_paths, .size = {lane_count(tracer->film.size), 1, 1}, .frame = shared->frame,
        .field = shared->field, .sky = shared->sky, .film = {&tracer->film, CML_WRITE},
        .path_table = {&buffers[CML_TRACER_PATHS], CML_WRITE},
        .progress_table = {&buffers[CML_TRACER_PROGRESS], CML_WRITE}, .parameters = *parameters);
    // If the GPU has been lost, these stay 0 and the frame ends.
    uint32_t progress[PROGRESS_WORDS] = {0};
    cml_buffer_copy(gl, &buffers[CML_TRACER_PROGRESS], &buffers[CML_TRACER_PROGRESS_COPY],
                    sizeof progress);
    cml_buffer_read(gl, &buffers[CML_TRACER_PROGRESS_COPY], progress, sizeof progress);
    tracer->steps += (uint32_t)(progress[PROGRESS_STEPS] - (uint32_t)tracer->steps);
    tracer->collisions += (uint32_t)(progress[PROGRESS_COLLISIONS] - (uint32_t)tracer->collisions);
    return progress[PROGRESS_BUSY_ROUND] == (uint32_t)parameters->round_number;
}

void cml_tracer_add_paths(cml_tracer *tracer, cml_gl *gl, const cml_shared_sets *shared,
                          const cml_traced_scene *scene, int paths_per_pixel) {
    const uint64_t fingerprint = cml_fingerprint_of(scene);
    if (fingerprint != tracer->fingerprint) {
        tracer->fingerprint = fingerprint;
        tracer->paths_per_pixel = 0;
    }
    cml_trace_paths_parameters parameters = {.round_number = 1,
                                             .cycles = cycles_per_dispatch(scene->frame),
                                             .paths_per_pixel = paths_per_pixel,
                                             .first_path = (uint32_t)tracer->paths_per_pixel};
    find_sharpest_lobe(scene->volumes, &parameters);

    const uint32_t zeros[PROGRESS_WORDS] = {0};
    cml_buffer_fill(gl, &tracer->buffers[CML_TRACER_PROGRESS], zeros, sizeof zeros);
    tracer->steps = tracer->collisions = 0;
    while (run_round(tracer, gl, shared, &parameters)) {
        parameters.round_number++;
    }
    const int *size = tracer->film.size;
    tracer->paths = (uint64_t)size[0] * (uint64_t)size[1] * (uint64_t)paths_per_pixel;
    tracer->paths_per_pixel += (uint64_t)paths_per_pixel;
}

void cml_tracer_develop(const cml_tracer *tracer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_texture *clouds, const cml_texture *deep_image) {
    CML_DISPATCH(gl, trace_develop, .size = {CML_XY(tracer->film.size), 1}, .frame = shared->frame,
                 .film = {&tracer->film, CML_READ}, .clouds = {clouds, CML_WRITE},
                 .deep_image = {deep_image, CML_WRITE});
}
