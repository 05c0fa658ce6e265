/* The host's terrain as a height map, which shades cloud and air from the key light. A host that
 * has a shadow map of its terrain can give that in each cumulus_frame instead. */
#ifndef CUMULUS_TERRAIN_H
#define CUMULUS_TERRAIN_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Texels along each side. Later releases may raise it. */
#define CUMULUS_MAX_TERRAIN_SIDE 8192

/* Columns run east and rows south. Nothing beyond its edges casts a shadow. */
typedef struct cumulus_terrain {
    uint32_t struct_size;
    /* Required, each at least 1. */
    uint32_t width;
    uint32_t height;
    /* Never read. */
    uint32_t padding;
    /* Metres, 1 to 1e6. Default: 100. */
    double texel_size;
    /* The first texel's north-west corner, in metres east and south of the context's first origin
     * or a globe's anchor, up to 1e12 each way. Default: 0 0. */
    double corner[2];
    /* Required: row after row, the altitude at each texel's centre in metres, -20000 to 50000.
     * They are kept to about one part in 2000. */
    const float *altitudes;
    /* Bytes from one row to the next: a multiple of 4, up to 2^30. Default: 0, which means width
     * times 4. */
    size_t row_stride;
} cumulus_terrain;

CUMULUS_API void cumulus_terrain_init(cumulus_terrain *terrain, size_t size);

/* GL. Copies the height map, which takes effect in the next frame. NULL removes it. */
CUMULUS_API cumulus_result cumulus_context_set_terrain(cumulus_context *context,
                                                       const cumulus_terrain *terrain);

#ifdef __cplusplus
}
#endif

#endif
