// Bins the quads on screen. The viewport is cut into columns and into rows, the strips, and each
// has a bitmask of the quads that touch it. A pixel tests only the quads in the AND of its column
// and its row. shaders/billboard/quad_table.glsl reads them.
#ifndef CML_BILLBOARD_STRIPS_H
#define CML_BILLBOARD_STRIPS_H

#include <cglm/types.h>
#include <stddef.h>
#include <stdint.h>

#include "billboard/quad_record.h"

// The most words that the strips of that many quads can take.
size_t cml_strips_greatest_size(int quad_count);

// Writes the strips into `words`, and returns how many words they take. The header must have its
// quad_count; this sets its strip_words, strip_shift and column_count.
size_t cml_strips_fill(struct quad_header *header, ivec4 *bounds, const int viewport_size[2],
                       uint32_t *words);

#endif
