// A pass's path tracer: its film, and the dispatches that add paths to it.
#ifndef CML_TRACE_TRACER_H
#define CML_TRACE_TRACER_H

#include "gl/buffer.h"
#include "gl/shared_sets.h"
#include "trace/fingerprint.h"

enum { CML_MOST_PATHS_PER_FRAME = 1024 };

enum { CML_TRACER_PATHS, CML_TRACER_PROGRESS, CML_TRACER_PROGRESS_COPY, CML_TRACER_BUFFERS };

// All zero while the pass does not trace.
typedef struct cml_tracer {
    cml_texture film;
    cml_buffer buffers[CML_TRACER_BUFFERS];
    uint64_t fingerprint;     // of the scene that the film shows
    uint64_t paths_per_pixel; // in the film; set it to 0 to start again
    // The latest frame's work. The last two are 0 unless it was counted.
    uint64_t paths, steps, collisions;
} cml_tracer;

// Makes sure that there are kernels, and a film for a viewport of that size.
cumulus_result cml_tracer_prepare(cml_tracer *tracer, cml_gl *gl, const int size[2],
                                  const struct target_record *target);
// `has_gl` is false if the GL context is gone.
void cml_tracer_release(cml_tracer *tracer, cml_gl *gl, bool has_gl);

// Adds so many paths to each pixel, and returns when the GPU has finished them.
void cml_tracer_add_paths(cml_tracer *tracer, cml_gl *gl, const cml_shared_sets *shared,
                          const cml_traced_scene *scene, int paths_per_pixel);
// Writes the film's picture as the march would. `deep_image` may be cml_no_texture.
void cml_tracer_develop(const cml_tracer *tracer, cml_gl *gl, const cml_shared_sets *shared,
                        const cml_texture *clouds, const cml_texture *deep_image);

#endif
