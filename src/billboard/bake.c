#include "billboard/bake.h"

#include "billboard/views.h"
#include "core/check.h"
#include "field/automaton.h"
#include "field/puffs.h"
#include "field/shape.h"
#include "field/table.h"
#include "gl/kernel.h"

#include <math.h>

// A field that holds only the volume in hand. Generated clouds get an atlas of their own in it, so
// the host's volumes and their light are left as they are.
typedef struct studio {
    cml_field field;
    cml_volume_table table;
    cumulus_volume volume;
    cml_buffer record;
} studio;

typedef struct bake_source {
    const cumulus_billboard_bake *bake;
    const cml_field *field;
    studio *room;
} bake_source;

// From fair-weather shreds to a heap with smaller ones around it. The numbers were set by eye.
static cumulus_shape shape_of(const cumulus_billboard_bake *bake, uint32_t index) {
    uint64_t stream = (uint64_t)bake->seed << 32 | index;
    const float growth = ((float)index + 0.5F) / (float)bake->count;
    const float width = 700.0F * powf(5.0F, growth);
    cumulus_shape shape;
    cumulus_shape_init(&shape, sizeof shape);
    shape.seed = (uint32_t)(cml_random(&stream) * 16777216.0F);
    shape.size[0] = width;
    shape.size[1] = width * (0.25F + 0.05F * growth + 0.12F * cml_random(&stream));
    shape.size[2] = width * 0.8F;
    shape.cell_size = width / fmaxf(0.5F * (float)bake->resolution, 32.0F);
    shape.coverage = 0.18F + 0.14F * cml_random(&stream);
    shape.wispiness = 1.0F - 0.6F * growth;
    return shape;
}

static cumulus_result choose_volume(const bake_source *source, cml_gl *gl, uint32_t index) {
    studio *room = source->room;
    if (source->bake->volumes) {
        room->volume = *source->bake->volumes[index];
        room->volume.desc.visible = 1;
        return CUMULUS_OK;
    }
    const cumulus_shape shape = shape_of(source->bake, index);
    cumulus_volume_desc_init(&room->volume.desc, sizeof room->volume.desc);
    // More torn than the default, whose fine detail a picture could not hold.
    room->volume.desc.detail_size = 0.2F * shape.size[0];
    room->volume.desc.sharpness = 2.0F;
    room->volume.desc.extinction = 0.11F;
    CML_TRY(cml_shape_fill(&room->field, gl, &room->volume, &shape));
    cml_volume_derive(&room->volume, cml_scaling(1, 1, 1), (cml_vector){{0}});
    return CUMULUS_OK;
}

// The sides of the upright box around a volume; and its shortest cell.
static double measure(const cumulus_volume *volume, double sides[3]) {
    double cell_m = INFINITY;
    sides[0] = sides[1] = sides[2] = 0.0;
    for (int column = 0; column < 3; column++) {
        const cml_vector cell = cml_matrix_column(volume->world_from_cells, column);
        cell_m = fmin(cell_m, cml_vector_length(cell));
        for (int axis = 0; axis < 3; axis++) {
            sides[axis] += fabs(cell.at[axis]) * volume->content.cells[column];
        }
    }
    return cell_m;
}

static cumulus_result take_views(const bake_source *source, cml_gl *gl, const cml_texture *texture,
                                 cml_band *band, int row) {
    studio *room = source->room;
    const uint32_t *cells = room->volume.content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    cml_volume_table_fill(&room->table, &room->field,
                          cml_affine_point(room->volume.world_from_cells, middle), 0.0, 1.0);
    if (room->table.count == 0) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_billboard_bake.volumes[%d] cannot be drawn: it has no extinction, "
                        "or is too large or too small",
                        row);
    }
    double sides[3];
    const double cell_m = measure(&room->volume, sides);
    band->proportions[row][0] = (float)(sides[1] / sides[0]);
    band->proportions[row][1] = (float)(sides[2] / sides[0]);

    cml_buffer_fill(gl, &room->record, room->table.records, room->record.size);
    for (int column = 0; column < CML_BAKED_VIEWS; column++) {
        const cml_view *view = cml_baked_view(column);
        const double height = sides[1] * view->cosine + sides[2] * fabsf(view->sine);
        cml_billboard_bake_parameters parameters = {
            .forward = {0.0F, view->sine, -view->cosine},
            .side_offset = band->side_offset,
            .picture_size_m = {(float)sides[0], (float)height},
            .shortest_cell_m = (float)cell_m,
        };
        cml_band_find_cell(band, 0, column, row, parameters.cell);
        CML_DISPATCH(gl, billboard_bake, .size = {CML_XY(band->levels[0].cell), 1},
                     .field = cml_field_resources_of(&room->field),
                     .baked_block = {&room->record, CML_READ},
                     .sheet = {texture, CML_WRITE_UNORDERED}, .parameters = parameters);
    }
    return CUMULUS_OK;
}

