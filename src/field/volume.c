#include "field/volume.h"

#include <math.h>

bool cml_cells_fit(const double cells[3]) {
    return fmax(cells[0], fmax(cells[1], cells[2])) <= CUMULUS_MAX_CELLS_SIDE &&
           cells[0] * cells[1] * cells[2] <= CUMULUS_MAX_CELLS;
}

cumulus_result cml_check_cells(cml_hooks *hooks, const char *source, const double cells[3]) {
    if (!cml_cells_fit(cells)) {
        return CML_FAIL(hooks, CUMULUS_ERROR_LIMIT,
                        "%s is %.0fx%.0fx%.0f cells; the limit is %d a side and %d in all", source,
                        cells[0], cells[1], cells[2], CUMULUS_MAX_CELLS_SIDE, CUMULUS_MAX_CELLS);
    }
    return CUMULUS_OK;
}

cumulus_result cml_standing_content(cml_hooks *hooks, const char *source, const double cells[3],
                                    double cell, cml_content *content) {
    CML_TRY(cml_check_cells(hooks, source, cells));
    const cml_vector corner = {{-0.5 * cells[0], 0.0, -0.5 * cells[2]}};
    *content = (cml_content){
        .cells = {(uint32_t)cells[0], (uint32_t)cells[1], (uint32_t)cells[2]},
        .local_from_cells =
            cml_matrix_product(cml_scaling(cell, cell, cell), cml_translation(corner)),
        .peak_density = 1.0F,
        .is_nubis = true,
    };
    return CUMULUS_OK;
}

cml_content cml_content_cropped(const cml_content *content, const int low[3], const int high[3]) {
    cml_content cropped = *content;
    for (int axis = 0; axis < 3; axis++) {
        cropped.cells[axis] = (uint32_t)(high[axis] - low[axis]);
        cropped.cropped_before[axis] += low[axis];
        cropped.cropped_after[axis] += (int)content->cells[axis] - high[axis];
        cropped.first_cell.at[axis] += low[axis];
    }
    cropped.local_from_cells = cml_matrix_product(
        content->local_from_cells, cml_translation((cml_vector){{low[0], low[1], low[2]}}));
    return cropped;
}

cumulus_volume cml_volume_uncropped(const cumulus_volume *volume) {
    int low[3];
    int high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = -volume->content.cropped_before[axis];
        high[axis] = (int)volume->content.cells[axis] + volume->content.cropped_after[axis];
    }
    cumulus_volume whole = *volume;
    whole.content = cml_content_cropped(&volume->content, low, high);
    cml_volume_derive(&whole, volume->world_from_local, volume->wind);
    return whole;
}

int cml_volume_first_page(const cumulus_volume *volume) {
    return volume->is_cut ? volume->first_page : -1;
}

bool cml_volume_has_content(const cumulus_volume *volume) {
    return volume->content.cells[0] > 0;
}

cml_vector cml_volume_noise_per_cell(const cumulus_volume *volume) {
    cml_vector periods;
    for (int axis = 0; axis < 3; axis++) {
        const cml_vector cell = cml_matrix_column(volume->content.local_from_cells, axis);
        periods.at[axis] = cml_vector_length(cell) / volume->desc.detail_size;
    }
    return periods;
}

static cml_vector drift_at(const cml_drift *drift, double time) {
    cml_vector offset;
    for (int axis = 0; axis < 3; axis++) {
        const double moved =
            drift->offset.at[axis] - drift->velocity.at[axis] * (time - drift->time);
        offset.at[axis] = moved - floor(moved);
    }
    return offset;
}

cml_vector cml_volume_noise_offset(const cumulus_volume *volume, double time) {
    const cml_vector periods = cml_volume_noise_per_cell(volume);
    cml_vector offset = drift_at(&volume->drift, time);
    for (int axis = 0; axis < 3; axis++) {
        offset.at[axis] += fmod(volume->content.first_cell.at[axis] * periods.at[axis], 1.0);
    }
    return offset;
}

void cml_volume_derive(cumulus_volume *volume, cml_matrix world_from_local, cml_vector world_wind) {
    volume->world_from_local = world_from_local;
    volume->wind = world_wind;
    if (!cml_volume_has_content(volume)) {
        return;
    }
    volume->world_from_cells =
        cml_matrix_product(world_from_local, volume->content.local_from_cells);
    volume->cells_from_world = cml_matrix_product(
        cml_affine_inverse(volume->content.local_from_cells), cml_affine_inverse(world_from_local));

    const cml_vector periods = cml_volume_noise_per_cell(volume);
    cml_vector velocity = cml_affine_direction(volume->cells_from_world, world_wind);
    for (int axis = 0; axis < 3; axis++) {
        velocity.at[axis] *= periods.at[axis];
    }
    if (!cml_vector_equals(velocity, volume->drift.velocity)) {
        const double time = volume->drawn_time;
        volume->drift = (cml_drift){velocity, drift_at(&volume->drift, time), time};
    }
}

void cml_volume_place(cumulus_volume *volume, const cml_space *space) {
    const cumulus_volume_desc *desc = &volume->desc;
    const cml_vector wind = {{desc->wind[0], desc->wind[1], desc->wind[2]}};
    cml_volume_derive(volume, cml_space_placement(space, desc->transform),
                      cml_affine_direction(space->world_from_axes, wind));
}
