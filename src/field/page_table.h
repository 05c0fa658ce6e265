// The page tables of the volumes that are cut, which shaders/field/pages.glsl reads. They fill the
// last slices of the traits atlas, since the march has no binding to spare for them.
#ifndef CML_FIELD_PAGE_TABLE_H
#define CML_FIELD_PAGE_TABLE_H

#include "field/arrangement.h"
#include "gl/texture.h"

// The pages of a slot.
int cml_page_count(const int slot_size[3]);

// Tables use 2 to this power of the texels along x or y, so that an index splits with shifts.
int cml_page_table_bits(int atlas_side);

// The cells along z that so many pages' entries take, in atlases of that width and height.
int cml_page_table_depth(const int atlas_size[3], int page_count);

void cml_page_table_write(cml_gl *gl, const cml_texture *traits, const cml_arrangement *arrangement,
                          const cml_claim *claim);

#endif
