#include "field/table.h"

#include "field/grid.h"
#include "field/layout.h"

#include <math.h>

_Static_assert(MAX_VOLUMES - MAX_CASCADES == CUMULUS_MAX_VOLUMES,
               "the kernels have room for every volume");

// Opaque within a micrometre; more could overflow a float on the way to an optical depth.
static const double MAX_EXTINCTION_PER_M = 1e7;

// Beyond anything that is drawn.
static const double FAR_M = 1e29;

static cml_matrix atlas_from_cells(const cml_atlas_shape *atlas, const cml_slot *slot) {
    const int *size = atlas->size;
    const int *at = slot->origin;
    const cml_vector corner = {{at[0] + SLOT_MARGIN, at[1] + SLOT_MARGIN, at[2] + SLOT_MARGIN}};
    return cml_matrix_product(cml_scaling(1.0 / size[0], 1.0 / size[1], 1.0 / size[2]),
                              cml_translation(corner));
}

static double radius_of(const cumulus_volume *volume) {
    const uint32_t *cells = volume->content.cells;
    double radius = 0.0;
    for (int i = 0; i < 4; i++) {
        const cml_vector corner = {{(0.5 * cells[0] + SLOT_MARGIN) * (i & 1 ? 1 : -1),
                                    (0.5 * cells[1] + SLOT_MARGIN) * (i & 2 ? 1 : -1),
                                    0.5 * cells[2] + SLOT_MARGIN}};
        radius =
            fmax(radius, cml_vector_length(cml_affine_direction(volume->world_from_cells, corner)));
    }
    return radius;
}

static cml_vector centre_of(const cumulus_volume *volume, const cml_site *site) {
    const uint32_t *cells = volume->content.cells;
    const cml_vector middle = {{0.5 * cells[0], 0.5 * cells[1], 0.5 * cells[2]}};
    return cml_affine_point(site->eye_from_world,
                            cml_affine_point(volume->world_from_cells, middle));
}

static void place(struct volume_record *record, const cumulus_volume *volume, cml_matrix to_atlas,
                  const cml_site *site) {
    const cml_matrix cells_from_eye =
        cml_matrix_product(volume->cells_from_world, site->world_from_eye);
    const cml_matrix eye_from_cells =
        cml_matrix_product(site->eye_from_world, volume->world_from_cells);
    cml_matrix_store_rows(cml_matrix_product(to_atlas, cells_from_eye), 3,
                          record->atlas_from_world);
    cml_matrix_store_rows(cml_matrix_product(eye_from_cells, cml_affine_inverse(to_atlas)), 3,
                          record->world_from_atlas);

    // Filtering spreads the outermost cells by half a cell.
    const uint32_t *cells = volume->content.cells;
    const cml_vector low = {{-0.5, volume->ring.family ? volume->ring.floor_cells : -0.5, -0.5}};
    const cml_vector high = {{cells[0] + 0.5, cells[1] + 0.5, cells[2] + 0.5}};
    cml_vector_store(cml_affine_point(to_atlas, low), record->box_min);
    cml_vector_store(cml_affine_point(to_atlas, high), record->box_max);

    cml_vector_store(centre_of(volume, site), record->centre);
    record->radius_m = (float)radius_of(volume);
    record->near_m = (float)(cml_vector_length(cml_vector_of(record->centre)) - record->radius_m);
}

static void set_scales(struct volume_record *record, const cumulus_volume *volume,
                       cml_matrix to_atlas, double time) {
    const cml_vector periods = cml_volume_noise_per_cell(volume);
    const cml_vector drift = cml_volume_noise_offset(volume, time);
    double cell_volume = 1.0;
    double period_volume = 1.0;
    for (int axis = 0; axis < 3; axis++) {
        const double scale = periods.at[axis] / to_atlas.at[axis][axis];
        const double offset = drift.at[axis] - scale * to_atlas.at[axis][3];
        record->noise_rows[axis][axis] = (float)scale;
        record->noise_rows[axis][3] = (float)(offset - floor(offset));
        const double cell_m = cml_vector_length(cml_matrix_column(volume->world_from_cells, axis));
        cell_volume *= cell_m;
        period_volume *= cell_m / periods.at[axis];
    }
    record->cell_m = (float)cbrt(cell_volume);
    record->noise_texel_m = (float)(cbrt(period_volume) / DETAIL_NOISE_SIDE);
}

static float droplet_share(const cumulus_volume_desc *desc) {
    const float share = 1.0F - fabsf(desc->anisotropy - CML_DROPLET_ANISOTROPY) / 0.1F;
    return desc->phase == CUMULUS_PHASE_DROPLETS ? fmaxf(share, 0.0F) : 0.0F;
}

static void describe_cascade(struct volume_record *record, const cml_ring *ring,
                             cml_matrix to_atlas, double radius_m) {
    record->family = ring->family;
    record->focus = ring->focus;
    record->is_inset = ring->is_inset;
    record->is_ice = ring->is_ice;
    record->halo = ring->halo;
    if (!ring->is_aside) {
        record->inner_m = (float)ring->inner_m;
        record->outer_m = (float)ring->outer_m;
        record->queried_within_m = (float)ring->queried_within_m;
    }
    // A parabola, which is within 3 m of the sphere at 300 km.
    record->curve = (float)(record->atlas_from_world[1][1] / (2.0 * radius_m));

    cml_matrix noise = cml_matrix_product(ring->noise_from_cells, cml_affine_inverse(to_atlas));
    for (int axis = 0; axis < 3; axis++) {
        noise.at[axis][3] -= floor(noise.at[axis][3]);
    }
    cml_matrix_store_rows(noise, 3, record->noise_rows);
    for (size_t axis = 0; axis < 2; axis++) {
        const double *row = to_atlas.at[2 * axis];
        const double per_cell = row[2 * axis];
        record->handover_m[axis] = (float)ring->handover_m[axis];
        record->noise_drop[axis] = (float)(per_cell * ring->noise_foot[axis] + row[3]);
        record->noise_drop[2 + axis] =
            (float)(ring->noise_drop * to_atlas.at[1][1] / (per_cell * per_cell));
    }
}

