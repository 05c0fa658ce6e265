#include "billboard/sheet.h"

#include "core/scalar.h"
#include "gl/copy.h"
#include "gl/kernel.h"

_Static_assert(1 << (CML_MOST_LEVELS - 1) == CUMULUS_MAX_ATLAS_SIDE, "down to one texel");

// Half of the widest texture that OpenGL guarantees. Only an atlas a few texels high comes near it,
// and then goes without its coarsest levels.
enum { WIDEST_HALF = 8192 };

cml_band cml_band_of(int columns, int rows, int cell_width, int cell_height, bool has_side_light) {
    cml_band band = {.grid = {columns, rows}};
    cml_level level = {{0, 0}, {cell_width, cell_height}};
    for (;;) {
        band.levels[band.level_count++] = level;
        const int right = level.corner[0] + columns * level.cell[0];
        const int bottom = level.corner[1] + rows * level.cell[1];
        band.size[0] = cml_greatest(band.size[0], right);
        band.size[1] = cml_greatest(band.size[1], bottom);
        const int last_side = cml_greatest(level.cell[0], level.cell[1]);
        // The second goes beside the first, and the rest under it for as long as they fit.
        const int cell[2] = {(level.cell[0] + 1) / 2, (level.cell[1] + 1) / 2};
        const bool fits = bottom + rows * cell[1] <= band.size[1];
        level = (cml_level){{fits ? level.corner[0] : band.size[0], fits ? bottom : 0},
                            {cell[0], cell[1]}};
        if (last_side == 1 || level.corner[0] + columns * cell[0] > WIDEST_HALF) {
            break;
        }
    }
    if (has_side_light) {
        band.side_offset = band.size[0];
        band.size[0] *= 2;
    }
    return band;
}

void cml_band_find_cell(const cml_band *band, int level, int column, int row, float cell[4]) {
    const cml_level *found = &band->levels[level];
    cell[0] = (float)(found->corner[0] + column * found->cell[0]);
    cell[1] = (float)(band->top + found->corner[1] + row * found->cell[1]);
    cell[2] = (float)found->cell[0];
    cell[3] = (float)found->cell[1];
}

static void make_mip_levels(cml_gl *gl, const cml_texture *texture, const cml_band *band) {
    cml_billboard_mip_parameters parameters = {.grid = {CML_XY(band->grid)},
                                               .side_offset = band->side_offset};
    for (int level = 1; level < band->level_count; level++) {
        cml_band_find_cell(band, level - 1, 0, 0, parameters.from);
        cml_band_find_cell(band, level, 0, 0, parameters.to);
        const int *cell = band->levels[level].cell;
        CML_DISPATCH(
            gl, billboard_mip,
            .size = {band->grid[0] * cell[0], band->grid[1] * cell[1], band->side_offset ? 2 : 1},
            .sheet = {texture, CML_WRITE}, .parameters = parameters);
    }
}

static cumulus_result create_texture(cml_sheet *sheet, cml_gl *gl) {
    cml_texture_desc desc = {
        "billboard pictures", FORMAT_RGBA8, {0, 0, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        cml_band *band = &sheet->bands[i];
        band->top = desc.size[1];
        desc.size[0] = cml_greatest(desc.size[0], band->size[0]);
        desc.size[1] += band->size[1];
    }
    if (desc.size[1] > CUMULUS_MAX_ATLAS_HEIGHT) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "the context's billboard atlases would be %d texels high in all; the limit "
                        "is %d",
                        desc.size[1], CUMULUS_MAX_ATLAS_HEIGHT);
    }
    return cml_textures_create(gl, &desc, 1, &sheet->texture);
}

cumulus_result cml_sheet_fill(cml_sheet *sheet, cml_gl *gl, int id, cml_band band,
                              cml_band_writer *write, const void *source) {
    cml_sheet made = *sheet;
    made.bands[id] = band;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_mip));
    CML_TRY(create_texture(&made, gl));
    const cumulus_result result = write(source, gl, &made.texture, &made.bands[id]);
    if (result != CUMULUS_OK) {
        cml_textures_destroy(gl, &made.texture, 1);
        return result;
    }
    make_mip_levels(gl, &made.texture, &made.bands[id]);
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        const cml_band *kept = &sheet->bands[i];
        if (i != id && kept->level_count > 0) {
            cml_texture_copy_rows(gl, &sheet->texture, kept->top, &made.texture, made.bands[i].top,
                                  kept->size);
        }
    }
    cml_textures_destroy(gl, &sheet->texture, 1);
    *sheet = made;
    return CUMULUS_OK;
}

void cml_sheet_remove(cml_sheet *sheet, cml_gl *gl, int id) {
    sheet->bands[id] = (cml_band){0};
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        if (sheet->bands[i].level_count > 0) {
            return;
        }
    }
    cml_textures_release(gl, &sheet->texture, 1, cml_gl_is_current(gl));
}
