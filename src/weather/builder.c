#include "weather/builder.h"

#include "gl/kernel.h"

#include <string.h>

cumulus_result cml_builder_start(cml_builder *builder, cml_gl *gl) {
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_weather_cascade));
    return cml_buffer_create(gl, CML_UNIFORM_BUFFER, sizeof(struct layer_record),
                             "layer of weather", &builder->record_buffer);
}

void cml_builder_stop(cml_builder *builder, cml_gl *gl) {
    cml_textures_destroy(gl, builder->scratch, CML_DISTANCE_SCRATCH);
    cml_atlas_destroy(&builder->staging, gl);
    cml_buffer_destroy(gl, &builder->record_buffer);
}

cumulus_result cml_builder_fit(cml_builder *builder, cml_gl *gl, const int size[3]) {
    if (memcmp(size, builder->staging.size, sizeof builder->staging.size) == 0) {
        return CUMULUS_OK;
    }
    const cml_slot slot = {{0}, {size[0], size[1], size[2]}};
    cml_texture scratch[CML_DISTANCE_SCRATCH] = {{0}};
    if (size[0] > 0) {
        CML_TRY(cml_distance_scratch_create(gl, &slot, scratch));
    }
    cml_atlas staging;
    const cumulus_result result = cml_atlas_create(gl, size, CML_BYTES, &staging);
    if (result != CUMULUS_OK) {
        cml_textures_destroy(gl, scratch, CML_DISTANCE_SCRATCH);
        return result;
    }
    cml_textures_destroy(gl, builder->scratch, CML_DISTANCE_SCRATCH);
    cml_atlas_destroy(&builder->staging, gl);
    builder->staging = staging;
    memcpy(builder->scratch, scratch, sizeof scratch);
    builder->cascade = NULL;
    return CUMULUS_OK;
}

cml_weather_resources cml_builder_upload(cml_builder *builder, cml_gl *gl,
                                         const struct layer_record *record, const cml_map *map) {
    cml_buffer_fill(gl, &builder->record_buffer, record, sizeof *record);
    return (cml_weather_resources){.layer_block = {&builder->record_buffer, CML_READ},
                                   .weather_map = map ? cml_map_sampled(map)
                                                      : (cml_sampled){&cml_no_texture, CML_LINEAR}};
}

void cml_builder_begin(cml_builder *builder, cml_cascade *cascade, const cml_cloud_kind *kind,
                       const cml_cascade_plan *plan) {
    builder->cascade = cascade;
    builder->kind = kind;
    builder->plan = *plan;
    builder->step = 0;
}

static void generate(cml_builder *builder, cml_gl *gl, const cml_field *field,
                     const cml_slot *slot) {
    const cml_texture *staging = builder->staging.textures;
    const cml_cascade_plan *plan = &builder->plan;
    const uint32_t *cells = builder->cascade->volume.content.cells;
    const double cell_m = cml_cell_m(builder->kind, plan->level);
    CML_DISPATCH(
        gl, weather_cascade, .size = {slot->size[0], slot->size[2], 1},
        .weather = cml_builder_upload(builder, gl, &plan->record, plan->map),
        .billow_noise = {&field->noise.textures[CML_NOISE_DETAIL], CML_TILING},
        .profile_image = {&staging[CML_ATLAS_PROFILE], CML_WRITE},
        .traits_image = {&staging[CML_ATLAS_TRAITS], CML_WRITE},
        .parameters = {.cells = {(int)cells[0], (int)cells[1], (int)cells[2]},
                       .warp_shift = cml_warp_shift(builder->kind, cell_m),
                       .corner_m = {(float)(plan->corner[0] * cell_m - plan->chart.foot[0]),
                                    (float)(plan->record.base_m + plan->slab.bottom_m),
                                    (float)(plan->corner[1] * cell_m - plan->chart.foot[1])},
                       .cell_m = (float)cell_m,
                       .row_m = (float)((plan->slab.top_m - plan->slab.bottom_m) / cells[1])});
}

void cml_builder_step(cml_builder *builder, cml_gl *gl, cml_field *field) {
    cml_cascade *cascade = builder->cascade;
    const cml_slot slot = cml_slot_for(cascade->volume.content.cells);
    const int step = builder->step++;
    if (step == 0) {
        generate(builder, gl, field, &slot);
    } else if (step <= CML_DISTANCE_STEPS) {
        cml_distance_step(gl, &builder->staging, &slot, builder->scratch, step - 1);
    } else {
        cml_field_refill(field, gl, &cascade->volume, &builder->staging);
        cascade->volume.ring.is_forming =
            cascade->is_built && cascade->plan.record.coverage == 0.0F;
        cascade->plan = builder->plan;
        cascade->is_built = true;
        builder->cascade = NULL;
    }
}