static cumulus_result take_pictures(const bake_source *source, cml_gl *gl,
                                    const cml_texture *texture, cml_band *band) {
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, sizeof(struct volume_record), "baked volume",
                              &source->room->record));
    for (uint32_t index = 0; index < source->bake->count; index++) {
        CML_TRY(choose_volume(source, gl, index));
        CML_TRY(take_views(source, gl, texture, band, (int)index));
    }
    return CUMULUS_OK;
}

static cumulus_result write_band(const void *user, cml_gl *gl, const cml_texture *texture,
                                 cml_band *band) {
    bake_source source = *(const bake_source *)user;
    studio *room = source.room = cml_allocate(gl->hooks, sizeof *room, "baking billboards");
    if (!room) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    room->field = *source.field;
    room->field.volumes[0] = &room->volume;
    room->field.volume_count = 1;
    if (!source.bake->volumes) {
        room->field.atlas = (cml_atlas){0};
    }
    const cumulus_result result = take_pictures(&source, gl, texture, band);
    if (!source.bake->volumes) {
        cml_textures_destroy(gl, room->field.atlas.textures, CML_ATLAS_TEXTURES);
    }
    cml_buffer_destroy(gl, &room->record);
    cml_release(gl->hooks, room, sizeof *room);
    return result;
}

static cumulus_result check_bake(cml_hooks *hooks, const cumulus_context *context,
                                 const cumulus_billboard_bake *bake) {
    CML_TRY(cml_check_count(hooks, "cumulus_billboard_bake.count", bake->count, 1,
                            CUMULUS_MAX_BAKED_PICTURES));
    CML_TRY(cml_check_range(hooks, "cumulus_billboard_bake.resolution", bake->resolution, 16, 512));
    for (uint32_t i = 0; bake->volumes && i < bake->count; i++) {
        const cumulus_volume *volume = bake->volumes[i];
        const char *fault = NULL;
        if (!volume) {
            fault = "is NULL";
        } else if (volume->context != context) {
            fault = "belongs to another context";
        } else if (!cml_volume_has_content(volume)) {
            fault = "is empty: give it a grid or a shape first";
        }
        if (fault) {
            return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                            "cumulus_billboard_bake.volumes[%u] %s", (unsigned)i, fault);
        }
    }
    return CUMULUS_OK;
}

// Frames pass over a grown cloud while it is hidden.
static void grow(cml_field *field, cml_gl *gl, const cumulus_billboard_bake *bake, double time) {
    for (int i = 0; bake->volumes && i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        for (uint32_t index = 0; volume->content.automaton && index < bake->count; index++) {
            if (bake->volumes[index] == volume) {
                cml_automaton_advance(field, gl, volume, time);
            }
        }
    }
}

cumulus_result cml_billboards_bake(cml_billboard_sets *sets, cml_gl *gl, cml_field *field,
                                   double time, const cumulus_billboards *set,
                                   const cumulus_billboard_bake *bake) {
    CML_TRY(check_bake(gl->hooks, set->context, bake));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_bake));
    cml_noise_generate(&field->noise, gl);
    grow(field, gl, bake, time);
    const int width = (int)bake->resolution;
    cml_band band = cml_band_of(CML_BAKED_VIEWS, (int)bake->count, width, width * 3 / 4, true);
    band.is_baked = true;
    const bake_source source = {bake, field, NULL};
    return cml_sheet_fill(&sets->sheet, gl, set->id, band, write_band, &source);
}
