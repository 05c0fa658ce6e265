#include "billboard/bake.h"

#include "billboard/views.h"
#include "core/check.h"
#include "field/live_source.h"
#include "field/puffs.h"
#include "field/shape.h"
#include "field/table.h"
#include "gl/kernel.h"

#include <math.h>
#include <string.h>

typedef struct bake_source {
    const cumulus_billboard_bake *bake;
    const cml_field *field;
} bake_source;

// A private copy of the field, which holds only the volume being baked. Generated clouds go into a
// temporary atlas, so the host's volumes and their light are left as they are.
typedef struct bake_scene {
    const cumulus_billboard_bake *bake;
    cml_field field;
    cml_volume_table table;
    cumulus_volume volume;
    cml_buffer record;
} bake_scene;

// The generated clouds range from small wisps to a large cumulus. The numbers were chosen by eye.
static cumulus_shape shape_of(const cumulus_billboard_bake *bake, uint32_t index) {
    uint64_t stream = (uint64_t)bake->seed << 32 | index;
    const float size_fraction = ((float)index + 0.5F) / (float)bake->count;
    const float width = 700.0F * powf(5.0F, size_fraction);
    cumulus_shape shape;
    cumulus_shape_init(&shape, sizeof shape);
    shape.seed = (uint32_t)(cml_random(&stream) * 16777216.0F);
    shape.size[0] = width;
    shape.size[1] = width * (0.25F + 0.05F * size_fraction + 0.12F * cml_random(&stream));
    shape.size[2] = width * 0.8F;
    shape.cell_size = width / fmaxf(0.5F * (float)bake->resolution, 32.0F);
    shape.coverage = 0.18F + 0.14F * cml_random(&stream);
    shape.wispiness = 1.0F - 0.6F * size_fraction;
    return shape;
}

static cumulus_result load_volume(bake_scene *scene, cml_gl *gl, uint32_t index) {
    if (scene->bake->volumes) {
        scene->volume = *scene->bake->volumes[index];
        scene->volume.desc.visible = 1;
        return CUMULUS_OK;
    }
    const cumulus_shape shape = shape_of(scene->bake, index);
    cumulus_volume_desc_init(&scene->volume.desc, sizeof scene->volume.desc);
    // The detail is coarser than the default, which is too fine for a picture to hold.
    scene->volume.desc.detail_size = 0.2F * shape.size[0];
    scene->volume.desc.sharpness = 2.0F;
    scene->volume.desc.extinction = 0.11F;
    CML_TRY(cml_shape_fill(&scene->field, gl, &scene->volume, &shape));
    cml_volume_derive(&scene->volume, cml_scaling(1, 1, 1), (cml_vector){{0}});
    return CUMULUS_OK;
}

// Finds the sides of the volume's axis-aligned bounding box, and returns its shortest cell side.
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

static cumulus_result bake_views(bake_scene *scene, cml_gl *gl, const cml_texture *texture,
                                 cml_sheet_region *region, int row) {
    const cumulus_volume whole = cml_volume_uncropped(&scene->volume);
    const uint32_t *cells = whole.content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    const cml_space flat = {0};
    const cml_site site = cml_site_of(&flat, cml_affine_point(whole.world_from_cells, middle), 1.0);
    cml_volume_table_fill(&scene->table, &scene->field, &site, 0.0);
    if (scene->table.count == 0) {
        return CML_FAIL(gl->hooks, CUMULUS_ERROR_INVALID_ARGUMENT,
                        "cumulus_billboard_bake.volumes[%d] cannot be drawn: it has no extinction, "
                        "or is too large or too small",
                        row);
    }
    double sides[3];
    const double cell_m = measure(&whole, sides);
    region->proportions[row][0] = (float)(sides[1] / sides[0]);
    region->proportions[row][1] = (float)(sides[2] / sides[0]);

    cml_buffer_fill(gl, &scene->record, scene->table.records, scene->record.size);
    for (int column = 0; column < CML_BAKED_VIEWS; column++) {
        const cml_picture_view *view = &cml_baked_views[column];
        const double height = sides[1] * view->cosine + sides[2] * fabsf(view->sine);
        cml_billboard_bake_parameters parameters = {
            .forward = {0.0F, view->sine, -view->cosine},
            .side_offset = region->side_offset,
            .picture_size_m = {(float)sides[0], (float)height},
            .shortest_cell_m = (float)cell_m,
        };
        cml_region_find_cell(region, 0, column, row, parameters.cell);
        CML_DISPATCH(gl, billboard_bake, .size = {CML_XY(region->levels[0].cell), 1},
                     .field = cml_field_resources_of(&scene->field),
                     .baked_block = {&scene->record, CML_READ},
                     .sheet = {texture, CML_WRITE_UNORDERED}, .parameters = parameters);
    }
    return CUMULUS_OK;
}

static cumulus_result bake_pictures(bake_scene *scene, cml_gl *gl, const cml_texture *texture,
                                    cml_sheet_region *region) {
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, sizeof(struct volume_record), "baked volume",
                              &scene->record));
    if (!scene->bake->volumes) {
        CML_TRY(cml_store_start(&scene->field.store, gl));
    }
    for (uint32_t index = 0; index < scene->bake->count; index++) {
        CML_TRY(load_volume(scene, gl, index));
        CML_TRY(bake_views(scene, gl, texture, region, (int)index));
    }
    return CUMULUS_OK;
}

static cumulus_result write_region(const void *user, cml_gl *gl, const cml_texture *texture,
                                   cml_sheet_region *region) {
    const bake_source *source = user;
    bake_scene *scene = cml_allocate(gl->hooks, sizeof *scene, "baking billboards");
    if (!scene) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    scene->bake = source->bake;
    scene->field = *source->field;
    scene->field.volumes[0] = &scene->volume;
    scene->field.volume_count = 1;
    if (!scene->bake->volumes) {
        memset(&scene->field.store, 0, sizeof scene->field.store);
        scene->field.stores_empty_pages = true;
    }
    const cumulus_result result = bake_pictures(scene, gl, texture, region);
    if (!scene->bake->volumes) {
        cml_store_stop(&scene->field.store, gl);
    }
    cml_buffer_destroy(gl, &scene->record);
    cml_release(gl->hooks, scene, sizeof *scene);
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

// Frames do not advance the source of a hidden volume, so it may be behind.
static void advance_sources(cml_field *field, cml_gl *gl, const cumulus_billboard_bake *bake,
                            double time) {
    for (int i = 0; bake->volumes && i < field->volume_count; i++) {
        cumulus_volume *volume = field->volumes[i];
        for (uint32_t index = 0; volume->content.source && index < bake->count; index++) {
            if (bake->volumes[index] == volume) {
                volume->content.source->kind->advance(field, gl, volume, time);
            }
        }
    }
}

cumulus_result cml_billboards_bake(cml_billboard_sets *sets, cml_gl *gl, cml_field *field,
                                   double time, const cumulus_billboards *set,
                                   const cumulus_billboard_bake *bake) {
    CML_TRY(check_bake(gl->hooks, set->context, bake));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_billboard_bake));
    CML_TRY(cml_noise_prepare(gl));
    cml_noise_generate(&field->noise, gl);
    advance_sources(field, gl, bake, time);
    const int width = (int)bake->resolution;
    cml_sheet_region region =
        cml_region_layout(CML_BAKED_VIEWS, (int)bake->count, width, width * 3 / 4, true);
    region.is_baked = true;
    const bake_source source = {bake, field};
    return cml_sheet_fill(&sets->sheet, gl, set->id, region, write_region, &source);
}
