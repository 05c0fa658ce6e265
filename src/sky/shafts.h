// Shafts of light and shadow in the air before one view; shaders/sky/shafts.glsl says what they
// hold.
#ifndef CML_SKY_SHAFTS_H
#define CML_SKY_SHAFTS_H

#include "field/table.h"
#include "gl/kernel.h"
#include "light/lamps.h"

// Made when a frame first needs it. Nothing lasts from one frame to the next, so passes share it.
typedef struct cml_shafts {
    cml_texture texture;
} cml_shafts;

cumulus_result cml_shafts_prepare(cml_shafts *shafts, cml_gl *gl, bool has_lamps);
void cml_shafts_stop(cml_shafts *shafts, cml_gl *gl, bool has_gl);

// For a viewport of that many pixels, whose march has a ray for each block.
struct shaft_grid_record cml_shaft_grid(const cml_volume_table *table, const cml_lamp_table *lamps,
                                        const int pixels[2], int block_side);

// Integrates them. The light cache and the panorama must be up to date.
void cml_shafts_update(const cml_shafts *shafts, cml_gl *gl, const cml_shared_sets *shared,
                       const struct shaft_grid_record *grid, bool has_lamps);

#endif
