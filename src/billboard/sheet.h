// The sprite sheet: one texture with every set's pictures, so that a kernel can read them in any
// order. Each set has a region, a run of whole rows. From left to right it holds a grid of
// pictures, its mip levels, and both again for the side light. Each mip level is a grid of its own,
// so that pictures of any size never bleed into each other.
#ifndef CML_BILLBOARD_SHEET_H
#define CML_BILLBOARD_SHEET_H

#include "gl/texture.h"

#include <cumulus/billboard.h>

enum { CML_MAX_MIP_LEVELS = 13 };

typedef struct cml_mip_level {
    int corner[2]; // in the region
    int cell[2];   // the size of one picture
} cml_mip_level;

// All zero for a set with no pictures.
typedef struct cml_sheet_region {
    int grid[2]; // columns and rows
    int level_count;
    cml_mip_level levels[CML_MAX_MIP_LEVELS];
    int side_offset; // texels from a picture to its side light, or 0 if there is none
    int size[2];
    int top; // its first row in the sheet
    // If baked, each row of the grid is one cloud, and each column is a view of it.
    bool is_baked;
    // The height and the depth of each baked cloud's box, divided by its width.
    float proportions[CUMULUS_MAX_BAKED_PICTURES][2];
} cml_sheet_region;

// All zero when it is empty.
typedef struct cml_sheet {
    cml_texture texture;
    cml_sheet_region regions[CUMULUS_MAX_BILLBOARD_SETS];
} cml_sheet;

// A callback that writes mip level 0 of a region.
typedef cumulus_result cml_region_writer(const void *source, cml_gl *gl, const cml_texture *texture,
                                         cml_sheet_region *region);

cml_sheet_region cml_region_layout(int columns, int rows, int cell_width, int cell_height,
                                   bool has_side_light);

// Replaces set `id`'s region, and makes its mip levels. On failure the sheet is unchanged.
cumulus_result cml_sheet_fill(cml_sheet *sheet, cml_gl *gl, int id, cml_sheet_region region,
                              cml_region_writer *write, const void *source);

// Removes set `id`'s region. The texture is freed with the last region.
void cml_sheet_remove(cml_sheet *sheet, cml_gl *gl, int id);

// Finds a picture's rectangle in the sheet: x, y, width and height, in texels.
void cml_region_find_cell(const cml_sheet_region *region, int level, int column, int row,
                          float cell[4]);

#endif
