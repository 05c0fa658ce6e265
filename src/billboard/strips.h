// Which quads each pixel must try. The viewport is cut into columns and into rows, each with a bit
// for every quad; a rectangle holds a pixel if it is in both. shaders/billboard/quad_table.glsl
// reads them.
#ifndef CML_BILLBOARD_STRIPS_H
#define CML_BILLBOARD_STRIPS_H

#include <cglm/types.h>
#include <stddef.h>
#include <stdint.h>

#include "billboard/quad_record.h"

// The most words that the strips of that many quads can take.
size_t cml_strips_greatest_size(int quad_count);

// Fills in the strips of the header's quads, and its fields that describe them but `first_word`.
// Returns how many words they take.
size_t cml_strips_fill(struct quad_header *header, ivec4 *bounds, const int viewport_size[2],
                       uint32_t *words);

#endif
