#include "sky/shafts.h"

#include <math.h>

#include "sky/sky_record.h"

// A lamp's beam is lost in the distance or in thin air within this height of it.
static const float BEAM_HEIGHT_M = 5000.0F;

cumulus_result cml_shafts_prepare(cml_shafts *shafts, cml_gl *gl, bool has_lamps) {
    const cml_texture_desc desc = {"shafts",
                                   FORMAT_RGBA16F,
                                   {SHAFT_COLUMNS, SHAFT_ROWS, SHAFT_SLICES},
                                   CML_ONE_LEVEL,
                                   CML_ACCOUNT_OTHER};
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_shafts));
    if (has_lamps) {
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_lamp_shafts));
    }
    return shafts->texture.name ? CUMULUS_OK : cml_textures_create(gl, &desc, 1, &shafts->texture);
}

void cml_shafts_stop(cml_shafts *shafts, cml_gl *gl, bool has_gl) {
    cml_textures_release(gl, &shafts->texture, 1, has_gl);
}

static float top_of(const struct volume_record *volume) {
    const float *row = volume->world_from_atlas[1];
    return volume->family ? row[1] * volume->box_max[1] + row[3]
                          : volume->centre[1] + volume->radius_m;
}

struct shaft_grid_record cml_shaft_grid(const cml_volume_table *table, const cml_lamp_table *lamps,
                                        const int pixels[2], int block_side) {
    if (table->count == 0 && lamps->count == 0) {
        return (struct shaft_grid_record){0};
    }
    float ceiling_m = 0.0F;
    for (int i = 0; i < table->count; i++) {
        // Cirrus, which covers nothing, casts no shadow to speak of.
        const struct volume_record *volume = &table->records[i];
        ceiling_m =
            !volume->family || volume->cover > 0.0F ? fmaxf(ceiling_m, top_of(volume)) : ceiling_m;
    }
    for (int i = 0; i < lamps->count; i++) {
        const struct lamp_record *lamp = &lamps->records[i];
        if (lamp->type != LAMP_DIRECTIONAL) {
            ceiling_m = fmaxf(ceiling_m, lamp->position[1] + fminf(lamp->range_m, BEAM_HEIGHT_M));
        }
    }
    struct shaft_grid_record grid = {.ceiling_m = ceiling_m};
    // A ray for every 2x2 of the march's, and as many as at 1080p for any larger viewport.
    const int side = 2 * block_side;
    const int most[2] = {SHAFT_COLUMNS, SHAFT_ROWS};
    const int thinning = block_side > 2 ? 2 : 1;
    for (int axis = 0; axis < 2; axis++) {
        const int rays = (pixels[axis] + side - 1) / side;
        grid.size[axis] = rays < most[axis] / thinning ? rays : most[axis] / thinning;
    }
    return grid;
}

void cml_shafts_update(const cml_shafts *shafts, cml_gl *gl, const cml_shared_sets *shared,
                       const struct shaft_grid_record *grid, bool has_lamps) {
    const cml_image image = {&shafts->texture, CML_WRITE};
    if (has_lamps) {
        CML_DISPATCH(gl, sky_lamp_shafts, .size = {CML_XY(grid->size), SHAFT_SLICES},
                     .frame = shared->frame, .field = shared->field, .sky = shared->sky,
                     .shafts_image = image);
    }
    CML_DISPATCH(gl, sky_shafts, .size = {CML_XY(grid->size), 1}, .frame = shared->frame,
                 .light = shared->light, .sky = shared->sky, .shafts_image = image);
}
