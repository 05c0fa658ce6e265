#include "field/shape.h"

#include "core/check.h"
#include "field/puff_bins.h"
#include "field/sparsity.h"
#include "gl/buffer.h"
#include "gl/kernel.h"

#include <math.h>

enum { MIN_CELLS = 8 };

// The ramp is the depth over which the profile rises from 0 to 1, and so the depth that the detail
// noise can erode. At the default detail_size, this gives billows about as high as they are wide.
static const float RAMP_M = 56.0F;
// Its edges are about as crisp as those of the weather's cumulus.
static const float EXTRA_RISE = 5.0F;

typedef struct shape_source {
    cumulus_shape shape;
    cml_puff_bins bins;
    cml_buffer ranges;
    cml_buffer puffs;
    cml_occupancy occupancy;
    cml_atlas staging;
} shape_source;

static cumulus_result find_content(cml_hooks *hooks, const cumulus_shape *shape,
                                   cml_content *content) {
    const double cell = shape->cell_size;
    CML_TRY(cml_check_range(hooks, "cumulus_shape.cell_size", cell, 1e-3, 1e5));
    CML_TRY(cml_check_floats(hooks, "cumulus_shape.size", shape->size, 3, MIN_CELLS * cell, 1e12));
    CML_TRY(cml_check_range(hooks, "cumulus_shape.coverage", shape->coverage, 0, 1));
    CML_TRY(cml_check_range(hooks, "cumulus_shape.wispiness", shape->wispiness, 0, 1));
    double cells[3];
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = round(shape->size[axis] / cell);
    }
    return cml_standing_content(hooks, "cumulus_shape.size over cell_size", cells, cell, content);
}

static cml_puff_plan plan_of(const cumulus_shape *shape, const cml_content *content) {
    cml_puff_plan plan = {
        .seed = shape->seed,
        .box = {(float)content->cells[0], (float)content->cells[1], (float)content->cells[2]},
        .coverage = shape->coverage,
    };
    // A ramp needs three cells to look smooth, but is shortened to leave a small box room.
    const float shortest = fminf(plan.box[0], fminf(plan.box[1], plan.box[2]));
    plan.ramp = fminf(fmaxf(RAMP_M / shape->cell_size, 3.0F), shortest / 9.0F);
    plan.base = 0.9F * plan.ramp + 0.5F;
    return plan;
}

static void write_slot(shape_source *source, const cml_field *field, cml_gl *gl,
                       const cml_slot *slot) {
    cml_puff_bins *bins = &source->bins;
    const cml_texture *profile = &source->staging.textures[CML_ATLAS_PROFILE];
    const cml_sampled noise = {&field->noise.textures[CML_NOISE_SHAPE], CML_TILING};
    cml_field_shape_parameters parameters = {
        .slot_size = {CML_XYZ(slot->size)},
        .volume_size = {CML_XYZ(bins->plan.box)},
        .base_height = bins->plan.base,
        .ramp = bins->plan.ramp,
        .wispiness = source->shape.wispiness,
    };
    uint64_t stream = ~(uint64_t)bins->plan.seed;
    for (int axis = 0; axis < 3; axis++) {
        parameters.noise_offset[axis] = cml_random(&stream);
    }
    for (; parameters.layer < bins->size[2]; parameters.layer++) {
        const size_t count = cml_puff_bins_sort(bins, parameters.layer);
        cml_buffer_fill(gl, &source->ranges, bins->first, source->ranges.size);
        cml_buffer_fill(gl, &source->puffs, bins->sorted, count * sizeof(cml_puff));
        CML_DISPATCH(gl, field_shape_profile, .size = {CML_XY(slot->size), 1}, .shape_noise = noise,
                     .range_table = {&source->ranges, CML_READ},
                     .puff_table = {&source->puffs, CML_READ},
                     .profile_image = {profile, CML_WRITE_UNORDERED}, .parameters = parameters);
    }
    CML_DISPATCH(gl, field_shape_traits,
                 .size = {slot->size[0] / 2, slot->size[1] / 2, slot->size[2] / 2},
                 .shape_noise = noise, .profile_atlas = {profile, CML_LINEAR},
                 .traits_image = {&source->staging.textures[CML_ATLAS_TRAITS], CML_WRITE},
                 .parameters = parameters);
}

static cumulus_result generate(shape_source *source, cml_field *field, cml_gl *gl,
                               cumulus_volume *volume, cml_content *content) {
    const cml_puff_plan plan = plan_of(&source->shape, content);
    const cml_slot slot = cml_slot_for(content->cells);
    cml_puff_bins *bins = &source->bins;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_shape_profile));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_field_shape_traits));
    CML_TRY(cml_noise_prepare(gl));
    CML_TRY(cml_puff_bins_create(gl->hooks, &plan, &slot, bins));
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, bins->first_count * sizeof(uint32_t),
                              "puff ranges", &source->ranges));
    CML_TRY(cml_buffer_create(gl, CML_STORAGE_BUFFER, bins->sorted_capacity * sizeof(cml_puff),
                              "puffs", &source->puffs));
    CML_TRY(cml_occupancy_create(gl->hooks, content->cells, &source->occupancy));
    cml_puff_bins_mark(bins, &source->occupancy);
    cml_occupancy_crop(&source->occupancy, content);
    CML_TRY(cml_sparsity_find_parts(gl->hooks, &source->occupancy, content));
    CML_TRY(cml_atlas_create(gl, slot.size, CML_BYTES, &source->staging));
    cml_noise_generate(&field->noise, gl);
    write_slot(source, field, gl, &slot);
    return cml_field_fill(field, gl, volume, content, &source->staging, content->cropped_before);
}

cumulus_result cml_shape_fill(cml_field *field, cml_gl *gl, cumulus_volume *volume,
                              const cumulus_shape *shape) {
    cml_content content;
    CML_TRY(find_content(gl->hooks, shape, &content));
    content.is_linear = true;
    content.extra_rise = EXTRA_RISE;
    shape_source source = {.shape = *shape};
    const cumulus_result result = generate(&source, field, gl, volume, &content);
    cml_atlas_destroy(&source.staging, gl);
    cml_occupancy_destroy(gl->hooks, &source.occupancy);
    cml_buffer_destroy(gl, &source.puffs);
    cml_buffer_destroy(gl, &source.ranges);
    cml_puff_bins_destroy(gl->hooks, &source.bins);
    return result;
}
