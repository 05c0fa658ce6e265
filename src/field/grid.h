// Fills a volume from the host's own grid of densities or Nubis channels.
#ifndef CML_FIELD_GRID_H
#define CML_FIELD_GRID_H

#include "core/space.h"
#include "field/field.h"
#include "field/raw_grid.h"

// Checks the grid, values and all, and makes it the volume's content.
cumulus_result cml_grid_fill(cml_field *field, cml_gl *gl, const cml_space *space,
                             cumulus_volume *volume, const cumulus_grid *grid);

// Checks it likewise and copies it into `raw`, as a keyframe, reading the host's memory once. It
// reuses the textures of `raw` that suit. On failure their texels are undefined.
cumulus_result cml_grid_stage(cml_gl *gl, const cml_space *space, const cumulus_grid *grid,
                              cml_content *content, cml_raw_grid *raw);

// The fraction of `detail` that a volume gets. It is 1, except for a density grid whose cloud spans
// so little of the noise that the noise would not average out, and would change its mass.
float cml_grid_detail_share(const cumulus_volume *volume);

#endif
