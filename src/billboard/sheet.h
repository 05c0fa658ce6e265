// The one texture that holds every set's pictures, so that a kernel can take them in any order.
// Each set has a band of it: a grid of cells, its mip levels to the right, and then the same again
// for its side light. A mip level is a smaller grid, so cells of any size stay apart.
#ifndef CML_BILLBOARD_SHEET_H
#define CML_BILLBOARD_SHEET_H

#include "gl/texture.h"

#include <cumulus/billboard.h>

enum { CML_MOST_LEVELS = 13 };

typedef struct cml_level {
    int corner[2]; // in the band
    int cell[2];
} cml_level;

// All zero for a set with no pictures.
typedef struct cml_band {
    int grid[2];
    int level_count;
    cml_level levels[CML_MOST_LEVELS];
    int side_offset; // 0 if there is no side light
    int size[2];
    int top; // its first row in the sheet
    // Each row is one picture's views, and not a row of pictures.
    bool is_baked;
    // Of each baked picture's box: its height and its depth, over its width.
    float proportions[CUMULUS_MAX_BAKED_PICTURES][2];
} cml_band;

// All zero when it is empty.
typedef struct cml_sheet {
    cml_texture texture;
    cml_band bands[CUMULUS_MAX_BILLBOARD_SETS];
} cml_sheet;

// Writes level 0 of a band.
typedef cumulus_result cml_band_writer(const void *source, cml_gl *gl, const cml_texture *texture,
                                       cml_band *band);

cml_band cml_band_of(int columns, int rows, int cell_width, int cell_height, bool has_side_light);

// Replaces one band, and makes its mip levels. On failure the sheet is as it was.
cumulus_result cml_sheet_fill(cml_sheet *sheet, cml_gl *gl, int id, cml_band band,
                              cml_band_writer *write, const void *source);

// Empties one band. The texture goes with the last.
void cml_sheet_remove(cml_sheet *sheet, cml_gl *gl, int id);

// A cell's corner and size in the sheet.
void cml_band_find_cell(const cml_band *band, int level, int column, int row, float cell[4]);

#endif
