#include "billboard/sheet.h"

#include "core/scalar.h"
#include "gl/copy.h"
#include "gl/kernel.h"

_Static_assert(1 << (CML_MAX_MIP_LEVELS - 1) == CUMULUS_MAX_ATLAS_SIDE, "down to one texel");

// Half of the 16,384 texels that OpenGL guarantees, which leaves the rest for the side light. Only
// an atlas a few texels high comes near this width, and it then loses its coarsest mip levels.
enum { MAX_HALF_WIDTH = 8192 };

cml_sheet_region cml_region_layout(int columns, int rows, int cell_width, int cell_height,
                                   bool has_side_light) {
    cml_sheet_region region = {.grid = {columns, rows}};
    cml_mip_level level = {{0, 0}, {cell_width, cell_height}};
    for (;;) {
        region.levels[region.level_count++] = level;
        const int right = level.corner[0] + columns * level.cell[0];
        const int bottom = level.corner[1] + rows * level.cell[1];
        region.size[0] = cml_max(region.size[0], right);
        region.size[1] = cml_max(region.size[1], bottom);
        const int last_side = cml_max(level.cell[0], level.cell[1]);
        // A level goes under the one before if it fits there, and otherwise starts a new column.
        const int cell[2] = {(level.cell[0] + 1) / 2, (level.cell[1] + 1) / 2};
        const bool fits = bottom + rows * cell[1] <= region.size[1];
        level = (cml_mip_level){{fits ? level.corner[0] : region.size[0], fits ? bottom : 0},
                                {cell[0], cell[1]}};
        if (last_side == 1 || level.corner[0] + columns * cell[0] > MAX_HALF_WIDTH) {
            break;
        }
    }
    if (has_side_light) {
        region.side_offset = region.size[0];
        region.size[0] *= 2;
    }
    return region;
}

void cml_region_find_cell(const cml_sheet_region *region, int level, int column, int row,
                          float cell[4]) {
    const cml_mip_level *found = &region->levels[level];
    cell[0] = (float)(found->corner[0] + column * found->cell[0]);
    cell[1] = (float)(region->top + found->corner[1] + row * found->cell[1]);
    cell[2] = (float)found->cell[0];
    cell[3] = (float)found->cell[1];
}

static void make_mip_levels(cml_gl *gl, const cml_texture *texture,
                            const cml_sheet_region *region) {
    cml_billboard_mip_parameters parameters = {.grid = {CML_XY(region->grid)},
                                               .side_offset = region->side_offset};
    for (int level = 1; level < region->level_count; level++) {
        cml_region_find_cell(region, level - 1, 0, 0, parameters.from);
        cml_region_find_cell(region, level, 0, 0, parameters.to);
        const int *cell = region->levels[level].cell;
        CML_DISPATCH(gl, billboard_mip,
                     .size = {region->grid[0] * cell[0], region->grid[1] * cell[1],
                              region->side_offset ? 2 : 1},
                     .sheet = {texture, CML_WRITE}, .parameters = parameters);
    }
}

static cumulus_result create_texture(cml_sheet *sheet, cml_gl *gl) {
    cml_texture_desc desc = {
        "billboard pictures", FORMAT_RGBA8, {0, 0, 0}, CML_ONE_LEVEL, CML_ACCOUNT_OTHER};
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        cml_sheet_region *region = &sheet->regions[i];
        region->top = desc.size[1];
        desc.size[0] = cml_max(desc.size[0], region->size[0]);
        desc.size[1] += region->size[1];
    }
    if (desc.size[1] > CUMULUS_MAX_ATLAS_HEIGHT) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_LIMIT,
                        "the context's billboard atlases would be %d texels high in all; the limit "
                        "is %d",
                        desc.size[1], CUMULUS_MAX_ATLAS_HEIGHT);
    }
    return cml_textures_create(gl, &desc, 1, &sheet->texture);
}

cumulus_result cml_sheet_fill(cml_sheet *sheet, cml_gl *gl, int id, cml_sheet_region region,
                              cml_region_writer *write, const void *source) {
    cml_sheet made = *sheet;
    made.regions[id] = region;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_mip));
    CML_TRY(create_texture(&made, gl));
    const cumulus_result result = write(source, gl, &made.texture, &made.regions[id]);
    if (result != CUMULUS_OK) {
        cml_textures_destroy(gl, &made.texture, 1);
        return result;
    }
    make_mip_levels(gl, &made.texture, &made.regions[id]);
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        const cml_sheet_region *kept = &sheet->regions[i];
        if (i != id && kept->level_count > 0) {
            cml_texture_copy_rows(gl, &sheet->texture, kept->top, &made.texture,
                                  made.regions[i].top, kept->size);
        }
    }
    cml_textures_destroy(gl, &sheet->texture, 1);
    *sheet = made;
    return CUMULUS_OK;
}

void cml_sheet_remove(cml_sheet *sheet, cml_gl *gl, int id) {
    sheet->regions[id] = (cml_sheet_region){0};
    for (int i = 0; i < CUMULUS_MAX_BILLBOARD_SETS; i++) {
        if (sheet->regions[i].level_count > 0) {
            return;
        }
    }
    cml_textures_release(gl, &sheet->texture, 1, cml_gl_is_current(gl));
}
