#include "sky/shafts.h"

#include "core/scalar.h"
#include "sky/tables.h"

// The grid reaches at most this far above a lamp, where its beam has faded from sight. Empirical.
static const float BEAM_HEIGHT_M = 5000.0F;

cumulus_result cml_shafts_prepare(cml_texture *shafts, cml_gl *gl, bool has_lamps,
                                  bool has_precipitation) {
    const int slices = SHAFT_SLICES + (has_precipitation ? PRECIPITATION_SLICES : 0);
    const cml_texture_desc desc =
        CML_SKY_TEXTURE("shafts", FORMAT_RGBA16F, SHAFT_COLUMNS, SHAFT_ROWS, slices);
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_shafts));
    if (has_lamps) {
        CML_TRY(cml_kernel_prepare(gl, &cml_kernel_sky_lamp_shafts));
    }
    if (shafts->size[2] < slices) {
        cml_texture made;
        CML_TRY(cml_textures_create(gl, &desc, 1, &made));
        cml_textures_destroy(gl, shafts, 1);
        *shafts = made;
    }
    return CUMULUS_OK;
}

static float height_in(const struct volume_record *cascade, float atlas_y) {
    const float *row = cascade->world_from_atlas[1];
    return row[1] * atlas_y + row[3];
}

static float top_of(const struct volume_record *volume) {
    return volume->family ? height_in(volume, volume->box_max[1])
                          : volume->centre[1] + volume->radius_m;
}

static bool casts_shafts(const cml_volume_table *table, int index) {
    return table->records[index].focus == table->focus && !table->records[index].is_inset;
}

// An insertion sort, which keeps the table's order among equal bases.
static void list_layers(const cml_volume_table *table, struct shaft_grid_record *grid) {
    for (int i = table->placed_count; i < table->count && grid->layer_count < MAX_SHAFT_LAYERS;) {
        const struct volume_record *finest = &table->records[i];
        if (!casts_shafts(table, i)) {
            i++;
            continue;
        }
        struct shaft_layer_record layer = {
            .base_m = height_in(finest, finest->box_min[1]), .top_m = top_of(finest), .finest = i};
        while (i < table->count && table->records[i].family == finest->family &&
               casts_shafts(table, i)) {
            layer.coarsest = i++;
        }
        int place = grid->layer_count++;
        for (; place > 0 && grid->layers[place - 1].base_m > layer.base_m; place--) {
            grid->layers[place] = grid->layers[place - 1];
        }
        grid->layers[place] = layer;
    }
}

struct shaft_grid_record cml_shaft_grid(const cml_texture *shafts,
                                        const cml_shaft_subjects *subjects, const int pixels[2],
                                        int block_side) {
    const cml_volume_table *table = subjects->table;
    const cml_lamp_table *lamps = subjects->lamps;
    if (table->count == 0 && lamps->count == 0 && isinf(subjects->terrain_top_m)) {
        return (struct shaft_grid_record){0};
    }
    float ceiling_m = (float)fmax(subjects->terrain_top_m, 0.0);
    for (int i = 0; i < table->count; i++) {
        // Cirrus casts no visible shadow.
        const struct volume_record *volume = &table->records[i];
        ceiling_m = casts_shafts(table, i) && !volume->is_ice ? fmaxf(ceiling_m, top_of(volume))
                                                              : ceiling_m;
    }
    for (int i = 0; i < lamps->count; i++) {
        const struct lamp_record *lamp = &lamps->records[i];
        if (lamp->type != LAMP_DIRECTIONAL) {
            ceiling_m = fmaxf(ceiling_m, lamp->position[1] + fminf(lamp->range_m, BEAM_HEIGHT_M));
        }
    }
    struct shaft_grid_record grid = {.ceiling_m = ceiling_m,
                                     .slice_texel = 1.0F / (float)shafts->size[2],
                                     .has_precipitation = !isinf(subjects->precipitation_top_m),
                                     .precipitation_ceiling_m =
                                         (float)fmax(subjects->precipitation_top_m, 0.0)};
    list_layers(table, &grid);
    // One ray for every 2x2 of the march's, up to the number that a 1080p viewport has.
    const int side = 2 * block_side;
    const int most[2] = {SHAFT_COLUMNS, SHAFT_ROWS};
    const int thinning = block_side > 2 ? 2 : 1;
    for (int axis = 0; axis < 2; axis++) {
        const int rays = (pixels[axis] + side - 1) / side;
        grid.size[axis] = cml_min(rays, most[axis] / thinning);
    }
    return grid;
}

void cml_shafts_update(const cml_texture *shafts, cml_gl *gl, const cml_shared_sets *shared,
                       const struct shaft_grid_record *grid, bool has_lamps) {
    const cml_image image = {shafts, CML_WRITE};
    if (has_lamps) {
        CML_DISPATCH(gl, sky_lamp_shafts, .size = {CML_XY(grid->size), SHAFT_SLICES},
                     .frame = shared->frame, .field = shared->field, .sky = shared->sky,
                     .shafts_image = image);
    }
    CML_DISPATCH(gl, sky_shafts, .size = {CML_XY(grid->size), 1}, .frame = shared->frame,
                 .field = shared->field, .light = shared->light, .sky = shared->sky,
                 .shafts_image = image);
}