static struct volume_record record_of(const cumulus_volume *volume, const cml_atlas_shape *atlas,
                                      const cml_site *site, double time) {
    const cumulus_volume_desc *desc = &volume->desc;
    const cml_slot *slot = &volume->slot;
    const double extinction = (double)desc->extinction * volume->content.peak_density;
    struct volume_record record = {
        .extinction_per_m = (float)fmin(extinction, MAX_EXTINCTION_PER_M),
        .albedo = desc->albedo,
        .anisotropy = desc->anisotropy,
        .droplets = droplet_share(desc),
        .detail = desc->detail * cml_grid_detail_share(volume),
        .edge_sharpening = volume->content.is_nubis ? desc->detail : 0.0F,
        .nubis_curve = volume->content.is_nubis && !volume->content.is_linear ? desc->detail : 0.0F,
        .most_profile = 1.0F + volume->content.outlier_excess,
        .sharpness = desc->sharpness,
        .handover_m = {(float)FAR_M, (float)FAR_M},
        .beyond = -1,
        .first_page = cml_volume_first_page(volume),
        .slot_origin = {slot->origin[0], slot->origin[1], slot->origin[2]},
        .slot_size = {slot->size[0], slot->size[1], slot->size[2]},
    };
    record.rises[0] = 1.0F + record.edge_sharpening * volume->content.extra_rise;
    record.rises[1] = record.rises[0] + record.edge_sharpening * (desc->sharpness - 1.0F);
    const cml_matrix to_atlas = atlas_from_cells(atlas, slot);
    place(&record, volume, to_atlas, site);
    set_scales(&record, volume, to_atlas, time);
    if (volume->ring.family) {
        describe_cascade(&record, &volume->ring, to_atlas, site->radius_m);
    }
    return record;
}

// A volume can be too thin, too small, too large or too far for floats, and is then left out.
static bool is_drawable(const struct volume_record *record) {
    float largest = 0.0F;
    for (int i = 0; i < 12; i++) {
        largest = fmaxf(largest, fmaxf(fabsf(record->atlas_from_world[i / 4][i % 4]),
                                       fabsf(record->world_from_atlas[i / 4][i % 4])));
    }
    return record->extinction_per_m > 1e-20F && largest < 1e14F;
}

static void add(cml_volume_table *table, const cml_field *field, bool takes_cascades, double time) {
    for (int i = 0; i < field->volume_count; i++) {
        const cumulus_volume *volume = field->volumes[i];
        if ((volume->ring.family != 0) == takes_cascades && volume->desc.visible &&
            cml_volume_has_content(volume)) {
            table->volumes[table->count] = volume;
            table->records[table->count] =
                record_of(volume, &field->store.arrangement.shape, &table->site, time);
            table->count += is_drawable(&table->records[table->count]);
        }
    }
}

// Shell's sort, because qsort may allocate and cannot move two arrays.
static void sort_nearest_first(cml_volume_table *table) {
    static const int gaps[] = {301, 132, 57, 23, 10, 4, 1};
    for (size_t pass = 0; pass < CML_COUNT(gaps); pass++) {
        const int gap = gaps[pass];
        for (int i = gap; i < table->count; i++) {
            const struct volume_record record = table->records[i];
            const cumulus_volume *volume = table->volumes[i];
            int at = i;
            for (; at >= gap && table->records[at - gap].near_m > record.near_m; at -= gap) {
                table->records[at] = table->records[at - gap];
                table->volumes[at] = table->volumes[at - gap];
            }
            table->records[at] = record;
            table->volumes[at] = volume;
        }
    }
}

// Turns each cascade's `beyond` into an index in the table, or -1 if that cascade is not in it.
static void link_cascades(cml_volume_table *table) {
    int indices[MAX_VOLUMES];
    for (int i = table->placed_count; i < table->count; i++) {
        if (table->volumes[i]->ring.beyond) {
            indices[table->volumes[i]->ring.beyond->id] = -1;
        }
    }
    for (int i = table->placed_count; i < table->count; i++) {
        indices[table->volumes[i]->id] = i;
    }
    for (int i = table->placed_count; i < table->count; i++) {
        const cumulus_volume *beyond = table->volumes[i]->ring.beyond;
        table->records[i].beyond = beyond ? indices[beyond->id] : -1;
    }
}

void cml_volume_table_fill(cml_volume_table *table, const cml_field *field, const cml_site *site,
                           double time) {
    table->site = *site;
    table->count = 0;
    add(table, field, false, time);
    sort_nearest_first(table);
    table->placed_count = table->count;
    add(table, field, true, time);
    table->focus = field->shown_focus;
    for (int i = 0; i < table->placed_count; i++) {
        table->records[i].focus = table->focus;
    }
    link_cascades(table);
}

bool cml_record_is_on_screen(const struct volume_record *record) {
    const int *bounds = record->view.screen_bounds;
    return bounds[0] < bounds[2] && bounds[1] < bounds[3];
}
