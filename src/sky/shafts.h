// Light shafts: the clouds' shadows and the lamps' beams in the air, in one view's froxel grid.
// shaders/sky/shafts.glsl says what the texture holds.
#ifndef CML_SKY_SHAFTS_H
#define CML_SKY_SHAFTS_H

#include "field/table.h"
#include "gl/kernel.h"
#include "light/lamps.h"

// Makes the texture on first use. It keeps nothing between frames, so passes share it.
cumulus_result cml_shafts_prepare(cml_texture *shafts, cml_gl *gl, bool has_lamps,
                                  bool has_precipitation);

// What the grid must hold. The heights are over the eye, and -INFINITY if there is no such thing.
typedef struct cml_shaft_subjects {
    const cml_volume_table *table;
    const cml_lamp_table *lamps;
    double terrain_top_m;
    double precipitation_top_m;
} cml_shaft_subjects;

// Sizes the grid for a viewport of `pixels`, whose march has one ray for each block of them.
struct shaft_grid_record cml_shaft_grid(const cml_texture *shafts,
                                        const cml_shaft_subjects *subjects, const int pixels[2],
                                        int block_side);

// Fills the grid. The light cache and the view tables must be up to date.
void cml_shafts_update(const cml_texture *shafts, cml_gl *gl, const cml_shared_sets *shared,
                       const struct shaft_grid_record *grid, bool has_lamps);

#endif
