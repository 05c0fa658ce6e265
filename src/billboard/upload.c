#include "billboard/upload.h"

#include "core/check.h"
#include "core/scalar.h"

enum { CHANNELS = 4, ALPHA = 3, MAX_CELLS_ACROSS = 64, ROWS_AT_ONCE = 64 };

static cumulus_result check_side(cml_hooks *hooks, const char *side, uint32_t texels,
                                 const char *cells, uint32_t count) {
    CML_TRY(cml_check_count(hooks, side, texels, 1, CUMULUS_MAX_ATLAS_SIDE));
    CML_TRY(cml_check_count(hooks, cells, count, 1, MAX_CELLS_ACROSS));
    if (texels % count != 0) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "%s is %u, which does not divide %s, %u", cells, (unsigned)count, side,
                        (unsigned)texels);
    }
    return CUMULUS_OK;
}

// Filtering must not let the colour of a clear texel show, so the sheet's are premultiplied.
static void premultiply(const uint8_t *image, const uint8_t *opacities, size_t count,
                        uint8_t *texels) {
    for (size_t i = 0; i < count * CHANNELS; i++) {
        const unsigned opacity = opacities[i - i % CHANNELS + ALPHA];
        const bool is_opacity = image == opacities && i % CHANNELS == ALPHA;
        texels[i] = (uint8_t)(is_opacity ? opacity : (image[i] * opacity + 127U) / 255U);
    }
}

static cumulus_result write_region(const void *source, cml_gl *gl, const cml_texture *texture,
                                   cml_sheet_region *region) {
    const cumulus_billboard_atlas *atlas = source;
    const size_t row_bytes = (size_t)atlas->width * CHANNELS;
    uint8_t *texels = cml_allocate(gl->hooks, ROWS_AT_ONCE * row_bytes, "a billboard atlas");
    if (!texels) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    for (int half = 0; half < (atlas->side_light ? 2 : 1); half++) {
        for (int row = 0; row < (int)atlas->height; row += ROWS_AT_ONCE) {
            const int rows = cml_min((int)atlas->height - row, ROWS_AT_ONCE);
            const size_t start = (size_t)row * row_bytes;
            premultiply((half ? atlas->side_light : atlas->texels) + start, atlas->texels + start,
                        (size_t)rows * atlas->width, texels);
            cml_texture_write_slice(gl, texture,
                                    (const int[]){half * region->side_offset, region->top + row, 0},
                                    (int)atlas->width, rows, texels);
        }
    }
    cml_release(gl->hooks, texels, ROWS_AT_ONCE * row_bytes);
    return CUMULUS_OK;
}

cumulus_result cml_billboards_upload(cml_billboard_sets *sets, cml_gl *gl, int id,
                                     const cumulus_billboard_atlas *atlas) {
#define FIELD(name) "cumulus_billboard_atlas." #name, atlas->name
    CML_TRY(check_side(gl->hooks, FIELD(width), FIELD(columns)));
    CML_TRY(check_side(gl->hooks, FIELD(height), FIELD(rows)));
#undef FIELD
    if (!atlas->texels) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_billboard_atlas.texels is NULL");
    }
    const cml_sheet_region region = cml_region_layout(
        (int)atlas->columns, (int)atlas->rows, (int)(atlas->width / atlas->columns),
        (int)(atlas->height / atlas->rows), atlas->side_light != NULL);
    return cml_sheet_fill(&sets->sheet, gl, id, region, write_region, atlas);
}
