// What each quality means.
#ifndef CML_RENDER_QUALITY_H
#define CML_RENDER_QUALITY_H

#include "light/plan.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct cml_quality {
    int block_side; // pixels that share a ray, each way
    float step_scale;
    float opaque_below;    // the transmittance at which a ray is finished
    float skip_bias_cells; // how much further than is safe a ray skips; from 3, wisps go missing
    float coarse_contrast; // a quad with less gets a quarter of the rays
    bool has_history;
    bool may_skip;
    cml_light_grade light;
    bool is_traced; // the path tracer takes the place of the march
} cml_quality;

// Of a cumulus_quality.
const cml_quality *cml_quality_of(uint32_t quality);
// The same for a shadow or a cube map, which has a ray for each pixel and no history.
const cml_quality *cml_map_quality_of(uint32_t quality);

// Which pixel of each block gets the ray in the n-th frame of a history, and how its samples are
// offset along it.
struct ray_grid_record cml_ray_grid(int block_side, uint32_t n);

#endif
