// Builds one cascade at a time in a staging atlas, step by step, and then copies it into the field,
// so that no frame pays for a whole cascade and none sees half of one.
#ifndef CML_WEATHER_BUILDER_H
#define CML_WEATHER_BUILDER_H

#include "gl/buffer.h"
#include "weather/clipmap.h"

#include <kernels.h>

// All zero before it starts.
typedef struct cml_builder {
    cml_buffer record_buffer;
    const cml_noise *noise;
    cml_texture plans; // under the cascade in hand
    cml_atlas staging; // room for the largest cascade
    cml_texture scratch[CML_DISTANCE_SCRATCH];

    cml_cascade *cascade; // NULL when idle
    const cml_cloud_kind *kind;
    cml_cascade_plan plan;
    int step;
    int next_slice; // of the slabs that it generates along Z
} cml_builder;

cumulus_result cml_builder_start(cml_builder *builder, cml_gl *gl, const cml_noise *noise);
void cml_builder_stop(cml_builder *builder, cml_gl *gl);

// Makes room for cascades of that size, in cells with their margins. A build under way is dropped.
cumulus_result cml_builder_fit(cml_builder *builder, cml_gl *gl, const int size[3]);

// For the next dispatch of any of the weather's kernels. The map may be NULL.
cml_weather_resources cml_builder_upload(cml_builder *builder, cml_gl *gl,
                                         const struct layer_record *record, const cml_map *map);

void cml_builder_begin(cml_builder *builder, cml_cascade *cascade, const cml_cloud_kind *kind,
                       const cml_cascade_plan *plan);
// In the scheduler's units.
double cml_builder_next_cost(const cml_builder *builder);
// After the last step the cascade has its new plan, and the builder is idle.
void cml_builder_step(cml_builder *builder, cml_gl *gl, cml_field *field);

#endif
