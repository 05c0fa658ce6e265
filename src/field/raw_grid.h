// A host's grid on the GPU, with its values as they came, so that the CPU converts nothing.
#ifndef CML_FIELD_RAW_GRID_H
#define CML_FIELD_RAW_GRID_H

#include "gl/texture.h"

#include <cumulus/volume.h>

enum { CML_GRID_VALUES, CML_GRID_DETAIL_TYPE, CML_GRID_DENSITY_SCALE, CML_GRID_CHANNELS };
// One write's size, which fits in a CPU's second-level cache. It is whole rows of any texture.
enum { CML_RAW_BATCH_BYTES = 512 << 10 };

// All zero when it is empty.
typedef struct cml_raw_grid {
    cml_texture channels[CML_GRID_CHANNELS]; // empty for those that the grid lacks
} cml_raw_grid;

// Makes room for one channel's `bytes`, in the texture that is there if that suits. Its texels are
// then undefined. A size of 0, or a failure, leaves it empty.
cumulus_result cml_raw_grid_provide(cml_gl *gl, cumulus_grid_format format, size_t bytes,
                                    cml_texture *channel);
// Writes packed values, from a multiple of CML_RAW_BATCH_BYTES on.
void cml_raw_grid_write(cml_gl *gl, const cml_texture *channel, size_t offset, const void *values,
                        size_t bytes);
void cml_raw_grid_destroy(cml_raw_grid *grid, cml_gl *gl);

// The RAW_* of field/layout.h.
int cml_raw_grid_flags(const cml_raw_grid *grid);

#endif
